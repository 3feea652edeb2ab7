"""The forms of a blocked or sensitive word are listed with it, so that no plural slips past."""

import pytest

from ladders import Rules, load_lexicon
from tools.wordlists.form_rules import RULES
from tools.wordlists.forms import add_forms, derive, innocent_words, unlisted_forms
from tools.wordlists.output import read_words

NONE_MISSING = {"blocked": {}, "sensitive": {}}


@pytest.mark.parametrize("language", RULES)
def test_every_form_of_a_listed_word_is_listed(language):
    """`python -m tools.wordlists.forms` shows the missing ones, and adds them with --write."""
    assert unlisted_forms(language, innocent_words(language)) == NONE_MISSING


@pytest.mark.parametrize("language", RULES)
def test_every_innocent_word_is_one_that_the_rules_would_list(language):
    reached = set().union(*unlisted_forms(language, set()).values())
    assert innocent_words(language) - reached == set()


@pytest.mark.parametrize(
    ("lexicon", "blocked", "sensitive", "innocent"),
    [
        ("en", "buttheads mongoes", "lubes dumbing sleaziest", "assessed butter spiced weed"),
        ("en-GB", "gobshites", "lubed sexualised", "shatter pudding"),
        ("de", "pussys drecksäcken gepoppte", "opiums gekifft dümmste", "futter möhre lecker"),
        ("fr", "dépucèle partousent", "cidres soulard pèterai", "violons hache camions rhume"),
    ],
)
def test_forms_are_graded_as_their_words_are(lexicon, blocked, sensitive, innocent):
    rules = Rules(load_lexicon(lexicon))
    assert all(map(rules.is_blocked, blocked.split()))
    assert all(map(rules.is_sensitive, sensitive.split()))
    assert not any(rules.is_blocked(word) or rules.is_sensitive(word) for word in innocent.split())


@pytest.mark.parametrize(
    ("language", "word", "forms"),
    [
        ("en", "stab", "stabs stabbed stabbing stabber stabbers"),
        ("en", "tie", "ties tied tying"),
        ("en", "silly", "sillies sillier silliest"),
        ("en", "realise", "realises realised realized realize realizing"),
        ("fr", "brutal", "brutale brutales brutaux"),
        ("fr", "voleur", "voleurs voleuse voleuses"),
        ("fr", "lancer", "lance lançons lancé lancée lancées lancerait lançassent"),
        ("fr", "crever", "crève crèvera crevé"),
        ("fr", "salir", "salit sali salie salies salissons salirent"),
        ("fr", "brûler", "bruler brulait"),
        ("de", "kopf", "kopfes köpfe köpfen"),
        ("de", "lehrer", "lehrern lehrerin lehrerinnen"),
        ("de", "grob", "grobem gröber gröbere gröbste gröbsten"),
        ("de", "lachen", "lachst lachte lachtest gelacht lachend lachenden"),
        ("de", "angeln", "angle angelte geangelt"),
        ("de", "auslachen", "ausgelacht auszulachen"),
    ],
)
def test_the_rules_reach_a_words_forms_and_no_compound(language, word, forms):
    expected = set(forms.split())
    assert set(derive([word], RULES[language], expected | {f"{word}los"})) == expected


def test_forms_are_added_below_a_list_and_nothing_in_it_is_lost(tmp_path):
    path = tmp_path / "sensitive.txt"
    path.write_text("# A list.\n\nbier wein\n", encoding="utf-8")
    add_forms(path, ["biere"])
    path.write_text(path.read_text("utf-8") + "# Added later.\nsekt\n", encoding="utf-8")
    add_forms(path, ["weine"])
    text = path.read_text(encoding="utf-8")
    assert text.startswith("# A list.\n\nbier wein\n") and "# Added later." in text
    assert read_words(path) == {"bier", "biere", "sekt", "wein", "weine"}
