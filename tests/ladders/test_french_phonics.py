"""French graphemes, silent letters and sound chains."""

from itertools import pairwise
from random import Random

import pytest

from ladders import (
    Rules,
    chains,
    confusions,
    key_help,
    load_lexicon,
    mark,
    offered_tiles,
    solve,
    step,
)
from ladders.generate.chains import AIMS, PhonicsWalker, usual_moves
from ladders.generate.walker import ChainLink
from ladders.grades import grading, listed_words
from ladders.moves import silent_boxes, sound_alike
from ladders.phonics.boxes import spell
from ladders.phonics.french import FRENCH_PHONICS as FRENCH
from ladders.phonics.registry import ALL_PHONICS
from ladders.reading import spoken_choices
from tools.sounds_french import align

STAGES = {stage.name: stage.graphemes for stage in FRENCH.stages}
ALL = Rules(load_lexicon("fr"), graphemes=["all"])
CUTS = """
b.ou.ch.(e) ch.a.(t) b.a.t.eau b.a.n.a.n.(e) b.o.nn.(e) p.on.(t) t.em.(p).(s) (h).i.b.ou f.ill.(e)
v.i.ll.(e) p.a.ill.(e) s.o.l.e.il l.i.gn.(e) qu.a.t.r.(e) b.a.gu.(e) ch.ien l.oin j.ou.er m.e.r
p.i.e.(d) c.œu.r p.i.ge.on s.a.m.e.d.i l.e f.é.(e) b.u.s j.ou.(ent) d.en.(t) c.r.ay.on
"""


def at_stage(name):
    return Rules(load_lexicon("fr"), graphemes=STAGES[name], moves=usual_moves(STAGES[name], "fr"))


def written(word):
    """As a teacher writes it: b.ou.l.(e)"""
    silent = silent_boxes(ALL, word)
    return ".".join(f"({box})" if at in silent else box for at, box in enumerate(ALL.boxes(word)))


def may_dictate(before, after):
    walker = PhonicsWalker(ALL)
    return bool(walker.link(*(ChainLink(ALL.node(word), word) for word in (before, after))))


@pytest.mark.parametrize("cut", CUTS.split())
def test_words_are_cut_as_in_a_first_reader(cut):
    assert written("".join(filter(str.isalpha, cut))) == cut


def test_a_word_whose_letters_do_not_make_its_sounds_is_not_cut():
    assert align("clown", "klun") is None
    assert align("chat", "Sat") == (("ch", "ch"), ("a", "a"), ("t", "t"))
    assert align("chat", "Sa")[-1] == ("t", "mute")


def test_every_row_spells_its_word_and_every_example_shows_its_grapheme():
    assert all(spell(cut) == word for word, cut in FRENCH.decodable(FRENCH.graphemes).items())
    for name, word in FRENCH.examples.items():
        assert name in FRENCH.readings(word)[0].names


def test_the_data_keeps_up_with_the_word_lists():
    familiar = grading("fr").levels.keys()
    assert len(familiar - FRENCH.rows.keys()) < len(familiar) / 20
    assert listed_words("fr", "for_chains") <= FRENCH.rows.keys()


def test_no_two_languages_share_a_stage_s_name():
    names = [stage.name for phonics in ALL_PHONICS.values() for stage in phonics.stages]
    assert len(set(names)) == len(names)


def test_an_unknown_word_has_no_nasal_vowel_before_a_vowel():
    assert ALL.boxes("chanou") == ["ch", "a", "n", "ou"]
    assert ALL.boxes("chanpou") == ["ch", "an", "p", "ou"]


@pytest.mark.parametrize(
    ("before", "after", "move", "changed"),
    [
        ("boule", "bouche", "change", [2]),
        ("pain", "pont", "change", [1, 2]),
        ("roue", "rat", "change", [1, 2]),
        ("rat", "roi", "change", [1]),
        ("chat", "chaque", "add", [2, 3]),
        ("porte", "port", "drop", [3]),
        ("bille", "balle", None, None),
        ("bille", "boue", None, None),
        ("poisson", "poison", "change", [2]),
    ],
)
def test_a_step_goes_by_sound_and_points_at_new_silent_letters(before, after, move, changed):
    made = step(ALL, before, after)
    assert made.move == move
    assert move is None or made.changed == changed


def test_help_does_not_fill_in_a_silent_letter_that_is_new():
    assert key_help(ALL, ["roue", "rat"])[0].pattern == ["r", "", ""]
    assert key_help(ALL, ["chat", "rat"])[0].pattern == ["", "a", "t"]


@pytest.mark.parametrize("pair", ["vert verre", "vers vert", "brun brin", "mur mûr", "pot peau"])
def test_words_that_sound_alike_are_no_step(pair):
    assert mark(ALL, pair.split()).words[1].faults == ["no_change"]


def test_accents_count_and_untaught_silent_letters_are_above_the_level():
    assert mark(ALL, ["mare", "mere"]).words[1].faults[-1] == "not_a_word"
    verdict = mark(at_stage("ou-on-oi"), ["roi", "rat", "roue"])
    assert [word.faults for word in verdict.words] == [[], ["above_level"], []]


def test_the_solver_goes_by_sound():
    ladders = solve(at_stage("ou-on-oi"), "poule", "bouche").ladders
    assert ["poule", "boule", "bouche"] in map(list, ladders)


@pytest.mark.parametrize(
    ("before", "after", "is_fair"),
    [
        ("chat", "rat", True),
        ("sert", "vert", True),  # the t is there already, which rules out verre and vers
        ("roi", "rat", False),
        ("rat", "roi", False),
        ("roue", "rat", False),
        ("bas", "bar", False),
        ("pan", "pain", False),  # or pin
        ("fil", "fils", False),
    ],
)
def test_a_dictated_word_follows_from_its_sound_and_the_word_before(before, after, is_fair):
    assert may_dictate(before, after) == is_fair


@pytest.mark.parametrize("word", ["le", "des", "qui", "moi", "soit", "fut", "lava", "chats", "ira"])
def test_chains_leave_out_function_words_and_inflected_forms(word):
    assert not PhonicsWalker(ALL).admits(word)


def test_a_silent_letter_makes_no_blend():
    assert not FRENCH.holds_blend(FRENCH.readings("temps")[0].names)
    assert not FRENCH.holds_blend(FRENCH.readings("lune")[0].names)
    assert FRENCH.holds_blend(FRENCH.readings("porte")[0].names)


def test_a_typed_step_onto_a_new_silent_letter_offers_no_other():
    for seed in range(20):
        tiles = offered_tiles(ALL, "roue", "rat", seed=seed)
        assert set(tiles) & set("esdxph") == set() and set("rat") <= set(tiles)


def test_confusions_are_of_sounds():
    assert confusions(ALL, "bouche", "bouge") == [("ch", "g")]
    assert confusions(ALL, "mouton", "monton") == [("ou", "on")]
    assert confusions(ALL, "rat", "ras") == []


def test_spoken_choices_all_sound_different():
    for before, word in [("mer", "mur"), ("boule", "bouche"), ("vert", "sert")]:
        choices = spoken_choices(ALL, before, word, seed=1)
        assert len(choices) == 3 and word in choices
        assert len({FRENCH.readings(each)[0].spoken for each in (before, *choices)}) == 4


@pytest.mark.parametrize("aim", AIMS)
def test_an_aim_passes_over_silent_letters(aim):
    keys = [chain.key for chain in chains(ALL, 4, 2, count=10, seed=1, aim=aim)]
    assert any(silent_boxes(ALL, key[0]) for key in keys)
    for before, after in (pair for key in keys for pair in pairwise(key)):
        old, new = (FRENCH.readings(word)[0].spoken for word in (before, after))
        if aim == "vowel":
            assert FRENCH.is_vowel(ALL.boxes(after)[step(ALL, before, after).place])
        else:
            at = 0 if aim == "first" else -1
            assert old[at] != new[at]


@pytest.mark.parametrize("focus", ["ou", "ch", "t=mute", "oi"])
def test_most_words_hold_the_focus(focus):
    for chain in chains(at_stage("au-eau-eu"), 3, 3, count=2, seed=1, focus=[focus]):
        assert sum(focus in FRENCH.readings(word)[0].names for word in chain.key) >= 3


@pytest.mark.parametrize("stage", STAGES)
def test_every_chain_passes_its_own_rules(stage):
    random, rules = Random(stage), at_stage(stage)
    for chain in chains(rules, 4, random.randint(3, 5), count=12, seed=random.randrange(10**6)):
        assert mark(rules, chain.key).valid
        for before, after in pairwise(chain.key):
            assert not sound_alike(rules, before, after) and not rules.is_sensitive(after)
            old, new = (FRENCH.readings(word)[0] for word in (before, after))
            assert old.silent_letters == new.silent_letters
            assert len(step(rules, before, after).changed) <= 1
            assert set(new.boxes) <= set(offered_tiles(rules, before, after, seed=1))


def dictated_words():
    return listed_words("fr", "for_chains") - listed_words("fr", "not_for_chains")


def test_no_chain_word_is_beyond_a_child_of_nine():
    assert dictated_words() & listed_words("fr", "advanced") == set()


def test_no_two_chain_words_differ_only_by_the_silent_e_after_an_accent():
    words = dictated_words()
    assert {word for word in words if word.endswith("é") and word + "e" in words} == set()
