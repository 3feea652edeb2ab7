"""The words that one pupil missed, and whether she has had them right since."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from datetime import datetime

from classroom.reports.first_tries import LadderTries, Outcome, WordTry

SPELLINGS_SHOWN = 4


@dataclass
class WordHistory:
    missed_at: datetime  # the last time
    misses: list[WordTry] = field(default_factory=list)
    right_at: datetime | None = None  # the first time after that, at a first try

    @property
    def last(self) -> WordTry:
        return self.misses[-1]

    @property
    def written(self) -> list[str]:
        """The latest first."""
        spellings = dict.fromkeys(each.written for each in reversed(self.misses) if each.written)
        return list(spellings)[:SPELLINGS_SHOWN]


def word_histories(ladders: Iterable[LadderTries]) -> list[WordHistory]:
    """Those that she still misses come first, and among them the latest."""
    words: dict[tuple[str, str, bool], WordHistory] = {}
    for at, tries in ladders:
        for each in tries:
            key = each.language, each.word, each.was_read  # reading it is not spelling it
            if each.outcome != Outcome.RIGHT:
                history = words.setdefault(key, WordHistory(at))
                history.missed_at, history.right_at = at, None
                history.misses.append(each)
            elif key in words and not words[key].right_at:
                words[key].right_at = at
    return sorted(words.values(), key=lambda w: (not w.right_at, w.missed_at), reverse=True)
