"""Free games from both ends, and the daily result."""

import pytest
from django.utils import timezone

from tests.factories import COLD_WARM
from tests.play.playing import Player


def lower(player):
    return [rung["word"] for rung in player.board["lower"]["rungs"]]


def test_the_lower_part_takes_words_undos_and_hints_until_the_parts_meet():
    player = Player().deal().move("word", word="harm", upward=True)
    assert (lower(player), player.ladder, player.tally["played"]) == (["warm", "harm"], ["cold"], 1)
    assert player.move("word", word="cord", upward=True).board["verdict"]["upward"]
    assert lower(player.move("back", upward=True)) == ["warm"]
    assert len(lower(player.move("hint", upward=True))) == 2
    player.move("back", upward=True).move("word", word="ward", upward=True).type("cord", "card")
    assert player.ladder == COLD_WARM and "lower" not in player.board
    assert player.board["result"]["figures"][-1]["value"] == "7 / 8"


def test_a_game_climbed_from_the_end_alone_counts_on_the_account(pupil):
    player = Player(pupil).deal()
    for word in ("ward", "card", "cord"):
        player.move("word", word=word, upward=True)
    assert (player.ladder, player.turn["share"]) == (COLD_WARM, "")
    assert player.stats()["At par or under"] == 1


@pytest.mark.parametrize("lexicon", ["en", "de", "fr"])
def test_a_daily_result_holds_no_word_of_the_ladder(lexicon):
    order = {"lexicon": lexicon, "day": timezone.now().date().isoformat()}
    given_up = Player().deal("daily", **order).move("give_up")
    key = [rung["word"] for rung in given_up.board["key"]]
    player = Player().deal("daily", **order).move("hint")
    assert player.turn["share"] == given_up.turn["share"] == ""
    _date, squares, figures = player.type(*key[2:]).turn["share"].split("\n")
    par = len(key) - 1
    assert (squares, figures) == ("🟩" * par + "💡", f"Steps: {par}. Par: {par}.")
