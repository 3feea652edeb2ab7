import json
from dataclasses import asdict
from datetime import date

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

import ladders
from classroom.classes.exports import class_data, pupil_data
from classroom.languages import SITE_LANGUAGES
from classroom.models import DailyPuzzle, PlayRecord
from classroom.play import new_games
from tests.factories import COLD_WARM
from tests.play.playing import Player, post


def figures(player):
    return [figure["value"] for figure in player.board["result"]["figures"]]


def solve_daily(player, server_clock, day):
    server_clock(f"{day} 12:00")
    player.deal("daily", day=day).type(*DailyPuzzle.objects.get(day=day).key[1:])


def test_a_ladder_is_shown_against_par_with_carrolls_marks():
    player = Player().deal().type("CORD ", "card", "care", "ware", "warm")
    assert player.board["result"]["solved"]
    assert figures(player) == ["5", "+1", "7 / 8"]
    assert list(player.stats().values()) == [1, 1, 0, 0, 0]


def test_a_faulty_word_is_refused_with_its_reason_and_starts_nothing():
    player = Player().deal().type("card")
    assert player.ladder == ["cold"]
    assert "You changed 2 letters" in player.board["verdict"]["text"]
    assert player.stats()["Played"] == 0


@pytest.mark.parametrize("lexicon", ["en", "de"])
def test_a_rude_word_of_any_language_is_never_sent_back(lexicon):
    player = Player().deal("random", lexicon=lexicon).type("Fuck")
    assert player.board["verdict"]["tone"] == "error"
    assert "fuck" not in json.dumps(player.board).lower()


def test_going_back_works_by_one_by_position_and_by_word():
    player = Player().deal().type("cord", "card", "care", "core")
    assert player.move("back").ladder[-1] == "care"
    assert player.move("back", position=2).ladder[-1] == "card"
    assert player.move("back", word="nope", position=0).ladder[-1] == "card"
    assert player.move("back", word="cold").ladder == ["cold"]


def test_hints_go_on_from_where_the_player_stands_and_forfeit_the_solve():
    player = Player().deal().type("cord", "word")
    assert player.move("hint").ladder[:3] == ["cold", "cord", "word"]
    assert player.move("hint").ladder[-1] == "warm"
    assert not player.board["result"]["solved"]
    assert list(player.stats().values())[:2] == [1, 0]


@pytest.mark.parametrize(
    ("hints", "marks"), [(0, "8 / 8"), (1, "7 / 8"), (5, "3 / 8"), (9, "0 / 8")]
)
def test_each_hint_costs_a_mark(hints, marks):
    player = Player().deal()
    for _ in range(hints):
        player.move("hint").move("back")
    result = player.type("cord", "card", "ward", "warm").board["result"]
    assert result["figures"][-1] == {"label": "Marks", "value": marks}


def test_a_hint_goes_back_to_a_word_that_is_already_on_the_ladder():
    player = Player().deal(start="cord", end="card").type("cold")
    assert player.move("hint").ladder == ["cord"]
    assert "go back" in player.board["verdict"]["text"]


def test_giving_up_shows_a_ladder_from_the_start_and_only_then():
    player = Player().deal().type("bold")
    assert player.board["key"] is None
    key = [rung["word"] for rung in player.move("give_up").board["key"]]
    marked = ladders.mark(ladders.Rules(ladders.load_lexicon("en")), key, start="cold", end="warm")
    assert (marked.valid, marked.steps) == (True, 4)
    assert player.type("bald").ladder == ["cold", "bold"]
    assert list(player.stats().values())[:2] == [1, 0]


@pytest.mark.parametrize(("difficulty", "pars"), [("easy", (3, 4)), ("hard", (7, 8, 9))])
def test_a_random_ladder_has_the_length_and_difficulty_asked_for(difficulty, pars):
    turn = Player().deal("random", length=5, difficulty=difficulty).turn
    assert len(turn["start"]) == 5
    assert turn["par"] in pars


def test_a_challenge_can_make_accents_count():
    player = Player().deal(lexicon="de", start="schon", end="schön", keep_accents=True)
    assert player.type("schön").board["result"]["solved"]


def test_a_pair_without_a_ladder_is_refused(client):
    response = post(client, "play/games", mode="challenge", start="aloof", end="bread")
    assert response.status_code == 400
    assert "No ladder" in response.json()["detail"]


def test_only_a_day_that_is_today_somewhere_can_be_opened_first(client, server_clock):
    def status(day):
        return post(client, "play/games", mode="daily", day=day).status_code

    server_clock("2027-03-02 11:00")  # three dates are in use between 10:00 and 12:00 UTC
    days = ["2027-02-28", "2027-03-01", "2027-03-02", "2027-03-03", "2027-03-04", "0001-01-01"]
    assert list(map(status, days)) == [400, 200, 200, 200, 400, 400]
    server_clock("2027-06-01 11:00")
    assert status("2027-03-01") == 200
    assert DailyPuzzle.objects.count() == 3


def test_a_played_day_outlasts_an_updated_word_list():
    DailyPuzzle.objects.create(lexicon="en", day="2027-03-01", key=["cold", "colq", "corq", "cord"])
    player = Player().deal("daily", day="2027-03-01").type("colq", "corq", "cord")
    assert player.board["result"]["solved"]


def test_a_pair_played_within_the_year_does_not_return_after_an_update(server_clock):
    server_clock("2027-03-01 12:00")
    due = ladders.daily(ladders.Rules(ladders.load_lexicon("en")), date(2027, 3, 1)).key
    DailyPuzzle.objects.create(lexicon="en", day="2026-11-02", key=due)
    key = new_games.daily_key("en", date(2027, 3, 1))
    assert (key[0], key[-1]) != (due[0], due[-1])


def test_a_class_is_not_dealt_or_allowed_the_words_it_avoids(pupil, server_clock):
    server_clock("2027-03-01 12:00")
    everyones = Player().deal("daily", day="2027-03-01").turn["start"]
    pupil.school_class.avoid = [everyones, "cord"]
    pupil.school_class.save()
    assert Player(pupil).deal("daily", day="2027-03-01").turn["start"] != everyones
    assert Player(pupil).deal().type("cord").ladder == ["cold"]


@pytest.mark.parametrize("signed_in", [False, True])
def test_a_streak_counts_solved_days_in_a_row(signed_in, pupil, server_clock):
    player = Player(pupil if signed_in else None)
    for day in ("2027-02-28", "2027-03-01", "2027-03-02", "2027-03-04"):
        solve_daily(player, server_clock, day)
    assert list(player.stats("2027-03-05").values()) == [4, 4, 4, 1, 3]
    assert player.stats("2027-03-06")["Days in a row"] == 0


def test_a_tally_from_the_first_release_still_opens():
    player = Player()
    player.tally = json.loads(
        '{"version": 1, "played": 9, "solved": 7, "at_par": 5, "streak": 2, "best_streak": 3,'
        ' "last_day": "2027-02-28"}'
    )
    assert list(player.stats().values()) == [9, 7, 5, 2, 3]


def test_a_hint_on_one_device_counts_on_another(pupil, server_clock):
    server_clock("2027-03-01 12:00")
    Player(pupil).deal("daily", day="2027-03-01").move("hint")
    at_home = Player(pupil)
    solve_daily(at_home, server_clock, "2027-03-01")
    assert not at_home.board["result"]["solved"]
    assert Player(pupil).deal("daily", day="2027-03-01").board["result"] == at_home.board["result"]
    assert list(at_home.stats().values())[:2] == [1, 0]


def test_a_last_word_sent_twice_counts_once(pupil):
    player = Player(pupil).deal().type(*COLD_WARM[1:-1])
    answers = [player.send("word", word="warm").json()["board"] for _twice in range(2)]
    assert answers[0] == answers[1]
    assert list(player.stats().values())[:2] == [1, 1]


def test_a_game_belongs_to_its_player_and_cannot_be_edited(pupil, classmate):
    player, other = Player(pupil).deal(), Player(classmate)
    other.turn = player.turn
    assert other.send("look").status_code == 409
    player.turn["game"] += "x"
    assert player.send("look").status_code == 409


def writes(action):
    with CaptureQueriesContext(connection) as queries:
        action()
    return [query["sql"] for query in queries if not query["sql"].startswith("SELECT")]


def test_nothing_of_a_guests_is_written_and_of_a_pupils_only_the_milestones(pupil):
    guest, signed_in = Player().deal(), Player(pupil).deal()
    assert writes(lambda: guest.type("cord", "zzzz").move("hint").move("give_up")) == []
    assert writes(lambda: signed_in.type("cord")) != []
    assert writes(lambda: signed_in.type("card", "zzzz", "ward").move("back")) == []


def test_a_pupils_games_are_private_exported_and_erased(pupil, classmate, teacher, other_teacher):
    Player(pupil).deal().type(*COLD_WARM[1:])
    users = (pupil, teacher, classmate, other_teacher, None)
    assert [PlayRecord.objects.visible_to(user).count() for user in users] == [1, 1, 0, 0, 0]
    assert pupil_data(pupil, teacher)["free_play"][0]["ladder"] == COLD_WARM
    assert len(class_data(pupil.school_class)["free_play"]) == 1
    pupil.delete()
    assert not PlayRecord.objects.exists()


@pytest.mark.parametrize("lexicon", ladders.LEXICONS)
def test_the_worked_examples_are_shortest_everyday_ladders_that_show_their_trick(lexicon):
    rules = ladders.Rules(ladders.load_lexicon(lexicon))
    shown = asdict(SITE_LANGUAGES[rules.lexicon.language].tip_ladders)
    for ladder in shown.values():
        marked = ladders.mark(rules, ladder)
        assert (marked.valid, marked.steps) == (True, marked.par), ladder
        assert {rules.level_of(word) for word in ladder} <= {"early", "everyday"}, ladder
        assert not any(map(rules.is_sensitive, ladder))
    count, detour = (ladders.solve(rules, shown[n][0], shown[n][-1]) for n in ("count", "detour"))
    assert (count.distance, count.detours) == (3, 0)
    assert (detour.distance, detour.detours) == (2, 1)
    vowels = [[at for at, c in enumerate(word) if c in "aeiou"] for word in shown["vowel"]]
    assert (vowels[0], vowels[1], vowels[-1]) == ([2], [1, 2], [1])


def test_a_hint_onto_a_longer_everyday_way_costs_only_its_own_mark(pupil):
    player = Player(pupil).deal(start="mile", end="side").type("mine")
    before_the_hint = player.turn
    assert player.move("hint").ladder == ["mile", "mine", "mice"]
    player.turn = before_the_hint  # as another device has it
    player.type("mice", "rice", "ride", "side")
    assert figures(player)[-1] == "7 / 8"
