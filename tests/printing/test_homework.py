"""Chains that share a page, and the strip for the adult."""

from dataclasses import replace

import pytest

from classroom.printing.digests import digests_of
from classroom.printing.forms import AssignmentPrintForm
from classroom.printing.layout import lay_out
from classroom.printing.page import printable_area
from classroom.printing.sheets import Sheet, Worksheet
from tests.factories import make_assignment
from tests.printing.samples import CAKE, CLUED, COLD, SHIP, SIX, ladder, worksheet

CHAINS = tuple(
    ladder(" ".join(f"{first}.{end}" for first in "bdfglmr"), kind="phonics")
    for end in ("a.n.d", "e.ck", "i.sh", "o.s.t", "u.ng")
)


def lines(page):
    return [line for text in page.texts for line in text.lines]


@pytest.mark.parametrize(
    "options", [{}, {"paper": "letter"}, {"youngest": True}, {"adult_strip": True}]
)
def test_five_chains_take_one_page_for_each_pupil(options):
    sheets = tuple(Sheet(CHAINS, name=f"Pupil {n}", link="https://x.example") for n in range(22))
    assert len(lay_out(Worksheet(sheets, **options)).pages) == 22


@pytest.mark.parametrize("youngest", [False, True])
@pytest.mark.parametrize("paper", ["a4", "letter"])
def test_the_fold_hides_the_pages_own_words_and_nothing_else(paper, youngest):
    ladders = (*SIX, CLUED, SHIP, CAKE)
    sheet = worksheet(*ladders, paper=paper, youngest=youngest, adult_strip=True)
    listed = []
    for page in lay_out(sheet).pages:
        at = next(i for i, text in enumerate(page.texts) if text.lines == ["Fold back here"])
        fold, (task, *words) = page.texts[at].area, page.texts[at + 1 :]
        assert max(text.area.bottom for text in page.texts[:at]) <= fold.y + 3
        assert task.lines[0].startswith("For the adult")
        assert all(fold.bottom < text.area.y for text in words)
        assert max(text.area.bottom for text in words) <= printable_area(paper).bottom + 0.01
        listed += [line.replace("\xa0", "") for text in words for line in text.lines]
    assert sorted(listed) == [
        f"{number}: {', '.join(rung.word for rung in each.to_find)}"
        for number, each in enumerate(ladders, 1)
    ]


def test_the_adult_is_told_not_to_say_a_word_that_is_read():
    rungs = tuple(replace(rung, is_read=at == 2) for at, rung in enumerate(SHIP.rungs))
    (page,) = lay_out(worksheet(replace(SHIP, rungs=rungs), adult_strip=True)).pages
    assert "brackets" in " ".join(lines(page))
    assert lines(page)[-1].endswith("chip, (chin), bin, bun")


def test_a_new_middle_word_outdates_a_strip():
    other = ladder("cold cord word worm warm")
    assert digests_of(worksheet(COLD)) == digests_of(worksheet(other))
    with_strip = [digests_of(worksheet(each, adult_strip=True)) for each in (COLD, other)]
    assert with_strip[0] != with_strip[1]


def test_a_test_has_no_strip_unasked(school_class):
    test = make_assignment(school_class, kind="spelling", mode="test")
    assert AssignmentPrintForm(None, test).defaults()["adult_strip"] is False
