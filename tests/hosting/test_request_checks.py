"""Bad requests that are refused in one place, whatever their route."""

import json

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection
from django.test import Client
from hypothesis import given
from hypothesis import strategies as st

from classroom.hosting.request_checks import MAX_JSON_DEPTH, Unacceptable, screen
from tests.factories import client_for
from tests.routes import all_routes, make_world

JSON = "application/json"
FORM = "application/x-www-form-urlencoded"
LONE = "a%ED%A0%80b"


def body(content, content_type=JSON, **extra):
    return lambda client, path: client.generic("POST", path, content, content_type, **extra)


def six_files(client, path):
    return client.post(path, {"file": [SimpleUploadedFile("a.txt", b"cat") for _ in range(6)]})


def says(response, path, status, words):
    """As JSON in the API, and elsewhere on one of our own pages."""
    if response.status_code != status:
        return False
    if path.startswith("/api/"):
        return words in response.json()["detail"]
    return words in response.text and "site.css" in response.text


BAD = {
    "surrogate in a field": (body(r'{"lexicon": "a\ud800b"}'), "lone surrogate"),
    "surrogate in a name": (body(r'{"\uDC00": 1}'), "lone surrogate"),
    "surrogate as any type": (body(r'{"lexicon": "\ud800"}', "*/*"), "lone surrogate"),
    "surrogate in a form": (body(f"lexicon={LONE}", FORM), "lone surrogate"),
    "surrogate in a query": (lambda client, path: client.get(f"{path}?q={LONE}"), "lone surrogate"),
    "surrogate in a header": (body("{}", HTTP_AUTHORIZATION="Bearer \xed\xa0\x80"), "surrogate"),
    "surrogate in UTF-7": (body('{"lexicon": "+2AA-"}', f"{JSON}; charset=utf-7"), "UTF-8"),
    "surrogate's bytes": (body(b'{"lexicon": "\xed\xa0\x80"}'), "UTF-8"),
    "nesting": (body("[" * 100_000), "nested too deeply"),
    "six files": (six_files, "more than 5 files"),
    "many fields": (body("a=1&" * 6101, FORM), "more than 6100 fields"),
    "no boundary": (body("x", "multipart/form-data"), "damaged"),
}


@pytest.mark.parametrize("name", BAD)
def test_every_route_says_what_is_wrong(db, name):
    send, words = BAD[name]
    world = make_world()
    client = client_for(world["teacher"])
    paths = [route.path(world) for route in all_routes()]
    assert [path for path in paths if not says(send(client, path), path, 400, words)] == []


def is_refused(rf, text):
    try:
        screen(rf.generic("POST", "/", text, JSON))
    except Unacceptable:
        return True
    return False


def test_json_is_refused_just_when_it_would_hold_a_bad_character(rf):
    pieces = ["\ud83d", "\ude00", "\0", "\\", '"', "ud800", "u0000", "[" * 40, "é"]

    @given(st.lists(st.sampled_from(pieces), max_size=5))
    def check(parts):
        text = json.dumps({"word": "".join(parts)})
        word = json.loads(text)["word"]
        assert is_refused(rf, text) == any(c == "\0" or "\ud800" <= c <= "\udfff" for c in word)

    check()


def test_only_depth_counts_as_nesting(rf):
    assert not is_refused(rf, json.dumps([[{}]] * 100))
    assert not is_refused(rf, "[" * MAX_JSON_DEPTH + "]" * MAX_JSON_DEPTH)
    assert is_refused(rf, "[" * (MAX_JSON_DEPTH + 1) + "]" * (MAX_JSON_DEPTH + 1))


@pytest.mark.parametrize("path", ["/api/v1/nowhere/", "/api/", "/nowhere/"])
def test_an_unknown_address(client, db, path):
    assert says(client.get(path), path, 404, "There is nothing here")


@pytest.mark.parametrize("path", ["/api/v1/classes/", "/"])
def test_a_wrong_host(client, db, settings, path):
    settings.ALLOWED_HOSTS = ["school.example"]
    assert says(client.get(path), path, 400, "LADDERGRAM_URL")


@pytest.mark.parametrize(("path", "allowed"), [("/api/v1/docs/", "GET"), ("/sign-out/", "POST")])
def test_a_wrong_method(client, db, path, allowed):
    response = client.put(path)
    assert says(response, path, 405, "cannot be opened in this way")
    assert allowed in response["Allow"]


def test_a_missing_csrf_token_under_the_api(db):
    path = "/api/v1/docs/"
    assert says(Client(enforce_csrf_checks=True).post(path), path, 403, "not allowed")


@pytest.mark.parametrize("path", ["/api/v1/classes/", "/classes/"])
def test_a_crash(teacher, path):
    client = client_for(teacher)
    client.raise_request_exception = False
    with connection.execute_wrapper(lambda *_: 1 / 0):
        assert says(client.get(path), path, 500, "Something went wrong")
