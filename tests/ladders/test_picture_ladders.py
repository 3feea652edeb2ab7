from dataclasses import replace

import pytest

from ladders import (
    LEXICONS,
    NoPuzzle,
    Rules,
    lexicon_from_words,
    load_lexicon,
    mark,
    picture_ladders,
)
from ladders.dictation import offered_letters
from ladders.generate.picture_ladders import picture_rules
from ladders.languages import language_of
from ladders.pictures import pictures_of

ENGLISH = Rules(load_lexicon("en"))


def words_of(puzzles):
    return {word for puzzle in puzzles for word in puzzle.key}


@pytest.mark.parametrize("folds", [True, False])
@pytest.mark.parametrize("name", LEXICONS)
def test_a_class_gets_different_ladders_of_pictured_early_words(name, folds):
    rules = Rules(load_lexicon(name), level="early", fold_diacritics=folds)
    puzzles = picture_ladders(rules, language_of(name).beginners_letters, 4, count=30, seed=1)
    assert len({frozenset((each.start, each.end)) for each in puzzles}) == 30
    assert words_of(puzzles) <= pictures_of(name).keys()
    assert {rules.level_of(word) for word in words_of(puzzles)} == {"early"}
    assert all(mark(picture_rules(rules), each.key, par=4).valid for each in puzzles)


def test_avoided_words_stay_out():
    usual = words_of(picture_ladders(ENGLISH, 3, 3, count=3, seed=1))
    others = words_of(picture_ladders(replace(ENGLISH, avoid=usual), 3, 3, count=3, seed=1))
    assert usual.isdisjoint(others)


def test_a_teachers_own_list_keeps_to_its_words():
    rules = Rules(lexicon_from_words(["cat", "hat", "bat", "vat"]))
    assert words_of(picture_ladders(rules, 3, 2)) == {"cat", "hat", "bat"}
    with pytest.raises(NoPuzzle):
        picture_ladders(rules, 3, 3)


def test_the_letters_on_offer_spell_the_word_and_no_new_rude_one():
    for seed in range(60):
        letters = set(offered_letters(ENGLISH, "shirt", "ship", seed=seed))
        assert letters > set("ship")
        assert "t" not in letters
