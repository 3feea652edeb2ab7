"""Picture ladders on paper."""

from django.core.management import call_command

from classroom.kinds import PICTURES
from classroom.printing.layout import lay_out
from classroom.printing.page import MM
from classroom.printing.sheets import Sheet, Worksheet, printed_ladder
from ladders import Rules, load_lexicon
from ladders.generate.picture_ladders import picture_rules
from ladders.pictures import pictures_of
from tests.printing.reading import texts
from tests.printing.test_worksheet_kinds import Page

RULES = picture_rules(Rules(load_lexicon("en")))


def pages_of(*keys, **options):
    ladders = tuple(printed_ladder(PICTURES, RULES, key.split()) for key in keys)
    return lay_out(Worksheet((Sheet(ladders),), capitals=False, **options)).pages


def words_on(page):
    return " ".join(line for text in page.texts for line in text.lines)


def test_each_rung_has_its_picture_on_the_sheet_and_in_the_key():
    sheet, key = pages_of("hat cat coat goat", "bug bag bat rat", key=True)
    assert len(sheet.pictures) == len(key.pictures) == 8
    assert min(each.area.width for each in sheet.pictures) > 15 * MM
    assert "goat" in words_on(key)
    assert "goat" not in words_on(sheet) + "".join(each.description for each in sheet.pictures)


def test_a_word_with_neither_picture_nor_clue_is_read_aloud():
    (sheet,) = pages_of("cat sat hat")
    assert len(sheet.pictures) == 2
    assert words_on(sheet).count("Listen to the word.") == 1


def test_the_worksheet_page_prints_them_without_clues(db):
    page = Page("kind=picture")
    assert 'class="clue-picture"' in page.response.text
    for rung in (rung for ladder in page.printed() for rung in ladder["rungs"]):
        assert (rung["picture"], rung["clue"]) == (pictures_of("en")[rung["word"]], "")


def test_another_word_list_leaves_no_word_without_its_picture(db):
    page = Page("kind=picture").send(keys="box boy bow bowl", lexicon="de")
    (key,) = page.keys
    assert len(key) == 4
    assert set(key) <= pictures_of("de").keys()


def test_the_command_makes_a_pdf(pango, tmp_path):
    file = tmp_path / "sheet.pdf"
    call_command("worksheet", "--pictures", "--lexicon=de", "--ladders=2", "-o", file)
    assert "Bilderleitern" in texts(file.read_bytes())[0]
