"""What marking ignores (accents, œ against oe) is still spelt rightly for the reader."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from classroom.display.board import waiting
from classroom.display.tiles import tiles_of
from ladders import (
    BadInput,
    Rules,
    check_word,
    explain,
    key_help,
    lexicon_from_words,
    load_lexicon,
    mark,
    normalize,
    solve,
)
from ladders.rules import SAME_LETTER
from tests.factories import climb, make_assignment

FRENCH, GERMAN = Rules(load_lexicon("fr")), Rules(load_lexicon("de"))
KEPT = Rules(load_lexicon("fr"), fold_diacritics=False)


def drawn(word, before, rules):
    """Gold tiles in brackets, and a + after one that is two boxes wide."""
    return " ".join(
        ("[{}]" if tile["changed"] else "{}").format(tile["text"]) + "+" * tile.get("wide", 0)
        for tile in tiles_of(word, before, rules)
    )


@pytest.mark.parametrize(
    ("rules", "before", "word", "tiles"),
    [
        (FRENCH, "murs", "sûrs", "[s] û r s"),
        (GERMAN, "tor", "Tür", "T [ü] r"),
        (GERMAN, "tor", "tur", "t [u] r"),
        (GERMAN, "nuss", "fuß", "[F] u ß+"),
        (GERMAN, "mast", "maß", "M a [ß]+"),
        (FRENCH, "sœur", "cœur", "[c] œ+ u r"),
        (KEPT, "sœur", "cœur", "[c] œ u r"),
        (KEPT, "sœur", "coeur", "[c] oe u r"),
    ],
)
def test_tiles_show_the_spelling_they_are_given(rules, before, word, tiles):
    assert drawn(word, before, rules) == tiles


@settings(derandomize=True, deadline=None, max_examples=200)
@given(st.text("coeurœæßéİ\u0301\u0328 ", max_size=6), st.sampled_from([FRENCH, KEPT]))
def test_any_text_has_a_spelt_box_for_each_marked_box(text, rules):
    spelt = rules.spelt_boxes("c" + text)
    assert len(spelt) == len(rules.boxes("c" + text))
    assert "".join(spelt).replace(SAME_LETTER, "") == normalize("c" + text)


@pytest.mark.parametrize(
    ("rules", "key", "filled"),
    [
        (FRENCH, ["murs", "sûrs"], "_ûrs"),
        (FRENCH, ["sœur", "cœur"], "_œur"),
        (GERMAN, ["nuss", "fuß"], "_uß"),
        (GERMAN, ["mast", "maß"], "Ma__"),
    ],
)
def test_filled_in_help_is_spelt_rightly(rules, key, filled):
    tiles = waiting(4, key_help(rules, key)[0], fill=True)["tiles"]
    assert "".join(tile["text"] or "_" for tile in tiles) == filled


def test_a_verdict_names_the_letters_as_they_are_spelt():
    said = explain(GERMAN, "tal", "tur", "many_changes")
    assert str(said) == "You changed 2 letters: ü, r. Change just one."


def test_of_several_spellings_the_one_that_was_meant_is_shown():
    assert (FRENCH.spelling("surs"), GERMAN.spelling("kusse")) == ("sûrs", "küsse")
    assert FRENCH.spelling("cote") == "cote"
    assert FRENCH.spelling("cote", meant=["côté"]) == "côté"
    assert FRENCH.spelling("côte", meant=["côté"]) == "côte"
    assert check_word(FRENCH, ["note"], "cote", end="côté").word == "côté"
    assert mark(FRENCH, ["note", "cote"], end="côte").words[1].word == "côte"


def test_with_accents_kept_oe_and_ae_stand_for_the_ligatures():
    verdict = mark(KEPT, ["coeur", "SOEUR"])
    assert (verdict.marks, [each.word for each in verdict.words]) == (8, ["cœur", "sœur"])
    assert solve(KEPT, "coeur", "soeur").ladders == [["cœur", "sœur"]]
    assert check_word(KEPT, ["cœur"], "soeur", expected="sœur").faults == []
    assert KEPT.spelling("caecum") == "cæcum"


@pytest.mark.parametrize(
    ("name", "word"), [("fr", "moelle"), ("fr", "coexister"), ("de", "poesie")]
)
def test_oe_that_is_no_ligature_stays(name, word):
    rules = Rules(load_lexicon(name), fold_diacritics=False)
    assert rules.boxes(word) == list(word)
    assert rules.level_of(word) and not rules.level_of(word.replace("oe", "œ"))


@pytest.mark.parametrize("avoided", ["soeur", "sœur"])
@pytest.mark.parametrize("typed", ["soeur", "sœur"])
def test_a_word_is_avoided_in_both_spellings(avoided, typed):
    rules = Rules(KEPT.lexicon, avoid=[avoided], fold_diacritics=False)
    assert check_word(rules, ["cœur"], typed).faults == ["avoided"]
    with pytest.raises(BadInput, match="words to avoid"):
        solve(rules, "cœur", typed)


@pytest.mark.parametrize("listed", [["cœur", "sœur"], ["coeur", "soeur"]])
@pytest.mark.parametrize("typed", [["cœur", "sœur"], ["coeur", "soeur"]])
def test_an_own_list_takes_both_spellings_and_shows_its_own(listed, typed):
    rules = Rules(lexicon_from_words(listed, "fr"), fold_diacritics=False)
    assert solve(rules, *typed).ladders == [listed]
    assert "".join(tile["text"] for tile in tiles_of(typed[0], "", rules)) == typed[0]


@pytest.mark.parametrize("word", ["vaginae", "vaginæ"])
def test_a_blocked_word_is_blocked_in_both_spellings(word):
    for lexicon in (GERMAN.lexicon, *(lexicon_from_words([w], "de") for w in (word, "vaginæ"))):
        assert Rules(lexicon, fold_diacritics=False).is_blocked(word)


def test_one_letter_is_not_letters():
    said = explain(Rules(load_lexicon("en")), "a", "cold", "wrong_length")
    assert str(said) == "Your word needs one letter, like the word before."


def test_a_pupil_s_word_is_spelt_as_the_key_spells_it(school_class, pupil):
    key = ["note", "côte", "code"]
    assignment = make_assignment(school_class, [key], lexicon="fr", keep_accents=False)
    assert climb(assignment.puzzles.get(), pupil, "cote").ladder == ["note", "côte"]
