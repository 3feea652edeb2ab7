import gzip
import json

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import OperationalError, connection

from tests.factories import client_for

MB = 2**20
JSON = "application/json"


@pytest.mark.parametrize(
    ("path", "content_type", "limit"),
    [
        ("/api/v1/outbox/", JSON, 1),
        ("/sign-in/", "application/x-www-form-urlencoded", 1),
        ("/api/v1/word-lists/", JSON, 16),
        ("/api/v1/classes/1/roster/", JSON, 16),
        ("/word-lists/", "multipart/form-data; boundary=x", 16),
    ],
)
def test_an_oversized_body_is_refused_unread(client, path, content_type, limit):
    response = client.generic("POST", path, "x", content_type, CONTENT_LENGTH=str(limit * MB + 1))
    assert response.status_code == 413
    assert f"larger than {limit} MB" in response.text


def test_a_word_list_of_ten_megabytes_gets_through(client, db):
    upload = SimpleUploadedFile("words.txt", b"cold\n" * 2 * MB)
    assert client.post("/word-lists/", {"file": upload}).status_code == 302  # to sign in


def test_a_body_of_unstated_length_is_refused(client):
    assert (
        client.generic("POST", "/api/v1/outbox/", HTTP_TRANSFER_ENCODING="chunked").status_code
        == 411
    )


@pytest.mark.parametrize(
    "send",
    [
        lambda client: client.get("/join/a%00b/"),
        lambda client: client.get("/join/?code=a%00b"),
        lambda client: client.post("/sign-in/", {"email": "a\0b"}),
        lambda client: client.post("/api/v1/outbox/", {"x": ["\\\0"]}, JSON),
        lambda client: client.get("/", headers={"Cookie": r'sessionid="abcdefgh\000"'}),
    ],
    ids=["path", "query", "form", "JSON", "cookie"],
)
def test_a_null_character_is_refused(client, send):
    response = send(client)
    assert response.status_code == 400
    assert "null character" in response.text


def test_text_that_only_spells_a_null_character_passes(client, db):
    body = json.dumps({"ticket": "none", "events": [], "x": r"\u0000"})
    assert client.post("/api/v1/outbox/", body, JSON).status_code == 200


def test_endlessly_nested_json_is_refused(client, db):
    assert client.post("/api/v1/outbox/", "[" * 100_000, JSON).status_code == 400


@pytest.mark.parametrize("path", ["/", "/classes/", "/api/v1/classes/", "/nowhere/", "/healthz"])
@pytest.mark.parametrize("signed_in", [True, False])
def test_without_the_database_no_page_gives_a_500(teacher, path, signed_in):
    def fail(*_):
        raise OperationalError("connection refused")

    client = client_for(teacher if signed_in else None)
    client.raise_request_exception = False
    with connection.execute_wrapper(fail):
        response = client.get(path)
    needs_no_database = {"/classes/": 302, "/api/v1/classes/": 401} if not signed_in else {}
    assert response.status_code == needs_no_database.get(path, 503)


def test_a_static_file_is_compressed_and_still_revalidates(client, db):
    plain = b"".join(client.get("/static/css/site.css").streaming_content)
    headers = {"Accept-Encoding": "gzip"}
    response = client.get("/static/css/site.css", headers=headers)
    assert gzip.decompress(b"".join(response.streaming_content)) == plain
    again = client.get(
        "/static/css/site.css", headers=headers | {"If-None-Match": response["ETag"]}
    )
    assert again.status_code == 304


def test_a_page_is_compressed_and_a_font_is_not(client, db):
    page = client.get("/", headers={"Accept-Encoding": "gzip"})
    assert b"Laddergram" in gzip.decompress(page.content)
    font = "/static/fonts/andika-latin-400-normal.woff2"
    response = client.get(font, headers={"Accept-Encoding": "gzip"})
    assert b"".join(response.streaming_content).startswith(b"wOF2")


def test_a_query_that_is_too_large_is_no_outage(teacher):
    count = 260_000 if connection.vendor == "sqlite" else 66_000

    def enlarge(execute, sql, parameters, *rest):
        return execute(f"SELECT 1 IN ({', '.join(['%s'] * count)})", [1] * count, *rest)

    client = client_for(teacher)
    client.raise_request_exception = False
    with connection.execute_wrapper(enlarge):
        assert client.get("/api/v1/classes/").status_code == 500
