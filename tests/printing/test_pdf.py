import base64
from dataclasses import replace

import pytest

from classroom.printing import renderer
from classroom.printing.layout import lay_out
from classroom.printing.markup import Markup, to_markup
from classroom.printing.page import MM
from classroom.printing.renderer import missing_font_warning, render_pdf
from classroom.printing.sheets import CannotPrint, Sheet, Worksheet
from tests.printing.reading import pdf_of, picture, read, texts
from tests.printing.samples import CAKE, CLUED, COLD, HATE, HEAD, SHIP, SIX, ladder, worksheet

pytestmark = pytest.mark.usefixtures("pango")


@pytest.fixture
def fresh_child():
    renderer.stop_children()
    yield
    renderer.stop_children()


@pytest.mark.parametrize(("paper", "size"), [("a4", (595, 842)), ("letter", (612, 792))])
def test_the_pdf_has_its_pages_on_the_chosen_paper(paper, size):
    pages = read(pdf_of(worksheet(*SIX, per_page=4, paper=paper))).pages
    assert [(round(p.mediabox.width), round(p.mediabox.height)) for p in pages] == [size] * 2


def test_the_pdf_is_tagged_and_has_a_title_a_language_and_embedded_fonts():
    pdf = read(pdf_of(worksheet(COLD, title="Kalt & <warm>", language="de")))
    assert pdf.metadata.title == "Kalt & <warm>"
    assert pdf.root_object["/Lang"] == "de"
    assert pdf.root_object["/MarkInfo"]["/Marked"]
    assert "/StructTreeRoot" in pdf.root_object
    fonts = [font.get_object() for font in pdf.pages[0]["/Resources"]["/Font"].values()]
    assert all("/FontFile2" in font["/DescendantFonts"][0]["/FontDescriptor"] for font in fonts)
    assert all("Laddergram" in font["/BaseFont"] for font in fonts)


@pytest.mark.parametrize("help", ["none", "box", "fill"])
def test_answers_are_on_the_keys_page_and_nowhere_on_the_pupils(help):
    sheet = worksheet(COLD, HEAD, help=help, key=True)
    pupil, key = texts(pdf_of(sheet))
    html = to_markup(lay_out(replace(sheet, key=False))).html
    assert all(word in pupil.split() for word in ("COLD", "WARM", "HEAD", "TAIL"))
    assert ("CO_D C_RD _ARD" in pupil) == (help == "fill")
    for answer in ("CORD", "CARD", "WARD", "HEAL", "TEAL", "TELL", "TALL"):
        assert answer in key
        assert answer not in pupil.upper()
        assert answer not in html


def test_the_key_counts_the_shortest_ladders_and_says_when_it_is_longer():
    key = texts(pdf_of(worksheet(COLD, HATE, key=True)))[-1]
    assert "There are 4 shortest ladders." in key
    assert key.count("longer than the shortest ladder, which takes 3 steps") == 1


def test_a_pack_has_a_named_page_for_each_pupil_and_one_page_of_keys():
    sheets = tuple(Sheet((each,), name=f"Pupil {n}") for n, each in enumerate(SIX))
    *pages, key = texts(pdf_of(Worksheet(sheets, key=True)))
    for page, sheet in zip(pages, sheets, strict=True):
        assert page.startswith(sheet.name)
        assert sheet.ladders[0].rungs[0].word.upper() in page
    assert "Pupil 0 1. cold › cord › card › ward › warm" in key


def test_a_clue_sheet_has_the_clues_and_hides_the_end_word():
    pupil, key = texts(pdf_of(worksheet(CLUED, key=True)))
    assert "You write with it." in pupil
    assert "PEN" not in pupil
    assert "PEN" in key


def test_chains_come_with_a_dictation_script():
    pupil, script = texts(pdf_of(worksheet(SHIP, CAKE, capitals=False, key=True)))
    assert "bun" not in pupil.replace(" ", "")
    assert "Change the first sound of “ship” to make “chip”." in script
    assert "c · a–e · k" in script


def test_users_text_stays_text():
    name = '<img src="x.png"></style>{{ 1 }}'
    assert name in texts(pdf_of(worksheet(COLD, name=name)))[0]


def test_accents_and_cyrillic_print_in_the_bundled_fonts():
    pdf = render_pdf(to_markup(lay_out(worksheet(ladder("maße süße"), name="Łucja Nguyễn Иван"))))
    (page,) = texts(pdf.content)
    assert pdf.missing == ""
    assert "MAßE" in page
    assert "ŁucjaNguyễnИван" in page.replace(" ", "")


def test_letters_sit_in_their_boxes_and_help_survives_a_photocopy():
    sheet = worksheet(COLD, help="fill")
    rungs = next(text for text in lay_out(sheet).pages[0].texts if "CO_D" in text.lines)
    box = rungs.area.width / 4
    top = rungs.area.y + (rungs.font.line_height - box) / 2 + 0.04 * box
    copy = picture(pdf_of(sheet), 144).point(lambda grey: 255 * (grey > 128))

    def blackness(column, inset):
        x = rungs.area.x + column * box
        corners = (x + inset, top + inset, x + box - inset, top + box - inset)
        part = copy.crop([round(2 * value) for value in corners])
        return part.histogram()[0] / (part.width * part.height)

    assert box >= 9 * MM
    assert [blackness(column, box / 5) > 0.02 for column in range(4)] == [True, True, False, True]
    assert blackness(2, 1) > 0.15 > blackness(3, 1)


def test_progress_counts_the_pages():
    seen = []
    render_pdf(to_markup(lay_out(worksheet(*SIX, per_page=2))), lambda *done: seen.append(done))
    assert seen == [(1, 3), (2, 3), (3, 3)]


def test_a_script_that_no_font_has_names_the_font_to_install(fresh_child, monkeypatch, tmp_path):
    config = tmp_path / "fonts.conf"
    config.write_text(f"<fontconfig><cachedir>{tmp_path}</cachedir></fontconfig>")
    monkeypatch.setenv("FONTCONFIG_FILE", str(config))
    pdf = render_pdf(to_markup(lay_out(worksheet(COLD, name="李 สม"))))
    assert set(pdf.missing) == set("李สม")
    assert "install Noto Sans CJK, Noto Sans Thai" in missing_font_warning(pdf.missing)


@pytest.mark.parametrize("inside_a_picture", [False, True])
def test_the_renderer_reads_no_file_but_its_own(tmp_path, inside_a_picture):
    other = tmp_path / "other.svg"
    other.write_text('<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"/>')
    source = other.as_uri()
    if inside_a_picture:
        svg = f'<svg xmlns="http://www.w3.org/2000/svg"><image href="{source}"/></svg>'
        source = f"data:image/svg+xml;base64,{base64.b64encode(svg.encode()).decode()}"
    with pytest.raises(CannotPrint, match="could not be made"):
        render_pdf(Markup(f'<html lang="en"><img alt="x" src="{source}">', 1, ()))


def test_a_child_is_kept_for_the_next_pdf_and_replaced_after_enough_pages(fresh_child, monkeypatch):
    monkeypatch.setattr(renderer, "PAGES_PER_CHILD", 3)
    pdf_of(worksheet(COLD))
    (child,) = renderer._idle
    pdf_of(worksheet(COLD))
    assert renderer._idle == [child]
    pdf_of(worksheet(COLD))
    assert renderer._idle == []
    assert child.process.poll() is not None


def test_a_child_that_dies_fails_one_pdf_and_not_the_next():
    pdf_of(worksheet(COLD))
    child = renderer._idle[-1]
    pack = to_markup(lay_out(Worksheet((Sheet((COLD,)),) * 40)))
    with pytest.raises(CannotPrint, match="stopped"):
        render_pdf(pack, lambda page, pages: child.process.kill())
    assert len(texts(pdf_of(worksheet(COLD)))) == 1


def test_a_pdf_past_its_time_limit_is_stopped(fresh_child):
    with pytest.raises(CannotPrint, match="took too long"):
        render_pdf(to_markup(lay_out(worksheet(COLD))), time_limit=0.01)


def test_without_pango_the_package_is_named(fresh_child, monkeypatch, tmp_path):
    (tmp_path / "weasyprint.py").write_text("print('Advice')\nraise OSError('no libpango')")
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    with pytest.raises(CannotPrint, match=r"libpangoft2-1\.0-0.*print the preview"):
        pdf_of(worksheet(COLD))
