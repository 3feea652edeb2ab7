import re

import pytest

from classroom.assignments.sequences import save_sequence
from classroom.jobs.runner import drain
from classroom.models import Job, PhonicsSequence
from tests.factories import client_for, make_class, make_pupil, make_teacher
from tests.printing.reading import body, texts


@pytest.fixture
def api(teacher):
    return client_for(teacher)


def post(api, address, **data):
    return api.post(f"/api/v1/{address}", data, content_type="application/json")


def pages_of(api, ordered):
    assert (ordered.status_code, ordered.json()["pdf"]) == (202, None)
    drain()
    done = api.get(f"/api/v1/documents/{ordered.json()['id']}/").json()
    assert (done["status"], done["percent"]) == ("done", 100)
    return texts(body(api.get(done["pdf"], headers={"Accept": "application/pdf"})))


def test_a_pack_is_ordered_watched_and_fetched(pango, api, assignment, pupil):
    (page,) = pages_of(api, post(api, f"assignments/{assignment.pk}/print/", key=False))
    assert page.startswith("Ada Okafor")
    assert api.get("/api/v1/documents/").json()["count"] == 1


def test_cards_are_ordered_for_one_pupil(pango, api, pupil, classmate):
    (page,) = pages_of(api, post(api, f"classes/{pupil.school_class_id}/cards/", pupil=pupil.pk))
    assert ("Ada" in page, "Ben" in page) == (True, False)


def test_a_worksheet_takes_pairs_and_typed_keys(pango, api):
    ladders = [
        {"start": "cold", "end": "warm"},
        {"start": "cat", "end": "dog", "key": ["cot", "cog"]},
    ]
    _sheet, key = pages_of(api, post(api, "worksheets/", ladders=ladders, avoid=["ward"]))
    assert "CAT COT COG DOG" in key
    assert "WARD" not in key


@pytest.mark.parametrize(
    ("data", "reason"),
    [
        ({"ladders": [{"start": "cold", "end": "epic"}]}, "aloof"),
        ({"ladders": [{"start": "cat", "end": "dog", "key": ["shit"]}]}, "blocked word"),
        ({"ladders": [{"start": "cat", "end": "dog"}], "moves": ["jump"]}, "jump"),
        ({"ladders": [{"start": "cat", "end": "dog"}], "per_page": 3}, "per_page"),
    ],
)
def test_a_bad_worksheet_is_refused_with_the_reason(api, data, reason):
    response = post(api, "worksheets/", **data)
    assert response.status_code == 400
    assert reason in response.text


def test_a_failed_pdf_is_retried(api, assignment):
    document = post(api, f"assignments/{assignment.pk}/print/").json()
    Job.objects.update(status="failed", error="No Pango")
    assert post(api, f"documents/{document['id']}/retry/").json()["status"] == "pending"


def test_an_outsider_finds_nothing(api, assignment, other_teacher):
    document = post(api, f"assignments/{assignment.pk}/print/").json()
    outsider, stranger = client_for(other_teacher), make_pupil(make_class(other_teacher))
    cards = f"classes/{assignment.school_class_id}/cards/"
    assert outsider.get("/api/v1/documents/").json()["count"] == 0
    assert post(outsider, f"documents/{document['id']}/retry/").status_code == 404
    assert post(outsider, f"assignments/{assignment.pk}/print/").status_code == 404
    assert post(api, cards, pupil=stranger.pk).status_code == 404


def script_of(api, **data):
    ordered = post(api, "worksheets/", kind="phonics", **data)
    return " ".join(pages_of(api, ordered)[-1].split())


def dictated_in(script):
    return set(re.findall("“([a-z]+)”", script))


def test_a_worksheet_of_chains_follows_a_lesson(pango, api):
    words = dictated_in(script_of(api, lesson="ufli-45", find={"source": "suggest", "seed": 1}))
    assert len([word for word in words if "sh" in word]) >= 0.6 * len(words) > 0


@pytest.mark.parametrize("lesson", [{}, {"lesson": "ufli-45"}])
def test_a_worksheet_of_chains_keeps_to_the_graphemes_given(pango, api, lesson):
    find = {"source": "suggest", "length": 3, "steps": 4, "seed": 1}
    script = script_of(api, graphemes=list("satpin"), reading_steps=True, find=find, **lesson)
    assert set() < set("".join(dictated_in(script))) <= set("satpin")
    assert "What is the word?" in script


def test_a_worksheet_takes_her_own_sequence_and_no_one_elses(pango, api, teacher):
    sequence = save_sequence(PhonicsSequence(owner=teacher, name="Ours", text="1. m a t c p"))
    asked = {"lesson": sequence.scheme.lessons[0].name, "find": {"source": "suggest"}}
    assert set() < set("".join(dictated_in(script_of(api, **asked)))) <= set("matcp")
    refused = post(client_for(make_teacher("Other")), "worksheets/", kind="phonics", **asked)
    assert refused.status_code == 400
    assert "no such lesson" in refused.json()["detail"]


def test_a_sheet_for_the_youngest_is_asked_for_or_follows_the_class(pango, api, assignment, pupil):
    ladders = [{"start": "cat", "end": "dog"}]
    sheet, _key = pages_of(api, post(api, "worksheets/", ladders=ladders, youngest=True))
    assert "Cut out the tiles" in sheet
    assignment.school_class.simple_board = True
    assignment.school_class.save()
    address = f"assignments/{assignment.pk}/print/"
    assert "Cut out the tiles" in pages_of(api, post(api, address))[0]
    assert "Cut out" not in pages_of(api, post(api, address, youngest=False))[0]
