from collections import Counter
from dataclasses import replace

import pytest

from classroom.printing.cut_outs import tiles_for
from classroom.printing.digests import digests_of
from classroom.printing.forms import AssignmentPrintForm
from classroom.printing.layout import lay_out
from classroom.printing.orders import Order
from classroom.printing.page import printable_area
from classroom.printing.sheets import page_options
from ladders import LEXICONS, Rules, load_lexicon
from ladders.generate.clues import clue_ladders
from ladders.grades import is_rude
from tests.printing.reading import pdf_of, texts
from tests.printing.samples import CAKE, CAT, CLUED, COLD, SHIP, SIX, ladder, worksheet


@pytest.mark.parametrize("name", LEXICONS)
def test_tiles_build_each_word_and_spell_neither_it_nor_a_rude_one(name):
    rules = Rules(load_lexicon(name), level="early", fold_diacritics=False)
    for puzzle in clue_ladders(rules, 4, 4, count=8, seed=1):
        tiles = tiles_for([ladder(" ".join(puzzle.key))], capitals=False)
        assert all(Counter(word) <= Counter(tiles) for word in puzzle.key)
        assert not any(word in "".join(tiles) for word in puzzle.key)
        assert not is_rude("".join(tiles))


def test_a_chain_has_grapheme_tiles_and_a_few_others():
    tiles = Counter(tiles_for([SHIP], capitals=False))
    needed = Counter(["sh", "ch", "i", "p", "n", "b", "u"])
    assert needed <= tiles
    assert 1 <= (tiles - needed).total() <= 3
    assert {"C", "A", "K", "E", "OA"} <= set(tiles_for([CAKE], capitals=True))


def test_no_extra_tile_completes_a_blocked_word():
    for end in "abcdefgjlmnopruvwxyz":
        assert "t" not in tiles_for([ladder(f"his hi{end}")], capitals=False)


@pytest.mark.parametrize("paper", ["a4", "letter"])
def test_every_page_has_the_climber_and_its_tiles_below_the_ladders(paper):
    for page in lay_out(worksheet(*SIX, CLUED, paper=paper, youngest=True)).pages:
        at = next(i for i, text in enumerate(page.texts) if text.lines[0].startswith("Cut out"))
        above, caption, tiles = page.texts[:at], page.texts[at], page.texts[at + 1 :]
        assert max(text.area.bottom for text in above) < caption.area.y + 3
        assert len(tiles) > 5
        assert max(text.area.bottom for text in tiles) <= printable_area(paper).bottom
        assert len(page.pictures) == 1


def test_each_language_has_its_own_handwriting_lines():
    def lines(**options):
        return sum(map(len, lay_out(worksheet(COLD, **options)).pages[0].strokes.values()))

    en, de, fr = (lines(youngest=True, language=code) for code in ("en", "de", "fr"))
    assert de == fr == en + 2 * len(COLD.to_find)


def test_the_pdf_has_the_tiles_on_the_pupils_page_only():
    sheet, key = texts(pdf_of(worksheet(CAT, youngest=True, key=True)))
    assert "Cut out the tiles" in sheet
    assert "Cut out" not in key
    assert "COT" not in sheet.replace(" ", "")


def test_a_new_middle_word_outdates_the_tiles():
    before, after = (worksheet(ladder(f"cat {words} dog")) for words in ("cot dot", "cot cog"))
    assert digests_of(before) == digests_of(after)
    assert digests_of(replace(before, youngest=True)) != digests_of(replace(after, youngest=True))


@pytest.mark.parametrize("simple", [False, True])
def test_it_is_the_default_for_a_class_with_the_simple_board(assignment, simple):
    assignment.school_class.simple_board = simple
    options = AssignmentPrintForm(None, assignment).defaults()
    assert Order.for_assignment(assignment, options, "").contents().youngest is simple
    del options["youngest"]  # as in an order that was stored before the option existed
    assert page_options(options)["youngest"] is False
