import pytest
from django.test import Client

from classroom.jobs.runner import drain
from classroom.models import Document, Job, Site
from classroom.printing import documents, worksheet_views
from tests.factories import client_for, make_assignment
from tests.printing.reading import body, texts

pytestmark = pytest.mark.django_db

COLD = "cold cord card ward warm"
FORM = {
    "source": "words",
    "lexicon": "en",
    "level": "all",
    "prefer_everyday": "on",
    "help_level": "none",
    "spare": 0,
    "paper": "a4",
    "capitals": "on",
    "keys": [COLD],
}


def send(client, **fields):
    return client.post("/worksheet/", {**FORM, **fields})


def test_the_page_opens_with_four_ladders_ready_to_print(client):
    response = client.get("/worksheet/", headers={"Accept-Language": "en-US"})
    assert len(response.context["keys"]) == 4
    assert response.context["form"]["paper"].value() == "letter"
    assert not response.context["form"].errors


def test_a_link_from_the_solver_opens_with_its_pair(client):
    response = client.get("/worksheet/?start=wald&end=halt&lexicon=de")
    (key,) = response.context["keys"]
    assert (key.split()[0], key.split()[-1]) == ("wald", "halt")


def test_ladders_are_added_replaced_and_removed(client):
    def ends(**fields):
        keys = send(client, start="cat", end="dog", **fields).context["keys"]
        return [key.split()[-1] for key in keys]

    assert ends(again="add") == ["warm", "dog"]
    assert ends(again="replace") == ["dog"]
    assert ends(remove="0", keys=[COLD, "cat cot"]) == ["cot"]


def test_searching_again_without_a_rung_keeps_the_ends(client):
    (key,) = send(client, without="ward").context["keys"]
    assert "ward" not in key.split()
    assert (key.split()[0], key.split()[-1]) == ("cold", "warm")


@pytest.mark.parametrize(
    ("end", "reason"), [("qqqq", "not in the word list"), ("epic", "aloof"), ("", "missing")]
)
def test_a_failed_search_says_why_and_keeps_the_sheet(client, end, reason):
    response = send(client, start="cold", end=end, again="replace")
    assert reason in response.text
    assert response.context["keys"] == [COLD]


def test_a_key_that_breaks_the_rules_is_never_printed(client):
    html = client.post(
        "/worksheet/preview/", {**FORM, "keys": ["cold zzzz warm"], "key": "on"}
    ).text
    assert "WARM" in html
    assert "ZZZZ" not in html


def test_no_pdf_is_made_of_a_ladder_that_she_has_not_seen(client):
    refused = send(client, pdf="", avoid="cord", shown=COLD)
    assert "have changed a ladder" in refused.text
    assert not Job.objects.exists()
    shown = refused.context["shown"]
    assert "cord" not in shown
    assert send(client, pdf="", avoid="cord", shown=shown).status_code == 302
    (sheet,) = Job.objects.get().payload["worksheet"]["sheets"]
    assert [rung["word"] for rung in sheet["ladders"][0]["rungs"]] == shown.split()


def test_switching_the_word_list_and_back_loses_no_ladder(client):
    refused = send(client, pdf="", lexicon="fr")
    assert "do not allow every ladder" in refused.text
    assert refused.context["keys"] == [COLD]
    assert send(client, lexicon="fr", remove="1", keys=[COLD, "cat cot"]).context["keys"] == [COLD]


def test_a_guests_pdf_and_all_she_typed_go_when_it_is_fetched(pango, client):
    page = send(client, pdf="", title="Secret title").url
    assert Job.objects.get().queue == "guest"
    drain()
    assert client.head(page + "pdf/").status_code == 200
    (text,) = texts(body(client.get(page + "pdf/")))
    assert "Secret title" in text
    assert not Job.objects.exists()
    assert not Document.objects.exists()
    assert "This PDF is gone" in client.get(page).text


def test_a_guest_has_fewer_pages_than_a_teacher(client, teacher):
    many = {"pdf": "", "per_page": 1, "keys": [COLD] * 21}
    assert "more than 20 pages" in send(client, **many).text
    assert send(client_for(teacher), **many).url.startswith("/documents/")
    assert "up to 40 ladders" in send(client_for(teacher), pdf="", keys=[COLD] * 41).text


@pytest.mark.parametrize("limit", ["GUEST_PDFS_AN_HOUR", "GUEST_PDFS_WAITING"])
def test_guests_are_limited_and_teachers_at_their_address_are_not(teacher, monkeypatch, limit):
    monkeypatch.setattr(documents, limit, 2)
    assert [send(Client(), pdf="").status_code for _ in range(3)] == [302, 302, 429]
    assert send(client_for(teacher), pdf="").status_code == 302


def test_a_guests_searches_are_limited(client, monkeypatch):
    monkeypatch.setattr(worksheet_views, "GUEST_REQUESTS_A_MINUTE", 1)
    assert [send(client).status_code for _ in range(2)] == [200, 429]


def test_the_page_is_closed_to_a_pupil_with_a_test_open(pupil):
    assert send(client_for(pupil)).status_code == 200
    make_assignment(pupil.school_class, mode="test")
    assert send(client_for(pupil)).status_code == 403
    assert "CORD" not in client_for(pupil).post("/worksheet/preview/", {**FORM, "key": "on"}).text


def test_the_administrator_can_close_the_page_to_guests(client):
    Site.objects.update_or_create(pk=1, defaults={"guests_allowed": False})
    assert client.post("/worksheet/preview/", FORM).status_code == 302
    assert "sign-in" in send(client, pdf="").url
    assert not Job.objects.exists()


def test_no_suggested_ladder_starts_or_ends_on_anothers_rung(client):
    for _ in range(3):
        found = send(client, source="suggest", preset="first", count=12, again="replace")
        keys = [key.split() for key in found.context["keys"]]
        assert len(keys) == 12
        ends = {word for key in keys for word in (key[0], key[-1])}
        assert ends.isdisjoint(word for key in keys for word in key[1:-1])
