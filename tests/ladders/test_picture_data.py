from pathlib import Path

import pytest
from defusedxml import ElementTree

import classroom
from ladders import LEXICONS, Rules, load_lexicon
from ladders.pictures import picture_rows, pictures_of
from ladders.suitability import may_offer
from ladders.word_facts import word_facts

FOLDER = Path(classroom.__file__).parent / "static" / "pictures"
every_lexicon = pytest.mark.parametrize("name", LEXICONS)


def test_at_least_250_pictures_have_a_word_in_every_lexicon():
    assert sum(all(row[name] for name in LEXICONS) for row in picture_rows()) >= 250


@every_lexicon
def test_a_word_has_one_picture(name):
    assert sorted(row[name] for row in picture_rows() if row[name]) == sorted(pictures_of(name))


@every_lexicon
def test_pictured_words_are_early_and_fit_to_offer(name):
    rules, words = Rules(load_lexicon(name), fold_diacritics=False), pictures_of(name)
    assert [word for word in words if rules.level_of(word) != "early"] == []
    assert [word for word in words if not may_offer(rules, word)] == []
    assert words.keys() & word_facts(rules.lexicon).unfit == set()


def test_a_teachers_own_list_has_no_pictures():
    assert pictures_of("own") == {}


def test_each_picture_has_one_file_whose_name_spells_no_word():
    names = [row["picture"] for row in picture_rows()]
    assert sorted(names) == sorted(path.stem for path in FOLDER.glob("*.svg"))
    assert [name for name in names if not any(map(str.isdigit, name))] == []


def test_the_files_hold_plain_shapes_and_no_text_script_or_style():
    drawing = {"svg", "g", "path", "rect", "circle", "ellipse", "defs", "clipPath", "mask"}
    drawing |= {"linearGradient", "radialGradient", "stop", "use"}
    for path in FOLDER.glob("*.svg"):
        for element in ElementTree.parse(path).iter():
            assert element.tag.partition("}")[2] in drawing, path.name
            assert not any(name.startswith(("on", "style")) for name in element.attrib), path.name
            assert element.get("href", "#").startswith("#"), path.name
