"""A simulated pupil, and the count of how the lesson went."""

import asyncio
import itertools
import random
import statistics
import time
from collections import Counter
from collections.abc import Awaitable, Callable, Iterator
from dataclasses import dataclass, field
from typing import Any

from bench.browser import Browser, Refused

KEY = ["cord", "card", "ward", "warm"]
# A long way round with a refusal in it, to walk again and again.
WANDER = "bold bolt belt bxlt melt meat seat sent send sand band bank tank task mask mast most"
FAILURES = (Refused, OSError, asyncio.IncompleteReadError)
_ids = itertools.count()


@dataclass
class Tally:
    seconds: list[float] = field(default_factory=list)
    acknowledged: list[str] = field(default_factory=list)
    errors: Counter[str] = field(default_factory=Counter)
    boards: int = 0
    packs: int = 0

    def milliseconds(self, percentile: int) -> float:
        return 1000 * statistics.quantiles(self.seconds, n=100, method="inclusive")[percentile - 1]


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
        event = {"id": f"e-{next(_ids)}", "follows": self.board["last_id"], **fields}
        path = f"/api/v1/my/submissions/{self.board['submission']}/events/"
        self.board = await self.browser.post(path, {"events": [event]})
        if event["action"] == "word":
            self.tally.acknowledged.append(event["id"])

    async def climb(self, pause: float, until: float) -> None:
        words = tries()

        async def next_word() -> None:
            await self.send(action="word", word=next(words))

        await self.keep_typing(next_word, pause, lambda due: due < until and bool(self.puzzles[1:]))

    async def keep_typing(
        self,
        type_word: Callable[[], Awaitable[None]],
        pause: float,
        goes_on: Callable[[float], bool],
    ) -> None:
        # Words are due by the clock, so a slow answer cannot hide the waits that it causes.
        due = time.monotonic() + random.uniform(0, pause)
        while goes_on(due):
            await asyncio.sleep(due - time.monotonic())
            try:
                await type_word()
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
        await self.browser.post("/api/v1/my/submissions/bare/")


async def sign_in(port: int, classes: list[dict[str, Any]], tally: Tally) -> list[Pupil]:
    pupils = [Pupil(port, card, c["puzzles"], tally) for c in classes for card in c["cards"]]
    for first in range(0, len(pupils), 25):
        await asyncio.gather(*(pupil.sign_in() for pupil in pupils[first : first + 25]))
    for pupil in pupils:
        pupil.browser.close()  # the first have idled long enough for the server to hang up
    return pupils
