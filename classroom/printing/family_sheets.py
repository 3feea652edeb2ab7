"""A report for home: one page for each pupil, in her family's language."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import count

from django.utils import translation
from django.utils.formats import date_format
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop, ngettext

from classroom.languages import say
from classroom.models import SchoolClass
from classroom.printing import fonts
from classroom.printing.page import (
    RULE,
    SOFT_INK,
    Area,
    Font,
    Page,
    Pen,
    Printout,
    one_line,
    printable_area,
)
from classroom.printing.sheets import MAX_PAGES, CannotPrint, Paper, check_page_count
from classroom.reports.family import FamilyReport, Topic, family_reports
from ladders.spelling_patterns import patterns_of

_INSET = 14
_TEXT_SIZE, _SHRINKING = 12.0, 0.95
_WORDS_A_ROW = 4
_NOTE_LINE, _MOST_NOTE_LINES = 24, 4
_THIN, _THICK = Pen(0.6, RULE), Pen(1.6)


@dataclass(frozen=True)
class Section:
    heading: str
    paragraphs: Sequence[str] = ()
    points: Sequence[str] = ()
    words: Sequence[str] = ()  # in large boxes


@dataclass(frozen=True)
class FamilySheet:
    pupil: int
    language: str
    name: str
    subtitle: str
    sections: Sequence[Section]
    notes_heading: str


@dataclass(frozen=True)
class FamilySheets:
    title: str
    sheets: Sequence[FamilySheet]
    paper: Paper


def family_sheets(school_class: SchoolClass, pupil: int | None, days: int | None) -> FamilySheets:
    """For the pupil with this id, or for all. Raises CannotPrint."""
    present = school_class.pupils.present()
    pupils = list(present.filter(pk=pupil) if pupil else present)
    if not pupils:
        raise CannotPrint(gettext_noop("There is no pupil to print for. Add pupils first."))
    check_page_count(len(pupils), MAX_PAGES)
    class_name, sheets = one_line(school_class.name), []
    for report in family_reports(school_class, pupils, days):
        with translation.override(report.language):
            sheets.append(_sheet(report, class_name))
    with translation.override(sheets[0].language if pupil else school_class.language):
        title = f"{_('Reports for home')} · {class_name}"
    return FamilySheets(title, sheets, "letter" if school_class.paper == "letter" else "a4")


def _sheet(report: FamilyReport, class_name: str) -> FamilySheet:
    subtitle = [_("Reading and spelling with word ladders"), class_name]
    days = filter(None, (report.first_day, report.last_day))
    if months := dict.fromkeys(date_format(day, "YEAR_MONTH_FORMAT") for day in days):
        subtitle.append(" – ".join(months))
    sections = [_done(report), _going_well(report), _to_practise(report), _at_home(report)]
    return FamilySheet(
        report.pupil.pk,
        report.language,
        one_line(report.pupil.full_name),
        " · ".join(subtitle),
        [section for section in sections if section],
        _("Notes from our talk"),
    )


def _done(report: FamilyReport) -> Section:
    name = {"name": one_line(report.pupil.first_name)}
    about = _(
        "In a word ladder, a child turns one word into the next by a small change, "
        "as in cat, cot, dot, dog. This teaches children to listen and look closely."
    )
    sentences = []
    if report.ladders:
        sentence = ngettext(
            "%(name)s has finished %(count)s ladder.",
            "%(name)s has finished %(count)s ladders.",
            report.ladders,
        )
        sentences.append(sentence % {**name, "count": report.ladders})
    elif report.last_day:
        sentences.append(_("%(name)s has made a start on word ladders.") % name)
    else:
        sentences.append(_("We have no ladders by %(name)s to tell you about yet.") % name)
    if report.words_right:
        sentence = ngettext(
            "%(count)s word was right at the first try.",
            "%(count)s words were right at the first try.",
            report.words_right,
        )
        sentences.append(sentence % {"count": report.words_right})
    return Section(_("What we have been doing"), [about, " ".join(sentences)])


def _going_well(report: FamilyReport) -> Section | None:
    points = list(map(_in_words, report.strengths))
    if report.learnt:
        sentence = _("Tricky at first, and right since: %(words)s")
        points.append(sentence % {"words": ", ".join(report.learnt)})
    return Section(_("What is going well"), points=points) if points else None


def _to_practise(report: FamilyReport) -> Section | None:
    heading = _("What to practise next")
    if report.to_practise:
        lead = _("A little more practice will help with these:")
        return Section(heading, [lead], list(map(_in_words, report.to_practise)))
    if report.strengths and not report.home_words:
        return Section(heading, [_("Nothing stands out at the moment. Keep going!")])
    return None


def _at_home(report: FamilyReport) -> Section:
    if report.home_words:
        how = _(
            "Choose two or three words a day. Look at a word together, say it, cover it, "
            "write it, and check. Five minutes are enough, and every try deserves praise."
        )
        return Section(_("Words to try at home"), [how], words=report.home_words)
    game = _(
        "Write a short word, and take turns to change one letter so that it makes a new word. "
        "Reading together for a few minutes a day helps too, in any language."
    )
    return Section(_("Something to try at home"), [game])


def _in_words(topic: Topic) -> str:
    if topic.is_pattern:
        what = say(patterns_of(topic.language)[topic.name].label)
    else:
        what = _("Words with “%(letters)s”") % {"letters": topic.letters}
    return _("%(topic)s, such as %(words)s") % {"topic": what, "words": ", ".join(topic.examples)}


def lay_out_family_sheets(sheets: FamilySheets) -> Printout:
    x, y, width, height = printable_area(sheets.paper)
    area = Area(x + _INSET, y + _INSET, width - 2 * _INSET, height - 2 * _INSET)
    # The type gets smaller until all is on the page. How much there can be has a limit.
    pages = [
        next(page for times in count() if (page := _page(sheet, area, _SHRINKING**times)))
        for sheet in sheets.sheets
    ]
    languages = [sheet.language for sheet in sheets.sheets]
    return Printout(sheets.title, max(languages, key=languages.count), sheets.paper, pages)


def _page(sheet: FamilySheet, area: Area, scale: float) -> Page | None:
    page, size = Page(sheet.subtitle), _TEXT_SIZE * scale
    text, heading = Font(size, leading=size * 1.4), Font(size * 1.25, bold=True)

    def write(words: str, y: float, font: Font, tag: str = "p", indent: float = 0) -> float:
        width = area.width - indent
        lines = fonts.wrap(one_line(words), width, font.size, font.bold)
        return page.write(lines, area.x + indent, y, width, font, tag)

    name_size = fonts.shrink(sheet.name, area.width, 40, 26, 14, bold=True)[1]
    y = write(sheet.name, area.y, Font(name_size * scale, bold=True), "h1")
    y = write(sheet.subtitle, y + 2, Font(size * 0.9, colour=SOFT_INK)) + size * 0.7
    page.across(_THICK, area.x, y, area.width)
    for section in sheet.sections:
        y = write(section.heading, y + size * 1.3, heading, "h2")
        for paragraph in section.paragraphs:
            y = write(paragraph, y + size * 0.35, text)
        for point in section.points:
            page.write(["•"], area.x + 3, y + size * 0.2, size, text)
            y = write(point, y + size * 0.2, text, indent=size * 1.4)
        y = _word_boxes(page, section.words, area.below(y), size)
    y = write(sheet.notes_heading, y + size * 1.3, heading, "h2")
    lines = min(int((area.bottom - y) // _NOTE_LINE), _MOST_NOTE_LINES)
    for line in range(1, lines + 1):
        page.across(_THIN, area.x, y + line * _NOTE_LINE, area.width)
    return page if lines >= 2 else None


def _word_boxes(page: Page, words: Sequence[str], area: Area, size: float) -> float:
    """Returns where they end."""
    gap, height, end = size * 0.6, size * 2.8, area.y
    across = _WORDS_A_ROW
    longest = max((fonts.text_width(word, size) for word in words), default=0)
    if longest > area.width / across - 2 * gap:
        across //= 2
    width = (area.width + gap) / across - gap
    font = Font(min(size * 1.4, size * (width - gap) / (longest or 1)), align="center")
    for index, word in enumerate(words):
        row, column = divmod(index, across)
        x, y = area.x + column * (width + gap), area.y + gap + row * (height + gap)
        page.outline(_THIN, Area(x, y, width, height))
        page.write([one_line(word)], x, y + (height - font.line_height) / 2, width, font)
        end = y + height
    return end
