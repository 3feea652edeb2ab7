"""Bodies far past the limit, sent to both web servers."""

import subprocess
from contextlib import closing
from http.client import HTTPConnection

import pytest

from classroom.serving.oversized import MAX_DISCARDED_BYTES
from tests import needs
from tests.services.lesson import ask
from tests.services.servers import embedded, postgres, redis

MB = 2**20
TOO_LARGE = "It is larger than 16 MB. Nothing was changed."


@pytest.fixture(scope="module", params=["waitress", "granian"])
def site(request):
    if request.param == "waitress":
        with embedded() as site:
            yield site
    else:
        with postgres(durable=False) as database, redis() as broker:
            env = {"DATABASE_URL": database.url, "REDIS_URL": broker.url}
            with embedded(env=env | {"LADDERGRAM_PROCESSES": "1"}) as site:
                yield site


def post(site, path, chunks, headers):
    """Like a browser, this reads nothing until it has sent everything."""
    with closing(HTTPConnection("127.0.0.1", site.port, timeout=60)) as connection:
        connection.request("POST", path, chunks, headers)
        response = connection.getresponse()
        return response.status, response.read().decode()


def upload_of(size):
    return {"Content-Type": "multipart/form-data; boundary=x", "Content-Length": str(size)}


@pytest.mark.parametrize("path", ["/word-lists/", "/api/v1/word-lists/"])
@pytest.mark.parametrize("megabytes", [17, 35, 100])
def test_the_sender_gets_to_read_the_refusal(site, path, megabytes):
    status, text = post(site, path, [bytes(MB)] * megabytes, upload_of(megabytes * MB))
    assert (status, TOO_LARGE in text) == (413, True)


def test_so_does_a_pupils_route_with_its_lower_limit(site):
    status, text = post(site, "/api/v1/outbox/", bytes(15 * MB), {})
    assert (status, "larger than 1 MB" in text) == (413, True)


def test_a_long_body_of_unstated_length_is_answered_too(site):
    status, text = post(site, "/api/v1/word-lists/", iter([bytes(MB)] * 35), {})
    assert (status, text.startswith('{"detail"')) in [(411, True), (413, True)]


def test_past_the_bound_the_answer_does_not_wait_for_the_body(site):
    status, text = post(site, "/api/v1/word-lists/", None, upload_of(MAX_DISCARDED_BYTES + 1))
    assert (status, TOO_LARGE in text) == (413, True)


@pytest.mark.parametrize("megabytes", [35, 300])
def test_curl_prints_the_refusal(site, tmp_path, megabytes):
    path = tmp_path / "words.txt"
    with path.open("wb") as file:
        file.truncate(megabytes * MB)
    curl = [needs.program("curl", package="curl"), "-sS", "--noproxy", "*"]
    command = [*curl, "--expect100-timeout", "30", "-F", f"file=@{path}"]
    answer = subprocess.check_output([*command, f"{site.url}/api/v1/word-lists/"], text=True)
    assert TOO_LARGE in answer


@pytest.mark.parametrize("parameter", ["charset=hex", "charset=utf-7", "charset*=none''%41"])
def test_a_charset_that_django_trips_over_is_refused(site, parameter):
    headers = {"Content-Type": f"application/json; {parameter}"}
    status, answer = ask(site, "POST", "/api/v1/outbox/?a=b", {}, headers=headers)
    assert (status, answer) == (400, {"detail": "Its text cannot be read. Send it as UTF-8."})


@pytest.mark.parametrize(("megabytes", "expected"), [(35, "null character"), (101, "than 100 MB")])
def test_a_scan_may_be_larger(site, megabytes, expected):
    """The refusal of the null at its very end shows that all of it came."""
    part = b'--x\r\nContent-Disposition: form-data; name="file"'
    body = part + b'; filename="a"\r\n\r\n' + bytes(megabytes * MB) + b"\r\n"
    body += part + b"\r\n\r\n\0\r\n--x--\r\n"
    assert expected in post(site, "/api/v1/classes/1/scans/", body, upload_of(len(body)))[1]
