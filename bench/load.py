"""Simulated pupils climb through the real API, while teachers watch and packs are rendered.

python -m bench.load embedded     100 pupils, a word every 3 s
python -m bench.load deployed     500 pupils, a word every 5 s, on PostgreSQL, Redis and Celery
python -m bench.load embedded --during [NAME...]    while others ask for heavy work
"""

import argparse
import asyncio
import json
import random
import statistics
import sys
import time
from collections.abc import Awaitable, Callable
from typing import Any

from bench import disturbances
from bench.browser import Browser
from bench.pupil import Pupil, Tally, sign_in
from classroom.serving.network import allow_open_files
from tests.services.servers import deployed, embedded

FORMS = {"embedded": (embedded, 100, 3.0), "deployed": (deployed, 500, 5.0)}
BOARD_SECONDS = 4  # as the page asks
PEAK_CLIENTS = 16
PEAK_ROUNDS = 3
PEAK_SECONDS = 4


async def watch(teacher: Browser, assignment: int, until: float, tally: Tally) -> None:
    await asyncio.sleep(random.uniform(0, BOARD_SECONDS))
    while time.monotonic() < until:
        await teacher.get(f"/assignments/{assignment}/live/", **{"HX-Request": "true"})
        tally.boards += 1
        await asyncio.sleep(BOARD_SECONDS)


async def print_packs(teacher: Browser, assignment: int, until: float, tally: Tally) -> None:
    """One class pack every 15 s, each with a title of its own, so that none is reused."""
    while (began := time.monotonic()) < until:
        order = {"pack": True, "key": True, "title": f"Pack {tally.packs}"}
        document = await teacher.post(f"/api/v1/assignments/{assignment}/print/", order)
        while document["status"] not in ("done", "failed") and time.monotonic() < until + 120:
            await asyncio.sleep(1)
            document = json.loads(await teacher.get(f"/api/v1/documents/{document['id']}/"))
        if document["status"] != "done":
            tally.errors["a pack was not rendered"] += 1
            return
        tally.packs += 1
        await asyncio.sleep(min(began + 15, until) - time.monotonic())


async def rate(pupils: list[Pupil], work: Callable[[Pupil], Awaitable[None]]) -> float:
    began = time.monotonic()

    async def hurry(pupil: Pupil) -> int:
        done = 0
        while time.monotonic() < began + PEAK_SECONDS:
            await work(pupil)
            done += 1
        return done

    return sum(await asyncio.gather(*map(hurry, pupils))) / (time.monotonic() - began)


async def lesson(port: int, school: dict[str, Any], pause: float, seconds: int) -> Tally:
    tally, classes = Tally(), school["classes"]
    pupils = await sign_in(port, classes, tally)
    until = time.monotonic() + seconds
    await asyncio.gather(
        *(pupil.climb(pause, until) for pupil in pupils),
        *(
            watch(Browser(port, sessionid=c["session"]), c["assignment"], until, tally)
            for c in classes
        ),
        print_packs(Browser(port, sessionid=classes[0]["session"]), school["pack"], until, tally),
    )
    print(f"{len(pupils)} pupils, a word every {pause:g} s each, for {seconds} s")
    print(f"  beside them: {tally.boards} live boards, {tally.packs} class packs")
    for name, at in [("median", 50), ("95%", 95), ("99%", 99)]:
        print(f"  {name} of {len(tally.seconds)} answers: {tally.milliseconds(at):.0f} ms")

    hurried = pupils[:PEAK_CLIENTS]
    for pupil in hurried:
        pupil.browser.close()
        await pupil.open_next()
    rounds = [
        (await rate(hurried, Pupil.one_rung), await rate(hurried, Pupil.one_bare_row))
        for _round in range(PEAK_ROUNDS)
    ]
    rungs, rows = map(statistics.median, zip(*rounds, strict=True))
    print(f"Peak: {rungs:.0f} rungs a second; a bare view, {rows:.0f}; ratio {rungs / rows:.2f}")
    return tally


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("form", choices=FORMS)
    parser.add_argument("--pupils", type=int, choices=range(PEAK_CLIENTS, 4001), metavar="N")
    parser.add_argument("--seconds", type=int, default=60, choices=range(5, 91), metavar="N")
    parser.add_argument("--during", nargs="*", choices=disturbances.ALL)
    options = parser.parse_args()
    start, pupils, pause = FORMS[options.form]
    allow_open_files(10_000)
    random.seed(1)
    with start(env={"DJANGO_SETTINGS_MODULE": "bench.site.settings"}) as site:
        script = f"from bench.site.school import *; make_school({options.pupils or pupils})"
        school = json.loads(site.python(script))
        if options.during is None:
            tally = asyncio.run(lesson(site.port, school, pause, options.seconds))
        else:
            school |= json.loads(site.python("from bench.site.heavy import *; make_heavy_work()"))
            names = options.during or list(disturbances.ALL)
            tally = asyncio.run(disturbances.lesson(site.port, school, pause, names))
        query = "SELECT client_id FROM classroom_entry WHERE kind = 'word' AND client_id LIKE 'e-%'"
        stored = [row[0] for row in site.sql(query)]
    lost = len(set(tally.acknowledged) - set(stored))
    twice = len(stored) - len(set(stored))
    print(f"Rungs: {len(tally.acknowledged)} acknowledged, {len(stored)} stored")
    print(f"Lost: {lost}. Stored twice: {twice}.")
    print(f"Errors: {dict(tally.errors) or 0}")
    return int(bool(lost or twice or tally.errors))


if __name__ == "__main__":
    sys.exit(main())
