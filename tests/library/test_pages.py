import json
from io import StringIO

import pytest
from django.core.management import call_command

from classroom.library.entries import Entry, search
from classroom.library.sheets import worksheet_of
from classroom.models import Site
from classroom.printing.layout import lay_out
from ladders import library_ladders
from ladders.generate.spelling_patterns import patterns_in
from ladders.library import library_rules
from tests.factories import client_for

SEED = library_ladders("en")[0]
PAGE = f"/library/en/{SEED.slug}/"


def titles(response):
    return [entry.ladder.title for entry, _had, _words in response.context["cards"]]


def test_patterns_need_two_words():
    found = patterns_in(["ship", "shell", "bell", "cake", "stop", "frog"], "en")
    assert found == {
        "sh": ["ship", "shell"],
        "double": ["shell", "bell"],
        "blend": ["stop", "frog"],
    }


def test_search_goes_by_beginnings_without_accents_and_by_pattern():
    assert "été" in search(library_rules("fr"), text="HIV ete")[0].ladder.key
    counts = [len(each.patterns["ee"]) for each in search(library_rules("en"), pattern="ee")]
    assert len(counts) > 2
    assert counts == sorted(counts, reverse=True)


def test_a_guest_browses_teaches_and_prints_while_pages_are_open(db, client):
    assert titles(client.get("/library/?text=ground+seed&ages=6-8&season=spring")) == [SEED.title]
    assert client.get("/library/?topic=nothing").context["form"].errors
    assert SEED.clues[-1] in client.get(PAGE).text
    assert client.get(f"{PAGE}teach/").context["taught"]["title"] == SEED.title
    assert client.post(f"{PAGE}print/").url.startswith("/worksheet/made/")
    assert client.get("/library/xx/nothing/").status_code == 404
    Site.objects.update(guests_allowed=False)
    assert client.get(PAGE).url.startswith("/sign-in/")
    assert client.get("/api/v1/library/").status_code == 401


def test_no_pupil_reads_a_key(pupil):
    client = client_for(pupil)
    for path in ("/library/", PAGE, f"{PAGE}teach/"):
        assert client.get(path).status_code == 403
    assert client.post(f"{PAGE}print/").status_code == 403
    assert client.get("/api/v1/library/").status_code == 404
    assert SEED.clues[-1] not in client.get(f"/worksheet/?library={SEED.slug}").text


def test_assigning_marks_the_ladder_and_a_refusal_leaves_nothing(teacher, school_class):
    client, address = client_for(teacher), f"/classes/{school_class.pk}{PAGE}"
    client.post(address)
    client.post(address, {"draft": ""})
    made = [(each.title, bool(each.assigned_at)) for each in school_class.assignments.all()]
    assert made == [(f"{SEED.title} (2)", False), (SEED.title, True)]
    assert [had for _entry, had, _words in client.get("/library/").context["cards"][:2]] == [1, 0]
    school_class.avoid = [SEED.end]
    school_class.save()
    assert SEED.title not in titles(client.get("/library/"))
    assert "Choose another ladder" in client.post(address, follow=True).text
    assert school_class.assignments.count() == 2


@pytest.mark.parametrize("lexicon", ["en", "de", "fr"])
def test_every_ladder_fits_one_page_with_its_key_on_another(lexicon):
    sheets = (worksheet_of(Entry(each, lexicon), "letter") for each in library_ladders(lexicon))
    assert {len(lay_out(sheet, 10).pages) for sheet in sheets} == {2}


def test_the_worksheet_page_keeps_a_ladders_clues_and_capitals(db, client):
    ladder = next(each for each in library_ladders("de") if "sehe" in each.key)
    page = client.get(f"/worksheet/?lexicon=de&library={ladder.slug}")
    sent = page.context["picker"].data.copy()
    del sent["again"]
    sent.setlist("keys", page.context["keys"])
    for response in (page, client.post("/worksheet/", dict(sent.lists()))):
        ((found, _notes, clues, _boxes),) = response.context["ladders"]
        assert (found.key, found.names) == (ladder.key, ladder.names)
        assert [clue.text for clue in clues] == list(ladder.clues)
    assert sent["title"] == ladder.title


def test_the_api_lists_and_drafts(teacher, school_class):
    client, address = client_for(teacher), f"/api/v1/classes/{school_class.pk}/library/"
    assert client.get("/api/v1/library/?lexicon=de").json()["count"] == len(library_ladders("de"))
    made = client.post(address, {"slug": SEED.slug}, "application/json")
    assert (made.status_code, made.json()["title"]) == (201, SEED.title)
    (listed,) = client.get(f"{address}?text=ground+seed").json()["results"]
    assert (listed["had"], listed["key"]) == (True, SEED.key)


def test_the_command_prints_the_fixed_shape():
    call_command("library", "--lexicon", "en_gb", "--json", stdout=(out := StringIO()))
    first = json.loads(out.getvalue())["puzzles"][0]
    assert first.keys() >= {"title", "topic", "ages", "start", "end", "par", "key", "clues"}
    assert (first["ages"], first["par"], first["key"]) == ("6-8", len(first["clues"]), SEED.key)
