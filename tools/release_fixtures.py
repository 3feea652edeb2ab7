"""Record what a release offers and stores, for `tests/promises/` to hold later versions to.

python -m tools.release_fixtures CHECKOUT

CHECKOUT is a folder that holds the release. It is run with this Python, and needs Chromium,
PostgreSQL and Redis.
"""

import argparse
import json
import re
import subprocess
import sys
import tomllib
import zipfile
from pathlib import Path

from playwright.sync_api import BrowserContext

from tests.browser.climbing import enter, expect_ladder
from tests.browser.launching import launched_chromium
from tests.promises import interface
from tests.services.servers import ROOT, Installation, Postgres, installation, postgres, redis
from tools.release_school import (
    COLD_TO_WARM,
    TEACHER,
    Json,
    School,
    finish_some_work,
    leave_some_work_unfinished,
)

RELEASES = ROOT / "tests" / "promises" / "releases"
# It signs these fixtures' sessions and games, and nothing else.
SECRET_KEY = "the-key-of-the-released-fixtures"
NEVER = "2999-01-01 00:00:00"
# Worked out afresh for each answer, from the word lists or the clock.
NOT_STORED = {"other_keys", "unfamiliar", "risky", "sensitive", "given_away", "locked", "state"}


def _stored(answer: Json | list[Json]) -> Json | list[Json]:
    if isinstance(answer, list):
        return [_stored(each) for each in answer]
    return {name: value for name, value in answer.items() if name not in NOT_STORED}


def _api_answers(school: School) -> Json:
    paths = ["account/", "tokens/", "classes/", "clues/", "word-lists/", school.path + "groups/"]
    paths += [f"classes/{each['id']}/pupils/" for each in (school.robins, school.wrens)]
    for path in map(school.path_of, school.assignments):
        paths += [path, path + "puzzles/", path + "puzzles/?own=true", path + "submissions/"]
        paths += [f"submissions/{each['id']}/entries/" for each in school.api(paths[-1])]
    return {path: _stored(answer) for path in paths if (answer := school.api(path))}


def _local_storage(context: BrowserContext) -> dict[str, str]:
    [origin] = context.storage_state()["origins"]
    return {item["name"]: item["value"] for item in origin["localStorage"]}


def _browsers(school: School) -> Json:
    """A tablet that lost the network before it could send a word, and a guest in mid-game."""
    with launched_chromium() as browser:
        tablet, guest = (browser.new_context(base_url=school.site.url) for _ in range(2))
        page = tablet.new_page()
        page.goto(school.cards["Ben"])
        page.goto(f"/my/{school.path_of('Half way')}1/")
        expect_ladder(page, "cold", "cord")
        tablet.set_offline(True)
        enter(page, "word")
        page = guest.new_page()
        for start, end, *words in (["cat", "dog", "cot", "dot", "dog"], ["cold", "warm", "cord"]):
            page.goto(f"/play/challenge/?start={start}&end={end}&lexicon=en")
            expect_ladder(page, start)
            enter(page, *words)
            expect_ladder(page, start, *words)
        return {"tablet": _local_storage(tablet), "guest": _local_storage(guest)}


def _leave_jobs_pending(school: School) -> Json:
    """With Redis and no worker, nothing takes them."""
    web = school.site.web
    web.stop()
    with redis() as broker:
        web.options["env"] = school.site.env | {"REDIS_URL": broker.url}
        web.start()
        job = school.api(school.path_of("Waiting") + "puzzles/", COLD_TO_WARM)
        document = school.api(school.path_of("Clues") + "print/", {"title": "Left to print"})
        web.stop()
    return {"job": job["id"], "document": document["id"]}


def _use(site: Installation) -> Json:
    """Fill the installation, and return what its users hold and have seen."""
    site.add("web", "serve", "--port", site.port).start()
    school = School(site)
    finish_some_work(school)
    answers, gradebook = _api_answers(school), school.api(school.path + "gradebook/")
    unfinished = leave_some_work_unfinished(school)
    practice = school.assignments["Practice"]
    [(link,)] = site.sql(f"SELECT link_token FROM classroom_assignment WHERE id = {practice}")
    held = {
        "secret_key": SECRET_KEY,
        "teacher": {**TEACHER, "token": school.token, "cookies": school.teacher.cookies},
        "class": school.robins,
        "pupils": {
            name: {"id": pk, "card": school.cards[name], "cookies": school.pupils[name].cookies}
            for name, pk in school.ids.items()
        },
        "assignments": school.assignments,
        "unfinished": unfinished,
        "go_link": f"/go/{link}/",
        "local_storage": _browsers(school),
        "pending": _leave_jobs_pending(school),
        "gradebook": gradebook,
        "api": answers,
    }
    site.sql(f"UPDATE django_session SET expire_date = '{NEVER}'")
    site.sql(f"UPDATE classroom_document SET expires_at = '{NEVER}'")
    return held


def _dump(server: Postgres, url: str) -> str:
    """Plain SQL, without what only psql or one version of PostgreSQL understands."""
    program = Path(server.command[0]).with_name("pg_dump")
    dump = subprocess.check_output([program, "--inserts", "--no-owner", "--no-acl", url], text=True)
    return re.sub(r"^(--.*|\\.*|SET .*|)\n", "", dump, flags=re.MULTILINE)


def _zip(path: Path, name: str, content: bytes | str) -> None:
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr(name, content)


def record(checkout: Path, folder: Path) -> None:
    # With these, this folder's manage.py runs the checkout's code.
    env = {"PYTHONSAFEPATH": "1", "PYTHONPATH": str(checkout), "SECRET_KEY": SECRET_KEY}
    with installation(env) as site, postgres(durable=False) as server:
        assert site.python("import classroom; print(classroom.__file__)").startswith(str(checkout))
        command = [sys.executable, interface.__file__]
        offered = subprocess.check_output(command, cwd=checkout, env=site.env)
        held = _use(site)
        folder.mkdir()
        (folder / "interface.json").write_bytes(offered)
        (folder / "school.json").write_text(json.dumps(held, indent=1) + "\n")
        site.output("backup", folder / "backup.zip")
        database = Path(site.env["LADDERGRAM_DATA"], "laddergram.sqlite3")
        site.sql("PRAGMA wal_checkpoint(TRUNCATE)")
        _zip(folder / "sqlite.zip", database.name, database.read_bytes())
        url = site.env["DATABASE_URL"] = server.new_database()
        site.output("restore", folder / "backup.zip")
        _zip(folder / "postgresql.zip", "dump.sql", _dump(server, url))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("checkout", type=Path)
    checkout = parser.parse_args().checkout.resolve()
    version = tomllib.loads((checkout / "pyproject.toml").read_text())["project"]["version"]
    if (RELEASES / version).exists():
        parser.error(f"Release {version} is recorded already, and its record must not change.")
    record(checkout, RELEASES / version)


if __name__ == "__main__":
    main()
