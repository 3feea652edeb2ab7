from collections import Counter

import pytest

from ladders.library import AGE_BANDS, library_ladders, read_ladders
from tools.library import checks


@pytest.mark.parametrize(("language", "least"), [("en", 180), ("de", 40), ("fr", 40)])
def test_every_step_is_a_move_and_no_clue_gives_an_answer_away(language, least):
    bands = Counter(ladder.ages for ladder in library_ladders(language))
    assert bands.total() >= least
    assert min(bands[ages] for ages in AGE_BANDS) >= least // 4
    assert list(checks.problems(language)) == []


def test_the_check_finds_what_a_careless_edit_breaks(monkeypatch):
    text = "= A dog | pets\ncat\n\n# a remark\ncot: Cots are beds.\ndog: It sleeps in a cot.\n"
    monkeypatch.setattr(checks, "library_ladders", lambda language: list(read_ladders(text, "6-8")))
    assert [problem.split(": ")[1] for problem in checks.problems("en")] == [
        "2 steps",
        "unknown topic or season",
        "no move leads to dog",
        "its clue or the title gives cot away",
        "its clue or the title gives dog away",
        "“A dog” holds the answer dog",
        "“It sleeps in a cot.” holds the answer cot",
    ]
