import pytest

from ladders import Rules, confusions, load_lexicon, offered_tiles
from ladders.phonics.english import GRAPHEMES, STAGES

DIGRAPHS = next(stage.graphemes for stage in STAGES if stage.name == "digraphs")


def english(graphemes=GRAPHEMES):
    return Rules(load_lexicon("en"), graphemes=graphemes)


def test_tiles_build_the_word_and_offer_taught_distractors():
    rules = english(DIGRAPHS)
    offered = offered_tiles(rules, "bad", "dad", seed=1)
    assert offered == offered_tiles(rules, "bad", "dad", seed=1)
    assert len(offered) == 7
    assert offered.count("d") == 2
    assert {"a", "b"} <= set(offered) <= set(rules.graphemes)


def test_tiles_neither_spell_a_blocked_word_nor_offer_two_spellings_of_a_sound():
    for seed in range(30):
        assert not {"f", "c", "k", "i"} & set(offered_tiles(english(), "luck", "duck", seed=seed))
        assert "sh" not in offered_tiles(english(), "sip", "sit", seed=seed)


@pytest.mark.parametrize(
    ("expected", "typed", "pairs"),
    [
        ("ship", "chip", [("sh", "ch")]),
        ("hope", "HOP", [("o-e", "o")]),
        ("bed", "deb", [("b", "d"), ("d", "b")]),
        ("chips", "shi", [("ch", "sh")]),
        ("stop", "top", []),
        ("cat", "dog", []),
        ("cat", "c4t", []),
        ("cat", "cat", []),
        ("cat", "", []),
    ],
)
def test_confusions_pair_the_wanted_grapheme_with_the_given_one(expected, typed, pairs):
    assert confusions(english(), expected, typed) == pairs
