from itertools import pairwise
from random import Random

import pytest

from ladders import (
    BadInput,
    Rules,
    another_spelling_ladder,
    lexicon_from_words,
    load_lexicon,
    mark,
    risky_rungs,
    spelling_ladders,
    spelling_lists,
    spelling_rules,
    step,
)
from ladders.generate.clues import clue_for, gives_away
from ladders.grades import grading
from ladders.suitability import may_offer

BRITISH = Rules(load_lexicon("en-GB"), level="everyday")
LISTS = {each.name: each for each in spelling_lists("en-GB")}


def assert_keeps_its_rules(rules, words, puzzle, steps):
    rules, key = spelling_rules(rules), puzzle.key
    hers = set(map(rules.identity, words))
    others = [word for word in key if rules.identity(word) not in hers]
    assert mark(spelling_rules(rules, words), key).valid, key
    assert (puzzle.start, puzzle.end, puzzle.par) == (key[0], key[-1], len(puzzle.clues))
    assert 1 <= puzzle.par == len(key) - 1 <= steps
    assert key[0] in others and len(others) < len(key), key
    assert not any(len(word) > 2 and word in rules.identity(key[0]) for word in hers), key
    assert may_offer(rules, *others) and not risky_rungs(rules, key), key
    for before, after in pairwise(key):
        assert step(rules, before, after).changed, key
        assert after != f"{before}s", key
    assert not any(len(a) > 2 and a != b and a in b for a in key[1:] for b in key), key


def checked_plan(rules, words, *, steps=3, seed=1):
    plan = spelling_ladders(rules, words, steps=steps, seed=seed)
    for puzzle in plan.puzzles:
        assert_keeps_its_rules(rules, words, puzzle, steps)
    answers = [word for puzzle in plan.puzzles for word in puzzle.key[1:]]
    assert all(answers.count(word) == 1 for word in plan.used)
    placed = map(rules.identity, plan.used + plan.dictated + plan.refused)
    assert sorted(placed) == sorted(set(map(rules.identity, words)))
    return plan


def keys(words, rules=BRITISH, **options):
    return [puzzle.key for puzzle in checked_plan(rules, words, **options).puzzles]


@pytest.mark.parametrize("lexicon", ["en", "en-GB", "de", "fr"])
@pytest.mark.parametrize("seed", range(4))
def test_every_ladder_passes_its_own_rules(lexicon, seed):
    random, lexicon = Random(seed), load_lexicon(lexicon)
    graded = sorted(grading(lexicon.language).levels)
    words = random.sample(graded, 12)
    rules = Rules(lexicon, avoid=random.sample(graded, 900), fold_diacritics=bool(seed % 2))
    plan = checked_plan(rules, words, steps=[3, 1, 5, 2][seed], seed=seed)
    assert len(plan.used) >= 6
    for puzzle in plan.puzzles:
        if other := another_spelling_ladder(rules, puzzle.key, words, seed=seed):
            assert_keeps_its_rules(rules, words, other, puzzle.par)
            assert other.key != puzzle.key
            assert set(other.key) & set(plan.used) == set(puzzle.key) & set(plan.used)


@pytest.mark.parametrize(("name", "share"), [("years-3-4", 0.9), ("years-5-6", 0.8)])
@pytest.mark.parametrize(("lexicon", "size"), [("en-GB", 200), ("en-GB", 20), ("en", 10)])
def test_most_statutory_words_become_answers(name, share, lexicon, size):
    rules, words = Rules(load_lexicon(lexicon)), LISTS[name].words
    weeks = [words[at : at + size] for at in range(0, len(words), size)]
    assert sum(len(checked_plan(rules, week, seed=size).used) for week in weeks) >= share * len(
        words
    )


@pytest.mark.parametrize("name", LISTS)
def test_every_word_of_a_built_in_list_and_of_its_ladders_has_a_clue(name):
    words = LISTS[name].words
    assert [word for word in words if len(word) > 3 and not clue_for(word)] == []
    week = Random(name).sample(words, min(12, len(words)))
    plan = checked_plan(BRITISH, week, seed=len(name))
    assert plan.puzzles and not plan.unknown and not plan.refused
    for puzzle in plan.puzzles:
        assert all(map(clue_for, puzzle.key)), puzzle.key
        assert puzzle.clues == list(map(clue_for, puzzle.key[1:]))
        assert not any(map(gives_away, puzzle.clues, puzzle.key[1:]))


def test_the_built_in_lists():
    statutory = {name: len(each.words) for name, each in LISTS.items() if each.statutory}
    assert statutory == {"year-1": 45, "year-2": 64, "years-3-4": 109, "years-5-6": 104}
    assert [str(LISTS[name].label) for name in ("able-ible", "un-dis-mis", "ough")] == [
        "Words ending in -able, -ible",
        "Words beginning with un-, dis-, mis-",
        "Words with ough",
    ]
    assert all(word.endswith("tion") for word in LISTS["tion"].words)


@pytest.mark.parametrize("listed", spelling_lists("de"), ids=lambda each: each.name)
@pytest.mark.parametrize("folds", [True, False])
def test_every_rung_of_a_german_list_has_a_clue(listed, folds):
    plan = checked_plan(Rules(load_lexicon("de"), fold_diacritics=folds), listed.words)
    assert not plan.unknown and not plan.refused
    assert folds or not plan.dictated
    assert all(clue for puzzle in plan.puzzles for clue in puzzle.clues)


@pytest.mark.parametrize(
    ("start", "word"),
    [("apfel", "äpfel"), ("rechnen", "rechnung"), ("gesund", "gesundheit"), ("tonne", "sonne")],
)
def test_a_german_word_follows_its_root_or_rhyme(start, word):
    german = Rules(load_lexicon("de"), fold_diacritics=False)
    assert keys([word], german, steps=1) == [[start, word]]


@pytest.mark.parametrize("verb", ["bleiben", "denken", "fragen", "suchen", "trinken"])
def test_a_german_verb_leaves_more_than_its_ending_to_write(verb):
    ((start, _verb),) = keys([verb], Rules(load_lexicon("de"), fold_diacritics=False), steps=1)
    assert not start.startswith(verb.removesuffix("en"))


@pytest.mark.parametrize(
    ("root", "word"),
    [("music", "musician"), ("honest", "dishonest"), ("potato", "potatoes"), ("sign", "reign")],
)
def test_a_word_follows_its_root_or_pattern(root, word):
    assert keys([word], steps=1) == [[root, word]]


def test_easy_words_get_easy_company():
    words = LISTS["year-2"].words
    weeks = (keys(words[at : at + 10], seed=at) for at in range(0, len(words), 10))
    others = [word for week in weeks for key in week for word in key[1:] if word not in words]
    assert sum(BRITISH.level_of(word) == "early" for word in others) >= 0.7 * len(others), others


def test_related_words_share_a_ladder():
    assert len(keys(["bought", "fought", "thought"])) == 1


def test_a_word_and_one_made_from_it_get_a_ladder_each():
    assert len(keys(["appear", "disappear"])) == 2


@pytest.mark.parametrize("words", [["accident", "accidentally"], ["old", "cold", "gold"]])
def test_no_start_holds_a_word_that_another_ladder_asks_for(words):
    puzzles = spelling_ladders(BRITISH, words, seed=1).puzzles
    swapped = [another_spelling_ladder(BRITISH, each.key, words, seed=1) for each in puzzles]
    starts = [each.start for each in puzzles + swapped if each]
    assert starts and [start for start in starts if words[0] in start] == []


def test_other_words_are_dictated_as_typed():
    words = ["Caught", "February", "don't", "ice-cream", "I", "March", "freind", "yacht"]
    plan = checked_plan(BRITISH, words)
    assert (plan.used, plan.dictated, plan.unknown) == (["caught"], words[1:], ["freind"])


@pytest.mark.parametrize(
    ("lexicon", "words"), [("en", ["Caught", "Station"]), ("de", ["fliegen", "Wohnung"])]
)
def test_capitals_that_mark_no_name_keep_no_word_out(lexicon, words):
    assert checked_plan(Rules(load_lexicon(lexicon)), words).used == [w.lower() for w in words]


def test_only_blocked_words_are_refused():
    rules = Rules(BRITISH.lexicon, avoid=["station"])
    plan = checked_plan(rules, ["shit", "shit-hot", "station", "caught"])
    assert (plan.refused, plan.dictated) == (["shit", "shit-hot"], ["station"])


def test_repeats_blanks_and_numbers_are_passed_over():
    plan = spelling_ladders(BRITISH, ["1.", " caught ", "", "CAUGHT"])
    assert (plan.used, plan.dictated) == (["caught"], [])
    assert spelling_ladders(BRITISH, []).puzzles == []


def test_an_own_list_gives_the_other_words_and_a_word_without_a_clue_is_spoken():
    rules = Rules(lexicon_from_words(["isotope", "isotherm", "zebra"]), allowed=["isobar"])
    plan = checked_plan(rules, ["isobar", "zebra"])
    assert [(each.key, each.clues) for each in plan.puzzles] == [(["isotope", "isobar"], [""])]
    assert plan.dictated == ["zebra"]


def test_a_long_german_word_may_start_from_a_common_one():
    assert keys(["Freundschaft"], Rules(load_lexicon("de")))[0][0].endswith("schaft")


def test_a_clue_that_holds_an_avoided_word_is_not_used():
    assert "trains" in clue_for("station")
    rules = Rules(BRITISH.lexicon, avoid=["train"])
    assert checked_plan(rules, ["station"], steps=1).puzzles[0].clues == [""]


def test_a_ladder_is_repaired_around_its_spelling_words():
    key, words = ["dress", "address", "stress", "strength"], ["address", "strength"]
    rules = Rules(BRITISH.lexicon, avoid=["dress"])
    repaired = another_spelling_ladder(rules, key, words, seed=1)
    assert_keeps_its_rules(rules, words, repaired, 3)
    assert repaired.key[1::2] == words
    assert another_spelling_ladder(Rules(BRITISH.lexicon, avoid=["address"]), key, words) is None
    assert another_spelling_ladder(BRITISH, key, ["caught"]) is None


def test_the_seed_decides():
    first, again, other = (keys(LISTS["year-2"].words[:10], seed=seed) for seed in (1, 1, 2))
    assert first == again != other


@pytest.mark.parametrize(
    ("words", "steps", "code"),
    [
        ([f"word{number}" for number in range(201)], 3, "too_many_words"),
        (["a" * 41], 3, "bad_length"),
        (["cat"], 0, "bad_steps"),
    ],
)
def test_limits(words, steps, code):
    with pytest.raises(BadInput) as refusal:
        spelling_ladders(BRITISH, words, steps=steps)
    assert refusal.value.code == code
