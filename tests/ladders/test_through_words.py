import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ladders import MOVES, BadInput, Rules, lexicon_from_words, load_lexicon, mark, risky_rungs
from ladders.generate.through_words import ladders_through
from ladders.phonics.english import STAGES

ENGLISH = load_lexicon("en")
SOME_WORDS = {
    "en": "rain train paint light night could would friend said cat cot ship chip tact vat damn",
    "de": "haus maus schön schon straße wald hand sand bär maße",
    "fr": "chat cher école main pain côte sûr lune",
}


@settings(derandomize=True, max_examples=50, deadline=None)
@given(
    data=st.data(),
    name=st.sampled_from(["en", "en", "de", "fr"]),
    level=st.sampled_from(["early", "everyday", "all"]),
    moves=st.sampled_from([(), (), ("drop",), MOVES]),
    folded=st.booleans(),
    steps=st.integers(1, 5),
    seed=st.integers(0, 99),
)
def test_every_word_is_on_a_right_ladder_or_has_a_reason(
    data, name, level, moves, folded, steps, seed
):
    rules = Rules(load_lexicon(name), level, ["pain"], fold_diacritics=folded, moves=moves)
    words = data.draw(st.lists(st.sampled_from(SOME_WORDS[name].split()), min_size=1))
    plan = ladders_through(rules, words, steps=steps, seed=seed)
    listed = set(map(rules.identity, words))
    on_ladders = {rules.identity(word) for puzzle in plan.puzzles for word in puzzle.key}
    assert set(map(rules.identity, plan.used)) == listed & on_ladders
    assert {rules.identity(unused.word) for unused in plan.unused} == listed - on_ladders
    for puzzle in plan.puzzles:
        assert mark(rules, puzzle.key, start=puzzle.start, end=puzzle.end, par=puzzle.par).valid
        assert min(2, steps) <= puzzle.par == len(puzzle.key) - 1 <= steps
        assert risky_rungs(rules, puzzle.key) == []
        rungs = [word for word in puzzle.key if rules.identity(word) not in listed]
        assert {rules.level_of(word) for word in rungs} <= {"early", "everyday"}


def test_one_ladder_takes_in_as_many_words_as_it_can():
    plan = ladders_through(Rules(ENGLISH), [" Cold", "word", "WARM", "cold", ""], seed=1)
    assert plan.used == ["cold", "word", "warm"]
    assert [(each.start, each.key[2], each.end) for each in plan.puzzles] == [tuple(plan.used)]


def test_a_word_at_the_centre_of_a_small_group_is_passed_through():
    rules = Rules(lexicon_from_words(["also", "alto", "auto"]))
    assert [each.key for each in ladders_through(rules, ["alto"]).puzzles] == [
        ["also", "alto", "auto"]
    ]


@pytest.mark.parametrize(
    ("word", "options", "reason"),
    [
        ("don't", {}, "not a word of 2 to 15 letters"),
        ("recieve", {}, "Check its spelling"),
        ("shit", {}, "This word is not used in ladders"),
        ("cat", {"avoid": ["cat"]}, "avoid-list"),
        ("was", {"graphemes": STAGES[3].graphemes}, "cannot be sounded out"),
        ("sugar", {}, "No familiar word is one step away"),
    ],
)
def test_the_teacher_is_told_why_a_word_cannot_be_used(word, options, reason):
    plan = ladders_through(Rules(ENGLISH, **options), [word])
    assert (plan.puzzles, plan.used, plan.unused[0].word) == ([], [], word)
    assert reason in str(plan.unused[0].message)


def test_a_lone_pair_is_too_short_for_a_ladder():
    plan = ladders_through(Rules(lexicon_from_words(["cat", "hat"])), ["cat"])
    assert "too few" in str(plan.unused[0].message)


def test_a_word_that_the_class_allows_starts_a_ladder_although_unknown():
    rules = Rules(ENGLISH, allowed=["zat"])
    (puzzle,) = ladders_through(rules, ["zat"], seed=1).puzzles
    assert puzzle.start == "zat"
    assert mark(rules, puzzle.key, par=puzzle.par).valid


def test_a_seed_repeats_its_plan():
    first, again, other = (
        ladders_through(Rules(ENGLISH), ["cat", "rain", "lake"], seed=seed) for seed in (1, 1, 2)
    )
    assert first == again != other


def test_a_list_of_more_than_100_words_is_refused():
    with pytest.raises(BadInput, match="at most 100"):
        ladders_through(Rules(ENGLISH), ["cat"] * 101)
