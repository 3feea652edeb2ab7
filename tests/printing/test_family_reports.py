from dataclasses import replace

import pytest
from django.urls import reverse

from classroom.classes.erasure import begin_erasing_pupil
from classroom.classes.merges import merge_pupils
from classroom.classes.purge import purge
from classroom.jobs.runner import drain
from classroom.models import Document
from classroom.printing.family_sheets import Section, family_sheets, lay_out_family_sheets
from classroom.printing.page import printable_area
from classroom.reports.family import family_reports
from tests.factories import client_for, climb, make_pupil
from tests.printing.reading import body, texts
from tests.reports.test_evidence import chain, struggle


@pytest.fixture
def browser(teacher):
    return client_for(teacher)


def order(browser, school_class, **sent):
    address = reverse("api-family-reports", args=[school_class.pk])
    return Document.objects.get(pk=browser.post(address, sent, "application/json").json()["id"])


def test_each_family_gets_one_page_in_its_language(pango, browser, school_class, pupil, classmate):
    struggle(school_class, pupil, classmate)
    idle = make_pupil(school_class, "Zoé" * 20, "<b>W" * 15)
    address = reverse("class-family-reports", args=[school_class.pk])
    ordered = browser.post(address, {f"language_{classmate.pk}": "de", f"language_{idle.pk}": "fr"})
    drain()
    ada, ben, zoe = texts(body(browser.get(ordered.url + "pdf/")))
    assert "Ada has finished 3 ladders." in ada
    assert "Words with “sh”, such as ship" in ada
    assert ("Ben" in ada, "Ada" in ben, "sip" in ada) == (False, False, False)
    assert "Ben hat 3 Leitern geschafft." in ben
    assert "Une idée pour la maison" in zoe
    assert browser.post(address).url == ordered.url  # the languages were remembered

    struggle(school_class, pupil, times=1)
    assert "Print it again for: Ada Okafor." in browser.get(ordered.url).text
    assert not browser.get(reverse("class-cards", args=[school_class.pk])).context["documents"]


@pytest.mark.parametrize("paper", ["a4", "letter"])
def test_the_most_that_there_can_be_stays_on_the_page(school_class, pupil, paper):
    sheets = family_sheets(school_class, pupil.pk, None)
    word = "W" * 30
    points = [", ".join([word] * 6)] * 5
    sections = [Section(word, points, points), Section(word, points, points, [word] * 8)]
    full = replace(sheets.sheets[0], name="W" * 201, subtitle="W" * 200, sections=sections)
    (page,) = lay_out_family_sheets(replace(sheets, sheets=[full], paper=paper)).pages
    assert max(text.area.bottom for text in page.texts) < printable_area(paper).bottom


def test_no_word_goes_home_that_should_not(school_class, pupil, classmate):
    school_class.avoid = ["pig"]
    climb(chain(school_class, ["", "pig", "kill", "rain"], kind="spelling"), pupil, "<hand_in>")
    climb(chain(school_class, ["cat", "zat"]), pupil, "<hand_in>")
    test = chain(school_class, ["cat", "cot"], mode="test")
    climb(test, pupil, "cut", "<hand_in>")
    assert family_reports(school_class, [pupil])[0].home_words == ["rain"]
    climb(test, classmate, "<hand_in>")
    assert family_reports(school_class, [pupil])[0].home_words == ["cot", "rain"]


def test_erasing_a_pupil_takes_the_pdfs(browser, school_class, pupil, classmate):
    assert [order(browser, school_class, **s).pages for s in ({}, {"pupil": pupil.pk})] == [2, 1]
    purge(begin_erasing_pupil(pupil))
    assert not Document.objects.exists()


def test_a_merge_keeps_the_familys_language(browser, pupil, classmate):
    address = reverse("api-family-report", args=[classmate.pk])
    assert browser.patch(address, {"language": "xx"}, "application/json").status_code == 400
    browser.patch(address, {"language": "fr"}, "application/json")
    classmate.refresh_from_db()
    merge_pupils(pupil, classmate)
    assert browser.get(reverse("api-family-report", args=[pupil.pk])).json()["language"] == "fr"


def test_no_word_is_both_praised_and_given_to_practise(school_class, pupil):
    for _time in range(3):
        climb(chain(school_class), pupil, "sip", "ship", "sop", "shop")
    climb(chain(school_class), pupil, "sip", "ship", "shop")
    (report,) = family_reports(school_class, [pupil])
    assert (report.learnt, report.to_practise[0].examples) == (["shop"], ["ship"])
