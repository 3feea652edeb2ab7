"""Simulated pupils climb through the real API, while teachers watch and packs are rendered.

python -m bench.load embedded     100 pupils, a word every 3 s
python -m bench.load deployed     500 pupils, a word every 5 s, on PostgreSQL, Redis and Celery
"""

import argparse
import asyncio
import itertools
import json
import random
import statistics
import sys
import time
from collections import Counter
from collections.abc import Awaitable, Callable, Iterator
from dataclasses import dataclass, field
from typing import Any

from bench.browser import Browser, Refused
from classroom.hosting.single import allow_open_files
from tests.services.servers import deployed, embedded

FORMS = {"embedded": (embedded, 100, 3.0), "deployed": (deployed, 500, 5.0)}
KEY = ["cord", "card", "ward", "warm"]
# For the peak: a long way round with a refusal in it, walked again and again.
WANDER = "bold bolt belt bxlt melt meat seat sent send sand band bank tank task mask mast most"
BOARD_SECONDS = 4  # as the page asks
PEAK_CLIENTS = 16
PEAK_ROUNDS = 3
PEAK_SECONDS = 4
FAILURES = (Refused, OSError, asyncio.IncompleteReadError)
_ids = itertools.count()


@dataclass
class Tally:
    seconds: list[float] = field(default_factory=list)
    acknowledged: list[str] = field(default_factory=list)
    errors: Counter[str] = field(default_factory=Counter)
    boards: int = 0
    packs: int = 0


def tries() -> Iterator[str]:
    """Ladder after ladder. Two tries in five are slips, so pupils do not finish in step."""
    for word in itertools.cycle(KEY):
        while random.random() < 0.4:
            yield f"{word[0]}x{word[2:]}"
        yield word


class Pupil:
    def __init__(self, port: int, card: str, puzzles: list[int], tally: Tally) -> None:
        self.browser, self.card, self.tally = Browser(port), card, tally
        self.puzzles = list(puzzles)
        self.wander = itertools.cycle([*WANDER.split(), None])

    async def sign_in(self) -> None:
        await self.browser.get(f"/card/{self.card}/")
        await self.browser.get("/my/")
        await self.open_next()

    async def open_next(self) -> None:
        self.board = await self.browser.post(f"/api/v1/my/puzzles/{self.puzzles.pop(0)}/open/")

    async def send(self, **fields: Any) -> None:
        event = {"id": f"e{next(_ids)}", "follows": self.board["last_id"], **fields}
        path = f"/api/v1/my/submissions/{self.board['submission']}/events/"
        self.board = await self.browser.post(path, {"events": [event]})
        if event["action"] == "word":
            self.tally.acknowledged.append(event["id"])

    async def climb(self, pause: float, until: float) -> None:
        # Words are due by the clock, so a slow answer cannot hide the waits that it causes.
        due = time.monotonic() + random.uniform(0, pause)
        for word in tries():
            if due > until or not self.puzzles[1:]:
                return
            await asyncio.sleep(due - time.monotonic())
            try:
                await self.send(action="word", word=word)
                self.tally.seconds.append(time.monotonic() - due)
                if self.board["result"]:
                    await self.open_next()
            except FAILURES as error:
                self.tally.errors[repr(error)] += 1
                self.browser.close()
            due += pause

    async def one_rung(self) -> None:
        word = next(self.wander)
        if word is None:
            await self.send(action="back", position=0)
            word = next(self.wander)
        await self.send(action="word", word=word)

    async def one_bare_row(self) -> None:
        await self.browser.post("/bare/")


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
    pupils = [Pupil(port, card, c["puzzles"], tally) for c in classes for card in c["cards"]]
    for first in range(0, len(pupils), 25):
        await asyncio.gather(*(pupil.sign_in() for pupil in pupils[first : first + 25]))
    for pupil in pupils:
        pupil.browser.close()  # the first have idled long enough for the server to hang up
    until = time.monotonic() + seconds
    await asyncio.gather(
        *(pupil.climb(pause, until) for pupil in pupils),
        *(
            watch(Browser(port, sessionid=c["session"]), c["assignment"], until, tally)
            for c in classes
        ),
        print_packs(Browser(port, sessionid=classes[0]["session"]), school["pack"], until, tally),
    )
    percentiles = statistics.quantiles(tally.seconds, n=100)
    print(f"{len(pupils)} pupils, a word every {pause:g} s each, for {seconds} s")
    print(f"  beside them: {tally.boards} live boards, {tally.packs} class packs")
    for name, at in [("median", 49), ("95%", 94), ("99%", 98)]:
        print(f"  {name} of {len(tally.seconds)} answers: {percentiles[at] * 1000:.0f} ms")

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
    options = parser.parse_args()
    start, pupils, pause = FORMS[options.form]
    allow_open_files(10_000)
    random.seed(1)
    with start(env={"DJANGO_SETTINGS_MODULE": "bench.site.settings"}) as site:
        script = f"from bench.site.school import *; make_school({options.pupils or pupils})"
        school = json.loads(site.python(script))
        tally = asyncio.run(lesson(site.port, school, pause, options.seconds))
        stored = [
            row[0] for row in site.sql("SELECT client_id FROM classroom_entry WHERE kind = 'word'")
        ]
    lost = len(set(tally.acknowledged) - set(stored))
    twice = len(stored) - len(set(stored))
    print(f"Rungs: {len(tally.acknowledged)} acknowledged, {len(stored)} stored")
    print(f"Lost: {lost}. Stored twice: {twice}.")
    print(f"Errors: {dict(tally.errors) or 0}")
    return int(bool(lost or twice or tally.errors))


if __name__ == "__main__":
    sys.exit(main())
