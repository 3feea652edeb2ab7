from dataclasses import replace
from itertools import pairwise

import pytest

from ladders import Rules, load_lexicon, mark, par
from ladders.generate.chains import PhonicsWalker, chains
from ladders.generate.clues import ClueWalker, avoided_in, clue_for, clue_ladders
from ladders.generate.variations import keys_containing, repair_key, shortest_chain
from ladders.generate.walker import PlainWalker
from ladders.moves import step
from ladders.phonics.english import STAGES
from tests.ladders.phonics import changes_one_sound

ENGLISH = Rules(load_lexicon("en"))
VOWEL_TEAMS = replace(ENGLISH, graphemes=STAGES[6].graphemes)


def repair(rules, key, avoid, *, keep=(), walker=PlainWalker, **walking):
    rules = replace(rules, avoid=[avoid])
    return repair_key(rules, walker(rules, **walking), key, keep=keep)


@pytest.mark.parametrize("aim", [None, "first"])
def test_a_repaired_chain_keeps_its_length_and_rules(aim):
    for chain in chains(VOWEL_TEAMS, 3, 8, count=3, seed=1, aim=aim):
        key = repair(VOWEL_TEAMS, chain.key, chain.key[4], walker=PhonicsWalker, aim=aim)
        assert (len(key), chain.key[4] in key) == (9, False)
        assert mark(VOWEL_TEAMS, key, par=8).valid
        assert all(changes_one_sound(*pair) for pair in pairwise(key))
        assert not aim or len({tuple(VOWEL_TEAMS.boxes(word)[1:]) for word in key}) == 1


def test_a_repaired_clue_ladder_has_a_clue_for_every_word():
    for ladder in clue_ladders(ENGLISH, 3, 6, count=3, seed=1):
        key = repair(ENGLISH, ladder.key, ladder.key[3], walker=ClueWalker)
        assert (len(key), ladder.key[3] in key) == (7, False)
        assert all(map(clue_for, key[1:]))


@pytest.mark.parametrize("avoid", ["cat", "hat", "pit"])
def test_one_word_is_replaced_where_one_will_do(avoid):
    old = ["cat", "hat", "pat", "pit"]
    key = repair(ENGLISH, old, avoid)
    assert [word for word, new in zip(old, key, strict=True) if word != new] == [avoid]


def test_a_word_to_keep_outlasts_even_the_ends():
    old = ["cold", "cord", "card", "ward", "warm"]
    assert "cord" in repair(ENGLISH, old, "card", keep=["cord"])
    assert "card" in repair(ENGLISH, old, "cord", keep=["card"])


def test_a_repair_that_the_words_do_not_allow_is_none():
    rules = replace(ENGLISH, graphemes=["s", "a", "t"])
    assert repair(rules, ["sat", "sit", "pit", "pat", "pan"], "pit", walker=PhonicsWalker) is None


@pytest.mark.parametrize("ends", [("cow", "low"), ("foot", "boot")])
def test_a_chain_goes_round_a_step_that_changes_two_sounds(ends):
    assert step(VOWEL_TEAMS, *ends).move is None
    key = shortest_chain(VOWEL_TEAMS, *ends)
    assert (key[0], key[-1]) == ends
    assert all(changes_one_sound(*pair) for pair in pairwise(key))


def test_ladders_that_hold_a_word_differ_and_have_no_short_cut():
    old = ["boat", "beat", "bear", "dear", "deer"]
    keys = keys_containing(PlainWalker(ENGLISH), old, ["boat"], count=20, set_words=False, seed=1)
    assert len({frozenset((key[0], key[-1])) for key in [old, *keys]}) == 21
    assert all("boat" in (key[0], key[-1]) and mark(ENGLISH, key).valid for key in keys)
    assert {par(replace(ENGLISH, level="everyday"), key[0], key[-1]) for key in keys} == {4}


def test_an_avoided_word_is_found_in_a_clue_with_its_s_or_its_accent():
    assert avoided_in(replace(ENGLISH, avoid=["dog"]), "Dogs and a dog's dogma") == ["dogs", "dog"]
    french = Rules(load_lexicon("fr"), avoid=["mûr"], fold_diacritics=False)
    assert avoided_in(french, "Un fruit mûr sur le mur") == ["mûr"]


def test_a_chain_does_not_respell_the_sounds_that_stay():
    rules = replace(ENGLISH, graphemes=STAGES[9].graphemes)
    assert step(rules, "now", "know").changed == [0, 1]
    assert ("now", "know") not in pairwise(shortest_chain(rules, "cow", "low"))
