"""Switching language, and dates that read the same in every country."""

import re
from datetime import UTC, datetime
from html import unescape

import pytest
from django.db import transaction
from django.template import Context, Template
from django.test import Client
from django.urls import reverse
from django.utils import translation

from tests.factories import client_for
from tests.routes import all_routes, make_world

SWITCH = re.compile(r'action="/language/".*?name="next" value="([^"]*)"', re.DOTALL)


def in_german(client, page):
    """Press Deutsch at the foot of the page."""
    target = unescape(SWITCH.search(page.text)[1])
    return client.post("/language/", {"language": "de", "next": target}, follow=True)


def test_the_language_can_be_changed_on_every_page_that_answers_a_form(db):
    world, arrivals = make_world(), {}
    for route in all_routes():
        if route.pattern.startswith("api/"):
            continue
        with transaction.atomic():
            client = client_for(world["teacher"])
            page = client.post(route.path(world), {"key": "no ladder"})
            if SWITCH.search(page.getvalue().decode(errors="replace")):
                arrived = in_german(client, page)
                arrivals[route.name] = (arrived.status_code, arrived.request["PATH_INFO"])
            transaction.set_rollback(True)
    assert {name: end for name, end in arrivals.items() if end[0] == 405} == {}
    ladders = reverse("assignment", args=[world["assignments"].pk])
    settings = reverse("class-settings", args=[world["classes"].pk])
    assert arrivals["assignment-add"] == arrivals["puzzle-change"] == (200, ladders)
    assert arrivals["class-add-teacher"] == (200, settings)


def test_the_language_can_be_changed_after_a_form_that_was_out_of_date(db):
    page = Client(enforce_csrf_checks=True).post(reverse("sign-out"))
    assert page.status_code == 403
    arrived = in_german(Client(), page)
    assert (arrived.status_code, arrived["Content-Language"]) == (200, "de")


def test_the_language_can_be_changed_after_a_form_about_something_that_is_gone(teacher):
    client = client_for(teacher)
    page = client.post(reverse("class-archive", args=[404]))
    assert page.status_code == 404
    assert in_german(client, page).status_code == 200


def test_changing_language_keeps_the_query(db, client):
    page = client.get("/join/?next=/play/")
    assert in_german(client, page).redirect_chain == [("/join/?next=/play/", 302)]


@pytest.mark.parametrize(
    ("name", "written"),
    [
        ("DATE_FORMAT", "25 Dec 2026"),
        ("SHORT_DATE_FORMAT", "25 Dec 2026"),
        ("DATETIME_FORMAT", "25 Dec 2026, 15:04"),
        ("SHORT_DATETIME_FORMAT", "25 Dec 2026, 15:04"),
    ],
)
def test_an_english_date_has_its_month_in_letters(name, written):
    context = Context({"time": datetime(2026, 12, 25, 15, 4, tzinfo=UTC), "name": name})
    with translation.override("en"):
        assert Template("{{ time|date:name }}").render(context) == written


def test_no_page_shows_a_british_teacher_a_date_in_figures(db):
    world = make_world()
    client, shown = client_for(world["teacher"]), {}
    for route in all_routes():
        if not route.pattern.startswith("api/") and "token" not in route.parameters:
            page = client.get(route.path(world), headers={"Accept-Language": "en-GB"})
            shown[route.name] = page.getvalue().decode(errors="replace")
            client.force_login(world["teacher"])  # a pupil's door signs her out
    assert re.search(r"\d [A-Z][a-z]{2} 20\d\d, \d\d:\d\d", shown["assignment-print"])
    assert [name for name in shown if re.search(r"\b\d\d?/\d\d?/20\d\d\b", shown[name])] == []
