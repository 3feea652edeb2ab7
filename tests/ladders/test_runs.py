import pytest

from ladders import (
    MOVES,
    RUN,
    BadInput,
    Rules,
    Step,
    check_word,
    explain,
    key_help,
    load_lexicon,
    mark,
    risky_rungs,
    solve,
    step,
)
from ladders.generate.spelling_words import RunIndex
from ladders.grades import grading
from ladders.hints import is_risky
from ladders.runs import run_between

RUNS = Rules(load_lexicon("en"), moves=[RUN])


@pytest.mark.parametrize(
    ("before", "after", "made"),
    [
        ("act", "action", Step("run", [3, 4, 5])),
        ("action", "station", Step("run", [0, 1, 2])),
        ("press", "address", Step("run", [0, 1, 2])),
        ("pose", "decompose", Step(None, [])),  # five letters are new
        ("decompose", "pose", Step(None, [])),  # five letters go
        ("section", "station", Step("run", [1, 2])),
        ("said", "says", Step("run", [2, 3])),
        ("action", "act", Step("run", [])),
        ("taught", "caught", Step("change", [0])),
        ("be", "he", Step("change", [0])),
        ("hot", "house", Step(None, [])),  # too little is kept
        ("cat", "cat", Step(None, [])),
    ],
)
def test_a_run_changes_up_to_four_letters_and_keeps_the_rest(before, after, made):
    assert step(RUNS, before, after) == made


def test_a_run_is_legal_only_where_the_rules_name_it():
    assert RUN not in MOVES
    assert step(Rules(RUNS.lexicon, moves=MOVES), "act", "action").move is None


def test_a_ladder_of_runs_earns_full_marks_and_is_not_searched():
    verdict = mark(RUNS, ["act", "action", "station", "nation"])
    assert (verdict.valid, verdict.par, verdict.marks) == (True, None, verdict.full_marks)
    assert mark(RUNS, ["taught", "caught"]).valid
    with pytest.raises(BadInput, match="spelling ladders only"):
        solve(RUNS, "cold", "warm")


@pytest.mark.parametrize(
    ("word", "faults"),
    [
        ("address", []),
        ("adress", ["not_a_word"]),
        ("stress", ["not_the_clue"]),
        ("house", ["many_changes", "not_the_clue"]),
        ("addition", ["many_changes", "not_the_clue"]),
        ("press", ["no_change", "not_the_clue"]),
    ],
)
def test_a_word_is_checked_against_the_one_asked_for(word, faults):
    assert check_word(RUNS, ["press"], word, expected="address").faults == faults


def test_the_explanation_names_the_kept_letters_unless_they_are_rude():
    def said(before, expected):
        return str(explain(RUNS, before, "house", "many_changes", expected=expected))

    general = "Change up to four letters in a row, and keep the rest."
    assert said("action", "station") == "Keep these letters from the word before: _ _ _ t i o n."
    assert said("press", "") == said("pass", "class") == general
    assert "a part of it" in str(explain(RUNS, "press", "press", "no_change"))


def test_the_kept_letters_stand_in_the_boxes():
    (help_,) = key_help(RUNS, ["action", "station"])
    assert (help_.move, help_.position, help_.safe) == ("run", 0, True)
    assert help_.pattern == help_.spelt == ["", "", "", *"tion"]


def test_no_half_of_a_folded_letter_is_kept():
    (help_,) = key_help(Rules(load_lexicon("de"), moves=[RUN]), ["weise", "weiße"])
    assert help_.spelt == ["w", "e", "i", "", "", "e"]


@pytest.mark.parametrize("key", [["pass", "class"], ["ship", "shed"], ["catch", "fetch"]])
def test_a_half_filled_word_that_invites_a_blocked_one_is_risky(key):
    assert risky_rungs(RUNS, key) == key[1:]
    assert is_risky(RUNS, *key)


def test_the_index_finds_every_word_a_run_away():
    words = sorted(grading("en").levels)
    index = RunIndex(words)
    for word in words[::900]:
        assert index.near(word) == {other for other in words if run_between(word, other)}
