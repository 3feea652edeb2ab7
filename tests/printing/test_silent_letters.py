"""Silent letters on a French chain's tiles, sheet and script."""

from django.template import Context, Template

from classroom.kinds import KINDS
from classroom.printing import sentences
from classroom.printing.rows import pupil_figure
from classroom.printing.sheets import printed_ladder
from ladders import Rules, load_lexicon
from tests.printing.reading import pdf_of, texts
from tests.printing.samples import worksheet

RULES = Rules(load_lexicon("fr"), graphemes=["all"])


def chain(words):
    return printed_ladder(KINDS["phonics"], RULES, words.split())


def test_a_silent_tile_is_marked_for_the_eye_and_for_a_screen_reader():
    template = Template("{% load laddergram %}{% word 'chat' '' rules %}")
    html = template.render(Context({"rules": RULES}))
    assert html.count(' silent"') == 1
    assert 'class="tile silent" aria-hidden="true">t<' in html
    assert ">silent t<" in html


def test_an_empty_row_shows_which_box_is_silent():
    figure = pupil_figure(chain("roue boue boule"), 1, "none", 0, False)
    assert [row.silent for row in figure.rows] == [(2,), (2,), (3,)]
    assert figure.rows[-1].cells == ("",) * 4


def test_the_last_sound_is_the_last_that_is_heard():
    said = sentences.dictation(*chain("boule bouche").rungs)
    assert said == "Change the last sound of “boule” to make “bouche”."


def test_the_sheet_and_the_script_explain_their_marks_only_where_they_are_used(pango):
    sheet, script = texts(pdf_of(worksheet(chain("boule bouche"), key=True)))
    assert "A box with a cross holds a silent letter." in sheet
    assert "b · ou · ch · (e)" in script and "Letters in brackets are silent." in script
    assert "silent" not in " ".join(texts(pdf_of(worksheet(chain("bol sol"), key=True))))
