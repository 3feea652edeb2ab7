"""The daily ladders of release 1.0.0's first six weeks stay as that release deals them."""

from dataclasses import replace
from datetime import date, timedelta
from hashlib import sha256

import pytest

from ladders import Rules, daily, load_lexicon, mark

DAYS = [date(2026, 12, 21) + timedelta(later) for later in range(42)]
# Made by the release's own code: the words of its keys, with accents kept and then folded.
DIGESTS = {
    "en": "309d33a770216573",
    "en-GB": "b86b469fd11d7575",
    "de": "c93f7c8dc64d88dd",
    "fr": "0e0ae58a8447b457",
}


@pytest.mark.parametrize("name", DIGESTS)
def test_the_released_dailies_are_the_same_and_still_at_par(name):
    words = []
    for folded in (False, True):
        rules = Rules(load_lexicon(name), fold_diacritics=folded)
        for puzzle in (daily(rules, day) for day in DAYS):
            verdict = mark(rules, puzzle.key)
            assert (verdict.valid, verdict.par) == (True, puzzle.par)
            words += puzzle.key
    assert sha256(" ".join(words).encode()).hexdigest()[:16] == DIGESTS[name]


def test_a_released_daily_gives_way_to_an_avoided_word_and_to_other_rules():
    rules = Rules(load_lexicon("de"))
    released = daily(rules, DAYS[0])
    assert released.key[1] not in daily(replace(rules, avoid=[released.key[1]]), DAYS[0]).key
    assert daily(rules, DAYS[0], exclude=[(released.end, released.start)]) != released
    assert daily(replace(rules, moves=["add", "drop"]), DAYS[0]) != released
