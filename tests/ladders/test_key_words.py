"""Which words generated ladders are made of."""

from dataclasses import replace
from datetime import date, timedelta

import pytest

from bench.keys import SAMPLE, holding, mostly, preset_sample, rules_for, sample
from ladders import (
    LEXICONS,
    NoPuzzle,
    Rules,
    chains,
    clue_ladders,
    daily,
    lexicon_from_words,
    spelling_ladders,
    suggest,
)
from ladders.generate.through_words import ladders_through
from ladders.generate.walker import ends_in_added_s
from ladders.phonics.english import STAGES
from ladders.search.budget import Budget
from ladders.word_facts import word_facts

# Named here, so that emptying a list fails a test.
FOREIGN = {"en": {"pram", "pence", "mum", "daft"}, "en-GB": {"dime", "mom", "math", "candy"}}
HARD = {
    "en": {"opt", "kiln", "vile"},
    "de": {"torf", "laib", "ahne"},
    "fr": {"gré", "gîte"},
}
LITTLE = {
    "en": {"the", "has", "but"},
    "de": {"dem", "der", "dir", "die"},
    "fr": {"les", "des", "vas", "ris"},
}


@pytest.fixture(autouse=True)
def _no_hurry(monkeypatch):
    monkeypatch.setattr(Budget, "SECONDS", 60)


def facts_of(name):
    return word_facts(rules_for(name).lexicon)


@pytest.mark.parametrize("name", LEXICONS)
def test_the_lists_hold_real_words(name):
    rules = rules_for(name)
    for words in vars(facts_of(name)).values():
        assert [word for word in words if rules.level_of(word) is None] == []


def test_few_english_keys_are_mostly_forms_in_s():
    rules = rules_for("en")
    keys = sample(rules, 5, range(3, 10))
    assert mostly(keys, lambda word: ends_in_added_s(rules, word)) < SAMPLE / 4


@pytest.mark.parametrize(("name", "form"), [("en", "baked"), ("de", "hunde"), ("fr", "pages")])
def test_no_key_is_mostly_inflections(name, form):
    inflected = facts_of(name).inflected
    assert form in inflected
    assert mostly(sample(rules_for(name), 5, range(3, 10)), inflected.__contains__) == 0


@pytest.mark.parametrize("name", HARD)
def test_keys_hold_no_word_beyond_a_child_of_nine(name):
    advanced = facts_of(name).advanced
    assert HARD[name] <= advanced
    assert holding(preset_sample(name, "confident"), advanced) == 0


@pytest.mark.parametrize("preset", ["first", "growing"])
@pytest.mark.parametrize("name", LITTLE)
def test_beginners_get_things_and_actions_and_enough_of_them(name, preset):
    keys, little = preset_sample(name, preset), facts_of(name).function_words
    assert LITTLE[name] <= little
    assert holding(keys, little) == 0
    assert len(set().union(*keys)) > 120


@pytest.mark.parametrize("preset", ["first", "growing"])
def test_german_beginners_get_no_form_that_reads_oddly_alone(preset):
    odd = frozenset({"log", "zog", "sehe", "fand", "komm", "wirf", "lest", "tust", "rote"})
    assert holding(preset_sample("de", preset), odd) == 0


def test_french_keys_leave_out_subjunctives():
    literary = facts_of("fr").literary
    assert {"aie", "ait", "sois", "soit", "sortit"} <= literary
    for length in (3, 4, 5):
        assert holding(sample(rules_for("fr"), length, range(3, 8)), literary) == 0


@pytest.mark.parametrize("name", FOREIGN)
def test_no_kind_of_ladder_has_the_other_countrys_words(name):
    rules, foreign = rules_for(name), facts_of(name).foreign
    assert FOREIGN[name] <= foreign
    sounded = replace(rules, graphemes=STAGES[-1].graphemes)
    spelt = ["dimes", "prams", "mums", "moms"]
    for puzzles in (
        suggest(rules, 4, 5, count=1000, seed=1),
        clue_ladders(rules, 4, 8, count=100, seed=1),
        chains(sounded, 3, 8, count=100, seed=1),
    ):
        assert holding([puzzle.key for puzzle in puzzles], foreign) == 0
    for puzzles in (
        spelling_ladders(rules, spelt, seed=1).puzzles,
        ladders_through(rules, ["pray", "cram", "dome", "dive"], seed=1).puzzles,
    ):
        assert puzzles
        assert holding([puzzle.key for puzzle in puzzles], foreign - set(spelt)) == 0


def test_poorer_keys_come_only_when_the_better_ones_run_out():
    rules = Rules(lexicon_from_words(["pan", "pen", "per", "hen", "her"]))
    for seed in range(5):
        puzzles = suggest(rules, 3, 2, count=4, seed=seed)
        assert ["per" in puzzle.key for puzzle in puzzles] == [False, False, True, True]
    with pytest.raises(NoPuzzle) as caught:
        suggest(rules, 3, 2, count=5)
    assert caught.value.nearest.count == 4


def test_a_teachers_own_list_belongs_to_no_country():
    rules = Rules(lexicon_from_words(["pray", "pram", "gram"]))
    assert word_facts(rules.lexicon).foreign == frozenset()


@pytest.mark.parametrize("name", LEXICONS)
def test_dailies_after_the_fixed_days_read_as_well_as_other_keys(name):
    rules, facts = rules_for(name), facts_of(name)
    keys = [daily(rules, date(2027, 2, 1) + timedelta(days)).key for days in range(365)]
    assert holding(keys, facts.unfit | facts.advanced) == 0
    assert mostly(keys, facts.inflected.__contains__) == 0
