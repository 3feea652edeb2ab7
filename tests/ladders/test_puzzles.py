import subprocess
import sys
from dataclasses import replace
from datetime import date, timedelta

import pytest

from ladders import (
    DIFFICULTIES,
    LEXICONS,
    MOVES,
    PRESETS,
    BadInput,
    NoPuzzle,
    Rules,
    Shape,
    classics,
    daily,
    lexicon_from_words,
    load_lexicon,
    mark,
    random_puzzle,
    risky_rungs,
    solve,
    suggest,
)
from ladders.hints import is_risky
from ladders.phonics.english import STAGES
from ladders.search.budget import Budget
from tests.ladders.phonics import changes_one_sound

EN = Rules(load_lexicon("en"))
MONDAY = date(2027, 1, 4)
EVERY_MODE = [(name, True) for name in LEXICONS] + [("de", False), ("fr", False)]


@pytest.fixture(autouse=True)
def _no_hurry(monkeypatch):
    monkeypatch.setattr(Budget, "SECONDS", 60)


def assert_fair(rules, puzzle, levels=("early", "everyday")):
    verdict = mark(rules, puzzle.key, start=puzzle.start, end=puzzle.end)
    assert verdict.valid and verdict.steps == verdict.par == puzzle.par
    assert solve(replace(rules, level="common"), puzzle.start, puzzle.end).steps == puzzle.par
    assert all(rules.level_of(word) in levels for word in puzzle.key)
    assert not any(map(rules.is_sensitive, puzzle.key))
    assert risky_rungs(rules, puzzle.key) == []


def test_a_class_gets_140_different_fair_puzzles():
    puzzles = suggest(EN, 4, 5, count=140, seed=7)
    assert len({word for each in puzzles for word in (each.start, each.end)}) > 270
    assert len({frozenset((each.start, each.end)) for each in puzzles}) == 140
    for puzzle in puzzles:
        assert puzzle.par == 5
        assert_fair(EN, puzzle)


@pytest.mark.parametrize(("name", "folded"), EVERY_MODE)
@pytest.mark.parametrize("preset", PRESETS, ids=lambda preset: preset.name)
def test_every_preset_can_be_met(name, folded, preset):
    rules = Rules(load_lexicon(name), preset.level, fold_diacritics=folded)
    for puzzle in suggest(rules, preset.length, preset.steps, count=4, seed=1):
        assert len(rules.boxes(puzzle.start)) == preset.length
        assert_fair(rules, puzzle, {"early", preset.level})


@pytest.mark.parametrize("difficulty", DIFFICULTIES)
@pytest.mark.parametrize("length", [3, 4, 5, 6])
def test_english_has_every_difficulty(length, difficulty):
    least, most = DIFFICULTIES[difficulty]
    puzzle = random_puzzle(EN, length, difficulty, seed=length)
    assert least <= puzzle.par <= most
    assert_fair(EN, puzzle)


@pytest.mark.parametrize("moves", [MOVES, ["add"], ["drop"], ["rearrange"]])
def test_puzzles_with_extra_moves_are_fair_and_use_them(moves):
    rules = replace(EN, moves=moves)
    puzzles = suggest(rules, 3, 3, count=100, seed=1)
    for puzzle in puzzles:
        assert_fair(rules, puzzle)
    assert not all(mark(EN, puzzle.key).valid for puzzle in puzzles)


def test_puzzles_on_graphemes_change_one_sound_at_a_time():
    rules = replace(EN, graphemes=STAGES[-1].graphemes)
    for puzzle in suggest(rules, 3, 4, count=60, seed=1):
        assert_fair(rules, puzzle)
        assert len(rules.boxes(puzzle.start)) == 3
        assert all(map(changes_one_sound, puzzle.key, puzzle.key[1:]))


def test_the_same_seed_gives_the_same_puzzles_in_another_process():
    code = "from ladders import *; print(suggest(Rules(load_lexicon('en')), 3, 4, count=5, seed=3))"
    printed = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True).stdout
    assert printed.strip() == str(suggest(EN, 3, 4, count=5, seed=3))
    assert printed.strip() != str(suggest(EN, 3, 4, count=5, seed=4))


def test_avoided_words_and_excluded_pairs_stay_out():
    (first,) = suggest(EN, 3, 3, seed=1)
    avoiding = suggest(replace(EN, avoid=first.key), 3, 3, count=100, seed=1)
    assert not any(set(first.key) & set(puzzle.key) for puzzle in avoiding)
    rules = Rules(lexicon_from_words(["ice", "ace", "are", "arm"]))
    (left,) = suggest(rules, 3, 2, exclude=[("ARE", "ice")])
    assert {left.start, left.end} == {"ace", "arm"}


def test_a_request_that_cannot_be_met_offers_the_nearest():
    rules = Rules(lexicon_from_words(["ice", "ace", "are", "arm"]))
    for asked, nearest in [
        (Shape(3, 2, 5), Shape(3, 2, 2)),
        (Shape(3, 10**9, 1), Shape(3, 3, 1)),
        (Shape(5, 2, 1), Shape(3, 2, 1)),
    ]:
        with pytest.raises(NoPuzzle) as caught:
            suggest(rules, asked.length, asked.steps, count=asked.count)
        assert caught.value.nearest == nearest


@pytest.mark.parametrize(("length", "steps", "count"), [(1, 3, 1), (4, 0, 1), (4, 3, 2001)])
def test_a_senseless_request_is_bad_input(length, steps, count):
    with pytest.raises(BadInput):
        suggest(EN, length, steps, count=count)


@pytest.mark.parametrize(("name", "folded"), EVERY_MODE)
def test_dailies_follow_the_week_and_no_pair_returns_within_a_year(name, folded):
    rules = Rules(load_lexicon(name), fold_diacritics=folded)
    puzzles = [daily(rules, MONDAY + timedelta(days)) for days in range(7 * 320)]
    assert [puzzle.par for puzzle in puzzles] == [3, 4, 4, 5, 6, 6, 7] * 320
    last_seen = {}
    for day, puzzle in enumerate(puzzles):
        pair = frozenset((puzzle.start, puzzle.end))
        assert day - last_seen.get(pair, -999) > 366
        last_seen[pair] = day
    for puzzle in puzzles[:28]:
        assert_fair(rules, puzzle)


def test_the_daily_is_shared_unless_it_holds_an_avoided_word():
    shared = daily(EN, MONDAY)
    assert daily(replace(EN, level="common", avoid={"zebra"}), MONDAY) == shared
    other = daily(replace(EN, avoid={shared.key[1]}), MONDAY)
    assert other.par == 3 and shared.key[1] not in other.key
    assert daily(EN, MONDAY, exclude=[(shared.end, shared.start)]) != shared


def test_a_short_list_has_no_dailies():
    with pytest.raises(NoPuzzle):
        daily(Rules(lexicon_from_words(["ice", "ace", "are", "arm"])), MONDAY)


def test_carrolls_pairs_come_with_keys_at_par():
    puzzles = classics(EN)
    assert (puzzles[0].start, puzzles[0].end, puzzles[0].par) == ("head", "tail", 5)
    assert len(puzzles) > 20
    assert all(mark(EN, puzzle.key).par == puzzle.par for puzzle in puzzles)
    assert classics(Rules(load_lexicon("de"))) == []


def test_a_step_is_risky_by_the_boxes_that_its_sounds_leave_blank():
    rules = replace(EN, graphemes=STAGES[-1].graphemes)
    assert risky_rungs(rules, ["base", "bays"]) == ["bays"]
    assert is_risky(rules, rules.node("base"), rules.node("bays"))
