"""What the API answers to each kind of refusal. Released programs rely on every row."""

import pytest

from classroom.answers import log
from classroom.play import restrictions
from tests.factories import PASSWORD, client_for, climb, make_class

NO_LADDER = {"start": "cold", "end": "zzzz"}
TOKEN = {"name": "Script", "current_password": PASSWORD}
SHEET = {"ladders": [{"start": "cold", "end": "warm"}]}
FAULTY_SHEET = {"ladders": [{"start": "cold", "end": "warm", "key": ["cold", "c4rt", "warm"]}]}
PAPER = {"position": 1, "words": "cord"}


@pytest.fixture
def send(teacher, assignment, pupil):
    """Sends a request as the teacher of a pupil who has started on a ladder."""
    puzzle = assignment.puzzles.get()
    climb(puzzle, pupil, "cord")
    ids = {
        "class": pupil.school_class_id,
        "empty": make_class(teacher, "Wrens").pk,
        "work": assignment.pk,
        "puzzle": puzzle.pk,
    }

    def send(request, data):
        method, path = request.format(**ids).split()
        data = {**data, "pupil": pupil.pk} if data is PAPER else data
        return getattr(client_for(teacher), method)(f"/api/v1/{path}", data, "application/json")

    return send


def assert_refused(response, status, key, text, retry_after=None):
    """A `detail` is one text, and any other key has a list of them."""
    body = response.json()
    assert (response.status_code, list(body)) == (status, [key]), body
    assert isinstance(body[key], str if key == "detail" else list)
    assert text in "".join(body[key])
    assert response.headers.get("Retry-After") == retry_after


@pytest.mark.parametrize(
    ("asked", "data", "status", "key", "text"),
    [
        ("post classes/", {}, 400, "name", "required"),
        ("post tools/solver/", NO_LADDER, 400, "detail", "zzzz"),
        ("post tools/check/", {"ladder": "cold"}, 400, "detail", "2 to 200 words"),
        ("post play/moves/", {"game": "old", "action": "hint"}, 409, "detail", "cannot go on"),
        ("post tokens/", {**TOKEN, "current_password": "no"}, 400, "current_password", "not your"),
        ("post account/erase/", {"password": "no"}, 400, "detail", "not your password"),
        ("post classes/{class}/erase/", {"name": "Wrens"}, 400, "detail", "type “Robins”"),
        ("patch assignments/{work}/", {"kind": "clue"}, 400, "kind", "keeps its kind"),
        (
            "post assignments/{work}/puzzles/",
            {"source": "words", **NO_LADDER},
            400,
            "non_field_errors",
            "zzzz",
        ),
        ("delete puzzles/{puzzle}/", {}, 409, "detail", "have started"),
        ("post assignments/{work}/accept/", {"word": "c4t"}, 400, "detail", "letters"),
        ("post assignments/{work}/paper/", PAPER, 409, "detail", "Send “replace”"),
        ("post worksheets/", FAULTY_SHEET, 400, "detail", "c4rt"),
        ("post classes/{empty}/cards/", {}, 400, "detail", "no pupil to print for"),
    ],
)
def test_a_refusal(send, asked, data, status, key, text):
    assert_refused(send(asked, data), status, key, text)


@pytest.mark.parametrize(
    ("limit", "asked", "data", "status", "text"),
    [
        ("accounts.account_changes.MAX_TOKENS", "post tokens/", TOKEN, 400, "Revoke one"),
        ("printing.documents.PDFS_WAITING_FOR_A_TEACHER", "post worksheets/", SHEET, 429, "PDFs"),
    ],
)
def test_a_limit_that_is_reached(send, monkeypatch, limit, asked, data, status, text):
    monkeypatch.setattr(f"classroom.{limit}", 0)
    assert_refused(send(asked, data), status, "detail", text)


def test_too_many_wrong_passwords(send, monkeypatch):
    monkeypatch.setattr("classroom.accounts.teacher_sign_in.MISSES_ON_A_DEVICE", 1)
    send("post tokens/", {**TOKEN, "current_password": "no"})
    assert_refused(send("post tokens/", TOKEN), 429, "detail", "Too many wrong passwords")


def test_the_open_tools_say_how_long_to_wait(send, monkeypatch):
    monkeypatch.setitem(restrictions.A_MINUTE, "search", 1)
    send("post tools/solver/", NO_LADDER)
    assert_refused(send("post tools/solver/", NO_LADDER), 429, "detail", "Too many", "60")


def test_a_full_log(assignment, pupil, monkeypatch):
    submission = climb(assignment.puzzles.get(), pupil, "cord")
    monkeypatch.setattr(log, "MAX_ENTRIES", 1)
    events = {"events": [{"id": "next", "action": "word", "word": "card"}]}
    path = f"/api/v1/my/submissions/{submission.pk}/events/"
    response = client_for(pupil).post(path, events, "application/json")
    assert_refused(response, 400, "detail", "too many tries")
