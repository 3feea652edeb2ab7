"""A class of 35 signs in at once from one address, against hashing a password for each.

    python -m bench.sign_in

Each pupil types the code, gets the names, gets the pictures, sends her password and gets her
work, from `laddergram serve` on SQLite. Static files are not fetched. Exits with 1 if the class
takes more than 5 seconds.
"""

import asyncio
import json
import statistics
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from typing import Any
from urllib.parse import urlencode

from django.contrib.auth.hashers import PBKDF2PasswordHasher

from bench.browser import Browser, Refused
from tests.services.servers import embedded

PUPILS = 35
ROUNDS = 3
TARGET_SECONDS = 5
TEACHERS = 16  # twice the server's threads
MAKE_CLASS = f"""
import json
from classroom.classes.membership import add_pupils
from tests.factories import make_assignment, make_class, make_teacher
school_class = make_class(make_teacher("Rivera"))
pupils = add_pupils(school_class, [(f"Pupil{{n}}", "Example") for n in range({PUPILS})])
make_assignment(school_class)
passwords = {{pupil.pk: pupil.picture_password for pupil in pupils}}
print(json.dumps({{"code": school_class.code, "passwords": passwords}}))
"""


class FormBrowser(Browser):
    async def submit(self, path: str, **fields: str) -> None:
        body = urlencode({"csrfmiddlewaretoken": self.cookies["csrftoken"], **fields}).encode()
        form = {"Content-Type": "application/x-www-form-urlencoded"}
        await self._request("POST", path, body, form)


async def sign_in(port: int, code: str, pupil: str, password: str) -> None:
    tablet = FormBrowser(port)
    for path in (f"/join/?code={code}", f"/join/{code}/", f"/join/{code}/{pupil}/"):
        await tablet.get(path)
    await tablet.submit(f"/join/{code}/{pupil}/", answer=password)
    if b"Warm up" not in await tablet.get("/my/"):
        raise Refused("a pupil did not reach her work")
    tablet.close()


async def mistype(port: int, number: int) -> None:
    laptop = FormBrowser(port)
    await laptop.submit("/sign-in/", email=f"teacher{number}@example.org", password="mistyped")
    laptop.close()


async def class_seconds(port: int, school: dict[str, Any], teachers: int) -> float:
    beside = [asyncio.create_task(mistype(port, number)) for number in range(teachers)]
    began = time.perf_counter()
    await asyncio.gather(
        *(sign_in(port, school["code"], *pupil) for pupil in school["passwords"].items())
    )
    seconds = time.perf_counter() - began
    await asyncio.gather(*beside)
    return seconds


def hashing_seconds() -> float:
    hasher, began = PBKDF2PasswordHasher(), time.perf_counter()
    with ThreadPoolExecutor(8) as threads:
        list(threads.map(hasher.encode, ["sun fish tree"] * PUPILS, ["salt"] * PUPILS))
    return time.perf_counter() - began


def main() -> int:
    with embedded() as site:
        school = json.loads(site.python(MAKE_CLASS))
        rounds = [
            [asyncio.run(class_seconds(site.port, school, teachers)) for teachers in (0, TEACHERS)]
            for _round in range(ROUNDS)
        ]
    alone, crowded = map(statistics.median, zip(*rounds, strict=True))
    hashing = hashing_seconds()
    print(f"{PUPILS} pupils sign in: {alone:.2f} s (median of {ROUNDS})")
    print(f"The same while {TEACHERS} teachers send a password: {crowded:.2f} s")
    print(f"{PUPILS} password hashes alone: {hashing:.2f} s; ratio {alone / hashing:.2f}")
    return int(max(alone, crowded) > TARGET_SECONDS)


if __name__ == "__main__":
    sys.exit(main())
