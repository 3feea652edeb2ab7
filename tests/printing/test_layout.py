import itertools
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from classroom.printing import fonts
from classroom.printing.layout import lay_out
from classroom.printing.page import MM, PAPER_SIZES
from classroom.printing.rows import pupil_figure
from classroom.printing.sentences import risk_warning
from classroom.printing.sheets import CannotPrint, Sheet, Worksheet
from tests.printing.samples import CAKE, CLUED, COLD, MOVES, SIX, ladder, made_up, worksheet


def drawn(ladder, help, spare=0, capitals=False):
    """Each row as text: a dot is an empty box, and brackets are a heavy one."""
    return [
        " ".join(
            f"[{cell or '.'}]" if at in row.heavy else cell or "."
            for at, cell in enumerate(row.cells)
        )
        for row in pupil_figure(ladder, 1, help, spare, capitals).rows
    ]


@pytest.mark.parametrize(
    ("help", "rows"),
    [
        ("none", ["c o l d", ". . . .", ". . . .", ". . . .", "w a r m"]),
        ("box", ["c o l d", ". . [.] .", ". [.] . .", "[.] . . .", "w a r [m]"]),
        ("fill", ["c o l d", "c o [.] d", "c [.] r d", "[.] a r d", "w a r [m]"]),
    ],
)
def test_help_follows_the_key(help, rows):
    assert drawn(COLD, help) == rows


def test_spare_rungs_stand_just_above_the_end_word():
    roles = [row.role for row in pupil_figure(COLD, 1, "box", 2, True).rows]
    assert roles == ["given", "rung", "rung", "rung", "spare", "spare", "given"]


def test_a_rung_that_invites_a_rude_word_is_not_filled_in_and_the_teacher_is_told():
    duck = ladder("luck duck deck")
    start, rung, end = duck.rungs
    duck = replace(duck, rungs=(start, replace(rung, safe_to_fill=False), end))
    assert drawn(duck, "fill")[1] == "[.] . . ."
    assert "duck" in risk_warning([Sheet((duck,), "fill")])
    assert risk_warning([Sheet((duck,), "none")]) == ""


def test_a_capital_sharp_s_keeps_its_one_box():
    assert drawn(ladder("süße maße"), "none", capitals=True) == ["S Ü ß E", "M A ß E"]


def test_a_split_digraph_is_two_linked_boxes_that_change_together():
    assert drawn(CAKE, "fill")[:3] == ["c a k e", "[.] a k e", "l [.] k [.]"]
    assert pupil_figure(CAKE, 1, "none", 0, False).rows[1].links == ((1, 3),)
    assert drawn(ladder("c.a-e.k.s l.a-e.k.s"), "none")[0] == "c a k e s"


def test_help_names_the_move_and_shows_each_words_length():
    rows = pupil_figure(MOVES, 1, "box", 0, False).rows
    assert [(len(row.cells), row.note) for row in rows[1:]] == [
        (4, "Add a letter."),
        (4, "Change a letter."),
        (3, "Drop a letter."),
        (3, "Put the letters in another order."),
    ]
    assert drawn(MOVES, "fill")[3] == ". . ."


def test_without_help_neither_move_nor_length_is_given_away():
    rows = pupil_figure(MOVES, 1, "none", 0, False).rows
    assert {(len(row.cells), row.note) for row in rows[1:-1]} == {(4, "")}
    assert rows[-1].note == ""


def test_a_hidden_end_word_is_an_empty_rung_with_its_clue():
    last = pupil_figure(CLUED, 1, "none", 3, False).rows[-1]
    assert (last.cells, last.note) == (("", "", ""), "You write with it.")


@pytest.mark.parametrize(("per_page", "pages"), [(1, 6), (2, 3), (4, 2), (6, 1)])
def test_a_page_holds_as_many_ladders_as_asked(per_page, pages):
    assert len(lay_out(worksheet(*SIX, per_page=per_page)).pages) == pages


@pytest.mark.parametrize("paper", ["a4", "letter"])
@pytest.mark.parametrize("language", ["en", "de", "fr"])
def test_fifteen_letters_twenty_rungs_and_a_very_long_name_fit_one_page(paper, language):
    name = "Wolfeschlegelsteinhausenbergerdorff " * 3
    sheet = worksheet(
        made_up(15, 22),
        help="fill",
        name=name,
        link="https://x.example",
        paper=paper,
        language=language,
    )
    assert len(lay_out(sheet).pages) == 1


def test_too_many_on_a_page_is_refused_with_a_number_that_works():
    with pytest.raises(CannotPrint, match="Choose 2 on a page"):
        lay_out(worksheet(*[made_up(7, 14)] * 6, per_page=6))


def test_a_ladder_too_large_for_any_page_is_named():
    with pytest.raises(CannotPrint, match="Ladder 2 is 22 words high and 15 boxes wide"):
        lay_out(worksheet(COLD, made_up(15, 22), large_print=True))


def test_more_pages_than_the_limit_are_refused_and_the_key_counts():
    with pytest.raises(CannotPrint, match="more than 500 pages"):
        lay_out(Worksheet((Sheet((COLD,)),) * 501))
    with pytest.raises(CannotPrint, match="more than 2 pages"):
        lay_out(worksheet(COLD, COLD, per_page=1, key=True), max_pages=2)


def ink(text):
    """The rectangle that a text's letters cover."""
    x, y, width, height = text.area
    if text.font.boxed:
        margin = (text.font.line_height - text.font.size) / 2
        return x, y + margin, x + width, y + height - margin
    widest = max(fonts.text_width(line, text.font.size, text.font.bold) for line in text.lines)
    assert widest <= width + 0.01, text
    x += (width - widest) / 2 if text.font.align == "center" else 0
    margin = (text.font.line_height - text.font.size) / 2
    return x, y + margin, x + widest, y + height - margin


prose = st.text("WMil .é李", max_size=160)


@st.composite
def ladders(draw):
    plain = made_up(draw(st.integers(2, 15)), draw(st.integers(2, 12)))
    if draw(st.booleans()):
        return replace(plain, shortest_steps=1, shortest_count=12345)
    rungs = [replace(rung, clue=draw(prose)) for rung in plain.rungs[1:]]
    return replace(plain, rungs=(plain.rungs[0], *rungs), kind="clue", hide_end=True)


@settings(max_examples=80)
@given(
    st.lists(ladders() | st.sampled_from([*SIX, CAKE, MOVES]), min_size=1, max_size=7),
    st.fixed_dictionaries(
        {
            "help": st.sampled_from(["none", "box", "fill"]),
            "name": prose,
            "title": prose,
            "link": st.sampled_from(["", "https://school.example/go/abc/"]),
            "paper": st.sampled_from(["a4", "letter"]),
            "per_page": st.sampled_from([None, None, 1, 2, 4, 6]),
            "spare": st.integers(0, 3),
            "large_print": st.booleans(),
            "key": st.booleans(),
        }
    ),
)
def test_whatever_is_laid_out_stays_on_the_paper_and_no_texts_overlap(ladders, options):
    try:
        printout = lay_out(worksheet(*ladders, **options))
    except CannotPrint:
        return
    width, height = PAPER_SIZES[options["paper"]]
    for page in printout.pages:
        boxes = [ink(text) for text in page.texts]
        boxes += [(p.area.x, p.area.y, p.area.right, p.area.bottom) for p in page.pictures]
        for left, top, right, bottom in boxes:
            assert min(left, top, width - right, height - bottom) >= 10 * MM
        for a, b in itertools.combinations(boxes, 2):
            assert (
                min(a[2], b[2]) - max(a[0], b[0]) < 0.5 or min(a[3], b[3]) - max(a[1], b[1]) < 0.5
            )
