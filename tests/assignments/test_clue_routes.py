from classroom.assignments.ladder_requests import between
from classroom.kinds import CARROLL, CLUE
from ladders import Rules, lexicon_from_words, load_lexicon
from ladders.generate.clues import clue_for

ENGLISH = Rules(load_lexicon("en"))


def test_seed_to_tree_has_all_its_clues():
    key = between(CLUE, ENGLISH, "seed", "tree").key
    assert (key[0], key[-1]) == ("seed", "tree")
    assert all(map(clue_for, key[1:]))


def test_a_clue_ladder_goes_round_words_that_have_no_clue():
    shortest = between(CARROLL, ENGLISH, "black", "white", prefer_everyday=False).key
    clued = between(CLUE, ENGLISH, "black", "white", prefer_everyday=False).key
    assert not all(map(clue_for, shortest[1:]))
    assert all(map(clue_for, clued[1:]))


def test_so_does_a_german_one():
    german = Rules(load_lexicon("de"))
    assert clue_for("gilt", "de") is None  # the shortest way is gift, gilt, galt, halt
    assert all(clue_for(word, "de") for word in between(CLUE, german, "gift", "halt").key[1:])


def test_on_her_own_list_the_solver_s_key_stands():
    words = ["gift", "gilt", "galt", "halt", "lift", "luft", "lust", "last", "hast"]
    own = Rules(lexicon_from_words(words, "de"))
    assert between(CLUE, own, "gift", "halt").key == ["gift", "gilt", "galt", "halt"]
