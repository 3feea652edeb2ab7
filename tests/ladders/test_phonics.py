from itertools import pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ladders import Rules, lexicon_from_words, load_lexicon, neighbours
from ladders.phonics.boxes import spell
from ladders.phonics.english import ENGLISH_PHONICS, GRAPHEMES, STAGES
from tools.sounds import align, lines

RELEASED = next(stage.graphemes for stage in STAGES if stage.name == "more-spellings")


@pytest.mark.parametrize(
    "cut",
    [
        "sh i p", "d u ck", "b e ll", "m i ss", "o ff", "f o x", "qu i z", "s i ng", "p i nk",
        "d o g s", "th i s", "th i n", "b oo k", "m oo n", "c ow", "s n ow", "c ar", "b ir d",
        "ch air", "m a-e k", "m a-e k s", "c u-e b", "n igh t", "c a tch", "h a ve", "r a bb i t",
    ],
)  # fmt: skip
def test_a_regular_word_is_cut_into_its_graphemes(cut):
    assert ENGLISH_PHONICS.segment(spell(cut.split())) == tuple(cut.split())


@pytest.mark.parametrize(
    ("words", "stage"),
    [
        ("jumped played landed foxes", "endings"),
        ("he go my happy find old wild", "long-vowels"),
        ("rice cage city gem dance large", "soft-c-g"),
        ("ball was put pull come son head school to", "other-sounds"),
        ("caught deer word eight", "other-vowels"),
        ("camel pedal about", "weak-vowels"),
        ("gone listen", "silent-letters"),
        ("station picture", "suffixes"),
        ("said of friend", "rare-spellings"),
    ],
)
def test_a_word_is_decodable_from_the_stage_that_teaches_its_sounds(words, stage):
    at = [each.name for each in STAGES].index(stage)
    assert set(words.split()) <= set(ENGLISH_PHONICS.decodable(STAGES[at].graphemes))
    assert set(words.split()).isdisjoint(ENGLISH_PHONICS.decodable(STAGES[at - 1].graphemes))


@pytest.mark.parametrize("word", ["read", "wind", "live", "bow", "tears"])
def test_a_voice_could_say_some_words_in_two_ways(word):
    assert ENGLISH_PHONICS.segment(word)
    assert not ENGLISH_PHONICS.has_one_reading(word)


@pytest.mark.parametrize("word", ["bath", "grass", "fast", "plants"])
def test_a_long_a_in_britain_waits_until_it_is_taught(word):
    assert word in ENGLISH_PHONICS.decodable(RELEASED, "en")
    assert word not in ENGLISH_PHONICS.decodable(RELEASED, "en-GB")
    assert word in ENGLISH_PHONICS.decodable([*RELEASED, "a=ar"], "en-GB")


def test_britain_says_a_y_in_tune():
    assert (
        ENGLISH_PHONICS.sounds("tune", "en")[1],
        ENGLISH_PHONICS.sounds("tune", "en-GB")[1],
    ) == ("oo", "yoo")


def test_a_short_a_that_britain_shares_stays():
    assert all(
        ENGLISH_PHONICS.segment(word, "en-GB") for word in ["hand", "mass", "ant", "moon", "cube"]
    )


def test_sounds_follow_speech_not_spelling():
    assert ENGLISH_PHONICS.sounds("see") == ENGLISH_PHONICS.sounds("sea")
    assert ENGLISH_PHONICS.sounds("tail") == ENGLISH_PHONICS.sounds("tale")
    assert ENGLISH_PHONICS.sounds("book")[1] != ENGLISH_PHONICS.sounds("boot")[1]
    assert (ENGLISH_PHONICS.sounds("cats")[-1], ENGLISH_PHONICS.sounds("dogs")[-1]) == ("s", "z")


def test_every_shipped_word_is_spelt_by_graphemes_that_make_their_taught_sounds():
    rows = ENGLISH_PHONICS.sounds_file.read_text(encoding="utf-8").splitlines()
    words = [row.split("\t")[0] for row in rows if not row.startswith("#")]
    assert len(words) > 8000
    for word in words:
        known = ENGLISH_PHONICS.readings(word, "en") + ENGLISH_PHONICS.readings(word, "en-GB")
        assert known
        for reading in known:
            assert spell(reading.boxes) == word
            for name, sound in zip(reading.names, reading.sounds, strict=True):
                assert sound in ENGLISH_PHONICS.taught_sounds[name]


def test_each_stage_adds_graphemes_and_words():
    assert STAGES[0].graphemes == tuple("satpin")
    assert len(set(GRAPHEMES)) == len(GRAPHEMES)
    rules = Rules(load_lexicon("en"))
    words = [
        {
            word
            for word in ENGLISH_PHONICS.decodable(stage.graphemes)
            if rules.level_of(word) == "early"
        }
        for stage in STAGES
    ]
    assert all(earlier < later for earlier, later in pairwise(words))


def test_decodable_needs_the_digraph_itself_not_its_letters():
    assert "ship" not in ENGLISH_PHONICS.decodable(["s", "h", "i", "p"])
    assert ENGLISH_PHONICS.decodable(["sh", "i", "p"])["ship"] == ("sh", "i", "p")


def test_words_by_graphemes_keep_to_the_level_and_the_lexicon():
    taught = STAGES[2].graphemes
    assert "tact" in neighbours(Rules(load_lexicon("en"), graphemes=taught), "fact")
    assert "tact" not in neighbours(Rules(load_lexicon("en"), "early", graphemes=taught), "fact")
    own = Rules(lexicon_from_words(["cat", "was"]), graphemes=taught)
    assert list(filter(own.grapheme_index().decodes, ["cat", "was", "hat"])) == ["cat"]


def test_one_lexicon_decodes_by_each_games_own_rule_on_accents():
    lexicon = lexicon_from_words(["cat", "mât"])
    folded = Rules(lexicon, graphemes=GRAPHEMES)
    kept = Rules(lexicon, graphemes=GRAPHEMES, fold_diacritics=False)
    assert folded.grapheme_index().decodes("mat")
    assert not kept.grapheme_index().decodes("mat")


def test_a_made_up_word_is_boxed_by_the_taught_graphemes():
    assert ENGLISH_PHONICS.boxes("shupz", ["sh", "u", "p"]) == ["sh", "u", "p", "z"]
    assert ENGLISH_PHONICS.boxes("shupz", ["u", "p"]) == ["s", "h", "u", "p", "z"]
    assert ENGLISH_PHONICS.boxes("zape", GRAPHEMES) == ["z", "a-e", "p"]
    assert ENGLISH_PHONICS.boxes("vep", GRAPHEMES) == ["v", "e", "p"]


@settings(derandomize=True, max_examples=300, deadline=None)
@given(st.text("aeioushtcgkrlé", max_size=9), st.sampled_from(STAGES))
def test_boxing_any_word_loses_no_letter(word, stage):
    assert spell(ENGLISH_PHONICS.boxes(word, stage.graphemes)) == word


def test_vowels_include_teams_and_split_digraphs():
    assert all(map(ENGLISH_PHONICS.is_vowel, ["a", "igh", "a-e", "ar"]))
    assert not any(map(ENGLISH_PHONICS.is_vowel, ["y", "qu", "ve", "sh"]))


def test_the_build_checks_letters_against_the_usual_pronunciation():
    assert align("was", ["W AA1 Z"]) == (("w", "w"), ("a", "o"), ("s", "z"))
    assert align("colonel", ["K ER1 N AH0 L"]) is None
    assert align("has", ["HH AE1 Z"]) == (("h", "h"), ("a", "a"), ("s", "z"))
    dictionary = {"tune": ["T UW1 N"], "cat": ["K AE1 T"], "bow": ["B AW1"]}
    assert list(lines({*dictionary, "zzz"}, dictionary)) == [
        "bow\tb ow\n",
        "cat\tc a t\n",
        "tune\tus:t u-e=oo n\tgb:t u-e n\n",
    ]
