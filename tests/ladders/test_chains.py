from dataclasses import replace
from itertools import pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ladders import (
    MOVES,
    BadInput,
    NoPuzzle,
    Rules,
    lexicon_from_words,
    load_lexicon,
    mark,
    risky_rungs,
    step,
)
from ladders.generate.chains import AIMS, chains, usual_moves
from ladders.nonsense import is_nonsense, with_nonsense
from ladders.phonics.english import ENGLISH_PHONICS, GRAPHEMES, STAGES
from tests.ladders.phonics import changes_one_sound

STAGE = {stage.name: stage.graphemes for stage in STAGES}


def english(graphemes=GRAPHEMES, **options):
    return Rules(load_lexicon("en"), graphemes=graphemes, **options)


def only(*words):
    return Rules(lexicon_from_words(words), graphemes=GRAPHEMES)


@settings(derandomize=True, max_examples=30, deadline=None)
@given(
    name=st.sampled_from(["en", "en-GB"]),
    stage=st.sampled_from(STAGES),
    level=st.sampled_from(["early", "all"]),
    moves=st.sampled_from([(), (), ("add",), MOVES]),
    aim=st.sampled_from([None, *AIMS]),
    length=st.integers(2, 5),
    steps=st.integers(1, 8),
    seed=st.integers(0, 999),
)
def test_every_chain_passes_its_own_rules_or_the_nearest_request_does(
    name, stage, level, moves, aim, length, steps, seed
):
    rules = Rules(
        load_lexicon(name),
        level,
        ["pin"],
        allow_blocked=True,
        moves=moves,
        graphemes=stage.graphemes,
    )
    count = 3
    try:
        made = chains(rules, length, steps, count=count, seed=seed, aim=aim)
    except NoPuzzle as refusal:
        length, steps, count = vars(refusal.nearest).values()
        made = chains(rules, length, steps, count=count, seed=seed, aim=aim)
    assert len({frozenset((chain.start, chain.end)) for chain in made}) == count
    plain = Rules(rules.lexicon)
    for chain in made:
        verdict = mark(rules, chain.key, start=chain.start, end=chain.end, par=chain.par)
        assert verdict.valid
        assert (verdict.steps, chain.par, len(rules.boxes(chain.start))) == (steps, steps, length)
        assert risky_rungs(rules, chain.key) == []
        for word in chain.key:
            assert any(
                set(way.names) <= set(stage.graphemes)
                for way in ENGLISH_PHONICS.readings(word, name)
            )
            assert plain.level_of(word) in ("early", "early" if level == "early" else "everyday")
            assert not plain.is_blocked(word)
            assert not plain.is_sensitive(word)
        for before, after in pairwise(chain.key):
            if step(rules, before, after).move == "change":
                assert changes_one_sound(before, after, name)


@pytest.mark.parametrize("aim", AIMS)
def test_every_step_changes_the_sound_aimed_at(aim):
    rules = english()
    for chain in chains(rules, 3, 3, count=10, seed=1, aim=aim):
        for before, after in pairwise(chain.key):
            (place,) = step(rules, before, after).changed
            if aim == "vowel":
                assert ENGLISH_PHONICS.is_vowel(ENGLISH_PHONICS.segment(before)[place])
                assert ENGLISH_PHONICS.is_vowel(ENGLISH_PHONICS.segment(after)[place])
            else:
                assert place == {"first": 0, "last": 2}[aim]


def test_one_box_holds_one_grapheme():
    (chain,) = chains(only("rush", "rash", "rang", "ring"), 3, 3, seed=1)
    assert chain.key in (["rush", "rash", "rang", "ring"], ["ring", "rang", "rash", "rush"])


@pytest.mark.parametrize("words", [("see", "sea"), ("book", "boot"), ("cats", "cabs")])
def test_a_step_that_changes_no_sound_or_two_is_never_made(words):
    with pytest.raises(NoPuzzle) as refusal:
        chains(only(*words), len(ENGLISH_PHONICS.segment(words[0])), 1)
    assert refusal.value.nearest is None


def test_a_word_is_not_dictated_where_its_homophone_would_fit():
    made = chains(only("met", "meet", "meat"), 3, 1, count=2, seed=1)
    assert sorted(chain.key for chain in made) == [["meat", "met"], ["meet", "met"]]


def test_a_follow_up_practises_the_confused_graphemes():
    rules = english()
    for chain in chains(rules, 3, 5, count=10, seed=2, practise=["b", "d"]):
        (place,) = step(rules, *chain.key[:2]).changed
        assert {ENGLISH_PHONICS.segment(word)[place] for word in chain.key[:2]} & {"b", "d"}


def test_a_grapheme_taught_far_ahead_of_its_stage_does_not_take_over():
    rules = english((*STAGE["digraphs"], "a=aw"))
    words = [word for seed in range(5) for word in chains(rules, 3, 6, seed=seed)[0].key]
    assert sum(word.endswith("all") for word in words) < len(words) / 4


def test_a_follow_up_holds_both_of_the_confused_graphemes():
    rules = english()
    for chain in chains(rules, 3, 5, count=3, seed=1, practise=["a", "igh"]):
        assert {"a", "igh"} <= {box for word in chain.key for box in rules.boxes(word)}


def test_chains_of_a_stage_use_what_it_has_just_taught():
    newest = set(STAGE["digraphs"]) - set(STAGE["alphabet"])
    made = chains(english(STAGE["digraphs"]), 3, 6, count=10, seed=3)
    holding = [
        sum(bool(newest & set(ENGLISH_PHONICS.segment(word))) for word in chain.key)
        for chain in made
    ]
    assert min(holding) >= 1
    assert sum(holding) >= 10 * 7 / 2


def usual(stage, name="en"):
    return Rules(load_lexicon(name), graphemes=STAGE[stage], moves=usual_moves(STAGE[stage]))


def test_chains_add_and_drop_a_sound_once_blends_are_taught():
    for stage, moves in [("short-vowels", {"change"}), ("alphabet", {"change", "add", "drop"})]:
        rules = usual(stage)
        keys = [chain.key for chain in chains(rules, 3, 7, count=5, seed=1)]
        assert {step(rules, *pair).move for key in keys for pair in pairwise(key)} == moves


@pytest.mark.parametrize("words", [("play", "plate"), ("up", "cup"), ("sunk", "sulk")])
def test_a_chain_may_respell_what_the_new_sound_forces(words):
    rules = replace(only(*words), moves=["add", "drop"])
    assert chains(rules, len(ENGLISH_PHONICS.segment(words[0])), 1)[0].key == list(words)


@pytest.mark.parametrize(
    "words", [("lit", "linked"), ("shocks", "ox"), ("swing", "sowing"), ("tanned", "tank")]
)
def test_a_chain_respells_nothing_else(words):
    with pytest.raises(NoPuzzle) as refusal:
        chains(
            replace(only(*words), moves=["add", "drop"]), len(ENGLISH_PHONICS.segment(words[0])), 1
        )
    assert refusal.value.nearest is None


@pytest.mark.parametrize("name", ["en", "en-GB"])
@pytest.mark.parametrize(
    ("stage", "focus"),
    [("digraphs", "sh"), ("split-digraphs", "a-e"), ("r-vowels", "ar"), ("soft-c-g", "c=s")],
)
def test_most_words_hold_todays_grapheme_and_no_step_comes_twice(stage, focus, name):
    made = chains(usual(stage, name), 3, 6, count=3, seed=1, focus=[focus])
    for chain in made:
        holding = [
            any(focus in way.names for way in ENGLISH_PHONICS.readings(word, name))
            for word in chain.key
        ]
        assert sum(holding) >= 0.6 * len(chain.key)
    steps = [frozenset(pair) for chain in made for pair in pairwise(chain.key)]
    assert len(set(steps)) == len(steps)


@pytest.mark.parametrize("sound", ["ow", "oa"])
def test_todays_grapheme_can_be_one_of_its_two_sounds(sound):
    for chain in chains(usual("vowel-teams"), 3, 4, count=3, seed=1, focus=[f"ow={sound}"]):
        assert (
            sum(f"ow={sound}" in ENGLISH_PHONICS.readings(word)[0].pairs for word in chain.key) >= 3
        )


def test_further_chains_go_round_excluded_steps():
    rules = usual("short-vowels")
    taken = [pair for chain in chains(rules, 3, 7, count=3, seed=1) for pair in pairwise(chain.key)]
    for chain in chains(rules, 3, 7, count=3, seed=1, exclude=taken):
        assert set(map(frozenset, pairwise(chain.key))).isdisjoint(map(frozenset, taken))


def test_beginners_get_words_that_they_know():
    rules = usual("alphabet")
    words = {word for chain in chains(rules, 3, 7, count=10, seed=1) for word in chain.key}
    assert {rules.level_of(word) for word in words} == {"early"}


def test_nonsense_is_mixed_in_only_on_request_and_marks_as_right():
    rules = usual("digraphs")
    for chain in chains(rules, 3, 7, count=5, seed=1):
        assert not any(is_nonsense(rules, word) for word in chain.key)
    for chain in chains(rules, 3, 7, count=5, seed=1, nonsense=True):
        assert 1 <= sum(is_nonsense(rules, word) for word in chain.key) <= 4
        assert not mark(rules, chain.key).valid
        assert mark(with_nonsense(rules, chain.key), chain.key, par=7).valid


def test_a_seed_repeats_its_chains_and_excluded_pairs_stay_out():
    first = chains(english(), 3, 4, count=5, seed=7)
    assert first == chains(english(), 3, 4, count=5, seed=7)
    assert first != chains(english(), 3, 4, count=5, seed=8)
    assert chains(only("pen", "ten"), 3, 1)
    with pytest.raises(NoPuzzle):
        chains(only("pen", "ten"), 3, 1, exclude=[("TEN", "pen")])


def test_a_refusal_offers_the_longest_chain_or_the_most_chains():
    rules = only("pen", "ten", "tan")
    for asked, nearest in [((3, 9, 1), (3, 2, 1)), ((3, 1, 5), (3, 1, 2)), ((5, 2, 1), (3, 2, 1))]:
        with pytest.raises(NoPuzzle) as refusal:
            chains(rules, *asked[:2], count=asked[2])
        assert tuple(vars(refusal.value.nearest).values()) == nearest


@pytest.mark.parametrize(
    ("change", "code"),
    [
        ({"rules": Rules(load_lexicon("en"))}, "no_graphemes"),
        ({"rules": Rules(load_lexicon("de"), graphemes=["a"]), "nonsense": True}, "no_nonsense"),
        ({"length": 1}, "bad_length"),
        ({"steps": 21}, "bad_steps"),
        ({"count": 501}, "bad_count"),
        ({"aim": "middle"}, "unknown_aim"),
        ({"practise": ["xyz"]}, "unknown_grapheme"),
        ({"practise": ["sh"]}, "untaught_grapheme"),
        ({"focus": ["sh"]}, "untaught_grapheme"),
    ],
)
def test_a_bad_request_names_its_cause(change, code):
    with pytest.raises(BadInput) as refusal:
        chains(**{"rules": english(STAGE["satpin"]), "length": 3, "steps": 3, **change})
    assert refusal.value.code == code
