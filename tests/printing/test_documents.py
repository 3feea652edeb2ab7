from datetime import timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse
from django.utils import timezone

from classroom.classes.passwords import reset_sign_in
from classroom.jobs.chores import do_chores
from classroom.jobs.runner import drain
from classroom.models import Document, Group, Job, Puzzle
from classroom.printing import documents
from classroom.printing.page import _qr_picture
from classroom.printing.sheets import CannotPrint
from tests.factories import client_for, make_assignment, make_pupil
from tests.printing.reading import body, texts

PACK = {"pack": "True", "spare": 0, "paper": "a4", "capitals": "on", "key": "on", "qr_code": "on"}


@pytest.fixture
def browser(teacher):
    return client_for(teacher)


def order(browser, assignment, **options):
    return browser.post(reverse("assignment-print", args=[assignment.pk]), {**PACK, **options})


def preview(browser, assignment, **options):
    address = reverse("assignment-print-preview", args=[assignment.pk])
    return browser.post(address, {**PACK, **options})


def fetch(browser, ordered):
    drain()
    return texts(body(browser.get(ordered.url + "pdf/")))


def test_a_pack_gives_each_pupil_her_groups_help(pango, browser, assignment, pupil, classmate):
    group = Group.objects.create(school_class=pupil.school_class, name="Owls")
    group.pupils.add(classmate)
    assignment.group_help = {str(group.pk): "fill"}
    assignment.save()
    ada, ben, key = fetch(browser, order(browser, assignment))
    assert ada.startswith("Ada Okafor")
    assert ben.startswith("Ben Larsen")
    assert ("CO_D" in ada, "CO_D" in ben) == (False, True)
    assert "CORD" in key


def test_a_pack_deals_own_ladders_that_are_missing(pango, browser, school_class, pupil, classmate):
    assignment = make_assignment(school_class, own_ladders=True)
    assert "not been dealt" in preview(browser, assignment).text
    ordered = order(browser, assignment)
    *pages, key = fetch(browser, ordered)
    for page, each in zip(pages, (pupil, classmate), strict=True):
        own = Puzzle.objects.get(pupil=each)
        assert {own.start.upper(), own.end.upper()} <= set(page.split())
        assert " › ".join(own.key) in key
    assert order(browser, assignment).url == ordered.url


def test_a_pack_is_only_for_the_audience(browser, assignment, pupil, classmate):
    assignment.whole_class = False
    assignment.save()
    assignment.pupils.add(classmate)
    html = preview(browser, assignment).text
    assert ("Ada" in html, "Ben" in html) == (False, True)


def test_the_qr_code_leads_to_the_assignment_and_is_no_pupils_card(browser, assignment, pupil):
    html = preview(browser, assignment).text
    assert html.count("data:image/png;base64") == 1
    assert _qr_picture(f"http://testserver/go/{assignment.link_token}/") in html


def test_the_preview_is_the_html_that_becomes_the_pdf(browser, assignment, pupil, monkeypatch):
    rendered = []

    def record(markup, progress):
        rendered.append(markup.html)
        raise CannotPrint("No paper")

    monkeypatch.setattr(documents, "render_pdf", record)
    order(browser, assignment)
    drain()
    response = preview(browser, assignment)
    assert rendered == [response.text]
    assert "default-src 'none'" in response["Content-Security-Policy"]
    assert "unsafe" not in response["Content-Security-Policy"]


def test_an_identical_request_reuses_the_pdf_until_anything_changes(browser, assignment, pupil):
    first = order(browser, assignment).url
    assert order(browser, assignment).url == first
    assert order(browser, assignment, spare=1).url != first
    pupil.first_name = "Adaeze"
    pupil.save()
    assert order(browser, assignment).url != first


def test_a_failure_says_why_and_can_be_retried(pango, browser, assignment, pupil):
    page = order(browser, assignment).url
    assert "<progress" in browser.get(page).text
    assert browser.get(page + "pdf/").status_code == 404
    pupil.delete()
    drain()
    assert "There is no pupil to print for" in browser.get(page).text
    make_pupil(assignment.school_class, "Cleo")
    browser.post(page)
    drain()
    assert "Open the PDF" in browser.get(page).text


def test_what_cannot_fit_is_said_in_the_form_and_makes_no_job(browser, assignment, pupil):
    response = order(browser, assignment, spare=10, large_print="on", title="Kept")
    assert "leaves no room to write" in response.text
    assert 'value="Kept"' in response.text
    assert not Job.objects.exists()


def test_only_the_classs_teachers_reach_a_pdf(pango, browser, assignment, pupil, other_teacher):
    page = order(browser, assignment).url
    drain()
    token = Document.objects.get().token
    for outsider in (other_teacher, pupil):
        for address in (page, page + "pdf/", page + "preview/", f"/worksheet/made/{token}/pdf/"):
            assert client_for(outsider).get(address).status_code == 404
    assignment.school_class.teachers.add(other_teacher)
    assert client_for(other_teacher).get(page + "pdf/").status_code == 200


def test_an_expired_pdf_is_refused_and_then_deleted(browser, assignment, pupil):
    page = order(browser, assignment).url
    do_chores()
    assert browser.get(page).status_code == 200
    Document.objects.update(expires_at=timezone.now() - timedelta(seconds=1))
    assert browser.get(page).status_code == 404
    do_chores()
    assert not Job.objects.filter(kind="print").exists()


def test_a_teacher_cannot_fill_the_queue(browser, assignment, pupil, monkeypatch):
    monkeypatch.setattr(documents, "PDFS_WAITING_FOR_A_TEACHER", 1)
    order(browser, assignment)
    assert "still being made" in order(browser, assignment, spare=1).text


def test_the_print_tab_warns_of_a_rung_that_invites_a_rude_word(browser, school_class):
    assignment = make_assignment(school_class, keys=[["luck", "duck", "deck"]])
    page = browser.get(reverse("assignment-print", args=[assignment.pk])).text
    assert "could invite a rude guess: duck." in page
    assert "_UCK" not in preview(browser, assignment, pack="False", help_level="fill").text


@pytest.mark.parametrize("route", ["assignment-print", "assignment-print-preview", "cards"])
def test_queries_do_not_grow_with_the_class(browser, assignment, pupil, route):
    assignment.group_help = {"1": "box"}
    assignment.save()
    if route == "cards":
        address = reverse("class-cards-preview", args=[assignment.school_class_id])
    else:
        address = reverse(route, args=[assignment.pk])

    def queries():
        with CaptureQueriesContext(connection) as captured:
            assert browser.get(address).status_code == 200
        return len(captured)

    queries()
    few = queries()
    for number in range(6):
        make_pupil(assignment.school_class, f"Pupil {number}")
    assert queries() == few


def test_cards_print_eight_to_a_page_with_code_and_password(pango, browser, school_class, pupil):
    school_class.sign_in = "words"
    school_class.save()
    for number in range(8):
        make_pupil(school_class, f"Z{number}" + "w" * 98, "M" * 100)
    first, _second = fetch(browser, browser.post(reverse("class-cards", args=[school_class.pk])))
    assert first.startswith("Sign-in cards: Robins Ada Okafor Robins My password red fox")
    assert first.count(f"Class code: {school_class.code}") == 8


def test_one_card_shows_its_pictures_and_changes_on_a_reset(browser, pupil, classmate):
    cards = reverse("class-cards", args=[pupil.school_class_id])
    html = browser.get(f"{cards}preview/?pupil={pupil.pk}").text
    assert html.index('alt="Sun"') < html.index('alt="Fish"') < html.index('alt="Tree"')
    assert _qr_picture(f"http://testserver/card/{pupil.card_token}/") in html
    assert "Ben" not in html
    before = browser.post(f"{cards}?pupil={pupil.pk}").url
    reset_sign_in(pupil)
    assert browser.post(f"{cards}?pupil={pupil.pk}").url != before


@pytest.mark.parametrize("wanted", ["x", "9" * 30, "999999"])
def test_a_card_for_no_pupil_of_the_class_is_not_found(browser, school_class, wanted):
    address = reverse("class-cards", args=[school_class.pk])
    assert browser.get(address, {"pupil": wanted}).status_code == 404
