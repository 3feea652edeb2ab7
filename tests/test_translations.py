import re

import polib
import pytest

from tests import needs
from tools.translations import LANGUAGES, catalogue_path, extract

PLACEHOLDER = re.compile(r"%\(\w+\)[sd]|%[sd%]|\{\w+\}|</?\w+")


@pytest.fixture(scope="module")
def marked():
    needs.program("xgettext", package="gettext")
    return extract()


@pytest.fixture(params=LANGUAGES)
def path(request):
    return catalogue_path(request.param)


def forms(entry):
    return [text for _number, text in sorted(entry.msgstr_plural.items())] or [entry.msgstr]


def by_source(entries):
    return {
        (entry.msgctxt, entry.msgid, entry.msgid_plural or ""): forms(entry) for entry in entries
    }


def test_every_marked_sentence_is_translated_and_no_other(marked, path):
    translated = by_source(polib.pofile(str(path)).translated_entries())
    assert translated.keys() == by_source(marked).keys(), "run python -m tools.translations"


def test_a_translation_keeps_its_placeholders_and_markup(path):
    broken = [
        entry.msgid
        for entry in polib.pofile(str(path))
        for source, text in zip([entry.msgid, entry.msgid_plural], forms(entry), strict=False)
        if set(PLACEHOLDER.findall(text)) != set(PLACEHOLDER.findall(source))
        or '"' in text.replace('="', "").replace('">', "")
    ]
    assert broken == []


def test_the_compiled_catalogue_is_up_to_date(path):
    compiled = polib.mofile(str(path.with_suffix(".mo")))
    assert by_source(compiled) == by_source(polib.pofile(str(path)).translated_entries())


@pytest.mark.parametrize(("language", "name"), [("de", "Wortleiter"), ("fr", "chelle de mots")])
def test_pages_follow_the_browser_s_language(client, db, language, name):
    page = client.get("/", headers={"Accept-Language": language}).text
    assert f'<html lang="{language}">' in page
    assert re.search(name.replace(" de", "s? de"), page)
