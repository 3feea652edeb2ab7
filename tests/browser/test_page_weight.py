"""The weight of a pupil's first page. A QR code can make that any board."""

import pytest

from classroom.kinds import KINDS
from tests.factories import COLD_WARM, client_for, make_assignment

MOST_BYTES = 150_000  # 200 KB are promised
HEADERS = 700  # bytes for each answer, rounded up
LADDERS = {
    "carroll": {},
    "clue": {"clues": ["A clue"] * (len(COLD_WARM) - 1)},
    "phonics": {"keys": [["cat", "hat", "bat", "rat"]], "graphemes": list("cathbr")},
    "spelling": {"keys": [["", "because", "friend"]], "clues": ["", ""]},
    "picture": {"keys": [["hat", "cat", "car", "star"]], "clues": [""] * 3},
}


def weight(open_page, user, path):
    """The live server sends static files past the middleware, so each is fetched again with it."""
    page, addresses = open_page(user, viewport={"width": 1920, "height": 1080}), []
    page.on("response", lambda response: response.ok and addresses.append(response.url))
    assert page.goto(path, wait_until="networkidle").ok
    assert any(address.endswith(".woff2") for address in addresses)
    client = client_for(user)
    answers = (client.get(address, headers={"Accept-Encoding": "gzip"}) for address in addresses)
    return sum(HEADERS + len(answer.getvalue()) for answer in answers)


def test_signing_in_home_and_my_climb_are_light(open_page, assignment, pupil):
    for user, path in [(None, "/join/"), (pupil, "/my/"), (pupil, "/my/climb/")]:
        assert weight(open_page, user, path) < MOST_BYTES, path


@pytest.mark.parametrize("kind", KINDS)
def test_a_board_is_light(open_page, school_class, pupil, kind):
    assignment = make_assignment(school_class, kind=kind, **LADDERS[kind])
    assert weight(open_page, pupil, f"/my/assignments/{assignment.pk}/1/") < MOST_BYTES
