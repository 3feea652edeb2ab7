"""A challenge keeps the rules of the solve that it came from."""

import pytest
from django.core import signing

from tests.factories import client_for
from tests.play.playing import Player, post

pytestmark = pytest.mark.django_db


def solver_link(client, **fields):
    asked = {"start": "cold", "end": "warm", "lexicon": "en", **fields}
    page = client.post("/tools/solver/", asked)
    assert page.context["link"].endswith(page.context["path"])
    return page.context["path"]


def follow(client, link):
    return Player().deal(**client.get(link).context["order"])


def test_the_solvers_link_keeps_the_avoided_word(client):
    link = solver_link(client, avoid="cord", common_only="on")
    assert link == "/play/challenge/?start=cold&end=warm&lexicon=en&avoid=cord"
    solved = post(client, "tools/solver", start="cold", end="warm", avoid=["cord"])
    player = follow(client, link)
    assert player.turn["par"] == solved.json()["steps"]
    assert player.turn["task"].endswith("Do not use: cord.")
    assert player.type("cord").ladder == ["cold"]
    for _ in range(50):
        assert "cord" not in player.move("hint").ladder
        if player.board["result"]:
            break
    assert player.board["result"]
    assert client.get(link).context["link"].endswith(link)


def test_a_rare_word_counts_though_the_solver_used_common_words_only(client):
    player = follow(client, solver_link(client, avoid="cord", common_only="on"))
    assert player.type("wold").ladder == ["cold", "wold"]


def test_a_link_hands_on_no_rude_word_and_no_classs_words(client, pupil):
    link = "/play/challenge/?start=cold&end=warm&lexicon=en&avoid=fuck+kill+zzzz+ladder+bold"
    assert follow(client, link).turn["task"].endswith("Do not use: bold.")
    pupil.school_class.avoid = ["card"]
    pupil.school_class.save()
    assert "card" not in solver_link(client_for(pupil), avoid="bold")


def test_a_plain_link_finds_the_game_that_a_browser_holds(client):
    order = client.get("/play/challenge/?start=cold&end=warm&lexicon=en").context["order"]
    assert list(order.values()) == ["challenge", "en", False, "cold", "warm"]


def test_a_game_signed_without_avoided_words_goes_on():
    player, salt = Player().deal(), "laddergram.play.1"
    fields = signing.loads(player.turn["game"], salt=salt)
    del fields["avoid"]
    player.turn["game"] = signing.dumps(fields, salt=salt, compress=True)
    assert player.type("cord").ladder == ["cold", "cord"]
