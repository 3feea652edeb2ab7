"""Each language is complete; switching language; and what follows from the browser's region."""

import re
from dataclasses import replace
from datetime import UTC, date, datetime
from html import unescape
from operator import attrgetter

import pytest
from django.conf import settings
from django.db import transaction
from django.template import Context, Template
from django.test import Client
from django.urls import reverse
from django.utils import translation
from django.utils.translation import gettext

from classroom.classes.rosters.layout import detect
from classroom.languages import SITE_LANGUAGES
from classroom.models import SchoolClass
from classroom.models.classes import LEXICON_CHOICES
from ladders import (
    LANGUAGES,
    LEXICONS,
    MAX_LETTERS,
    MIN_LETTERS,
    BadInput,
    Rules,
    chains,
    classics,
    clue_ladders,
    daily,
    fold,
    load_lexicon,
    mark,
)
from ladders.grades import EARLY, EVERYDAY, grading
from ladders.languages import ALL_LANGUAGES, DATA, ENGLISH, language_of
from ladders.phonics.registry import phonics_of
from ladders.suitability import may_offer
from tests.factories import client_for
from tests.routes import all_routes, make_world
from tools.wordlists.__main__ import BUILDERS


@pytest.fixture(params=ALL_LANGUAGES, ids=attrgetter("code"))
def language(request):
    return request.param


def test_the_engine_the_pages_the_data_and_the_tools_have_the_same_languages():
    assert tuple(SITE_LANGUAGES) == tuple(dict(settings.LANGUAGES)) == LANGUAGES
    assert tuple(dict(LEXICON_CHOICES)) == LEXICONS
    assert set(BUILDERS) == set(LANGUAGES)
    assert {path.parent.name for path in DATA.glob("*/early.txt")} == set(LANGUAGES)
    assert {path.name for path in (DATA / "lexicons").iterdir()} == set(LEXICONS)


def test_a_language_s_names_fit_the_database(language):
    assert language.lexicons[0] == language.code
    for name in language.lexicons:
        SchoolClass._meta.get_field("lexicon").clean(name, None)
    SchoolClass._meta.get_field("language").clean(language.code, None)


def test_a_language_has_words_of_every_length_and_grade(language):
    graded = grading(language.code)
    assert graded.blocked and graded.sensitive
    assert set(graded.levels.values()) == {EARLY, EVERYDAY}
    assert (language.folder / "LICENSE.md").is_file()
    for name in language.lexicons:
        files = sorted(path.name for path in (DATA / "lexicons" / name).iterdir())
        assert files == [f"{length:02}.txt" for length in range(MIN_LETTERS, MAX_LETTERS + 1)]


def test_a_language_s_keyboard_and_vowels_spell_its_early_words(language):
    words = [word for word, level in grading(language.code).levels.items() if level == EARLY]
    assert set("".join(words)) <= set(language.alphabet)
    without_vowel = [word for word in words if set(fold(word)).isdisjoint(language.vowels)]
    assert len(without_vowel) < len(words) / 50  # English has my and fly


def test_a_language_has_the_clues_phonics_and_classics_that_it_claims(language):
    assert (language.folder / "clues.tsv").exists() == language.has_clues
    assert (language.folder / "sounds.tsv").exists() == language.has_phonics
    for name in language.lexicons:
        rules = Rules(load_lexicon(name), level="everyday")
        assert bool(classics(rules)) == language.has_classics
        if language.has_clues:
            assert all(clue_ladders(rules, 3, 3, seed=1)[0].clues)
        if language.has_phonics:
            taught = phonics_of(name).stages[2].graphemes
            assert chains(replace(rules, graphemes=taught), 3, 3, seed=1)


def test_a_language_has_a_ladder_for_the_home_page_and_one_for_the_day(language):
    for name in language.lexicons:
        rules = Rules(load_lexicon(name), level="common")
        ladder = SITE_LANGUAGES[language.code].home_ladder
        assert mark(rules, ladder).valid and may_offer(rules, *ladder)
        assert mark(rules, daily(rules, date(2026, 1, 5)).key).valid


def test_a_language_s_passwords_are_its_own_harmless_words(language):
    words = SITE_LANGUAGES[language.code].password_words.split()
    rules = Rules(load_lexicon(language.code), fold_diacritics=False)
    assert len(set(words)) == len(words) >= 40
    assert [word for word in words if not (rules.level_of(word) and may_offer(rules, word))] == []


def test_a_language_has_a_catalogue_and_its_class_lists_are_understood(language):
    with translation.override(language.code):
        first, last = gettext("First name"), gettext("Last name")
    assert (first == "First name") == (language is ENGLISH)
    layout = detect([[last, first], ["Lovelace", "Ada"]], ",").layout
    assert (layout.first_name, layout.last_name) == (1, 0)


def test_an_unknown_language_is_refused():
    with pytest.raises(BadInput, match="not one of these"):
        language_of("xx")


@pytest.mark.parametrize(
    ("browser", "lexicon", "paper"),
    [
        ("en", "en", "a4"),
        ("en-US,en;q=0.9", "en", "letter"),
        ("en-gb", "en-GB", "a4"),
        ("en-AU,en-US;q=0.9", "en-GB", "a4"),
        ("en-BZ;q=1", "en-GB", "letter"),
        ("en-PR", "en", "letter"),
        ("fr-CA", "fr", "letter"),
        ("de-CH", "de", "a4"),
    ],
)
def test_every_page_takes_the_same_spelling_and_paper_from_the_browser(
    client, teacher, browser, lexicon, paper
):
    headers = {"Accept-Language": browser}
    assert client.get(reverse("play"), headers=headers).context["lexicon"] == lexicon
    worksheet = client.get(reverse("worksheet"), headers=headers).text
    for value in (lexicon, paper):
        assert re.search(f'value="{value}"[^>]* (selected|checked)', worksheet)
    new_class = client_for(teacher).get(reverse("class-new"), headers=headers)
    assert new_class.context["form"]["paper"].initial == paper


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
    class_settings = reverse("class-settings", args=[world["classes"].pk])
    assert arrivals["assignment-add"] == arrivals["puzzle-change"] == (200, ladders)
    assert arrivals["class-add-teacher"] == (200, class_settings)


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
