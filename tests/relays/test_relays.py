"""Relays, through the API and the pages."""

import json
import secrets
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from datetime import timedelta
from threading import Barrier

import pytest
from django.db import connection
from django.utils import timezone

from classroom.answers.log import new_event
from classroom.assignments.word_lists import forget_unused_word_lists, import_word_list
from classroom.classes.erasure import begin_erasing_class, begin_erasing_pupil
from classroom.classes.exports import class_data, json_bytes, pupil_data
from classroom.classes.membership import move_pupils
from classroom.classes.merges import merge_pupils
from classroom.classes.purge import purge, purge_assignment
from classroom.models import Entry, Group, Relay, RelayTeam, Submission, WordList
from classroom.relays.lifecycle import create_relay, forget_old_relays, start_relay
from classroom.relays.turns import PATIENCE, play
from classroom.serving.background import WORD_ROUTES
from tests.factories import COLD_WARM, client_for, make_assignment, make_class, make_pupil

JSON = "application/json"


@pytest.fixture
def team(school_class):
    return [make_pupil(school_class, name) for name in ("Ada", "Ben", "Cem")]


def started(assignment, *lineup, **options):
    start_relay(relay := create_relay(assignment.puzzles.get(), list(lineup), **options))
    return relay


@pytest.fixture
def relay(assignment, team):
    return started(assignment, team)


def look(relay, pupil):
    return client_for(pupil).get(f"/api/v1/my/relays/{relay.pk}/").json()


def send(relay, pupil, word="", action="word", **fields):
    event = {"id": secrets.token_hex(4), "action": action, "word": word, **fields}
    return client_for(pupil).post(f"/api/v1/my/relays/{relay.pk}/", event, JSON).json()


def order(teacher, relay, action, **body):
    return client_for(teacher).post(f"/api/v1/relays/{relay.pk}/{action}/", body, JSON)


def words(state):
    return [rung["word"] for rung in state["board"]["rungs"]]


def runner(state):
    return next(member["name"] for member in state["members"] if member["in_turn"])


def ideas(state):
    return [member["suggestion"] for member in state["members"] if member["suggestion"]]


@pytest.mark.parametrize(
    ("fields", "key", "asked"),
    [
        ({"mode": "test", "key_release": "now"}, COLD_WARM, 4),
        ({"kind": "clue", "clues": "ABCD"}, COLD_WARM, 3),
        ({"kind": "phonics", "graphemes": [*"satpin"]}, ["sat", "sit", "pit", "pin"], 3),
        ({"kind": "picture", "clues": [""] * 3}, ["cat", "hat", "bat", "bag"], 3),
        ({"kind": "spelling"}, ["", "because", "friend"], 2),
        ({"kind": "clue", "lexicon": "de", "clues": "ABC"}, ["haus", "maus", "laus", "laut"], 2),
    ],
)
def test_a_team_climbs_each_kind_in_turn_and_earns_no_mark(school_class, team, fields, key, asked):
    relay = started(make_assignment(school_class, [key], **fields), team)
    assert client_for(team[0]).get(f"/my/relays/{relay.pk}/").status_code == 200
    for at, word in enumerate(key[1 : asked + 1]):
        pupil = team[at % 3]
        assert runner(look(relay, pupil)) == pupil.first_name
        state = send(relay, pupil, word)
    assert state["board"]["result"]["solved"]
    assert (state["phase"], state["board"]["key"]) == ("over", None)
    assert not Submission.objects.exists()
    assert not Entry.objects.exists()


def test_a_later_edit_changes_nothing(teacher, school_class, team):
    own = import_word_list(teacher, "Pets", "en", "cat cot dot dog")
    assignment = make_assignment(school_class, [["cat", "cot", "dot", "dog"]], word_list=own)
    relay = started(assignment, team)
    purge_assignment(assignment)
    WordList.objects.update(deleted_at=timezone.now())
    forget_unused_word_lists()
    assert words(send(relay, team[0], "cut")) == ["cat"]
    assert words(send(relay, team[0], "cot")) == ["cat", "cot"]
    assert client_for(teacher).get(relay.get_absolute_url()).status_code == 200


def test_a_retry_counts_once_and_is_told_the_same(relay, team):
    first, again = (send(relay, team[0], "cxld", id="a", turn=0) for _ in range(2))
    assert first["board"]["verdict"] == again["board"]["verdict"]
    assert again["board"]["verdict"]["tone"] == "error"
    for _ in range(2):
        state = send(relay, team[0], "cord", id="b", turn=0)
    assert (words(state), runner(state), ideas(state)) == (["cold", "cord"], "Ben", [])
    assert relay.teams.get().slips == 1


def test_teammates_suggest_but_never_a_rude_or_made_up_word(relay, school_class, team):
    school_class.avoid = ["bold"]
    school_class.save()
    for word in ("shit", "sh1t", "adaisdumb", "bold", "", " "):
        assert ideas(send(relay, team[1], word, "suggest")) == []
    assert ideas(send(relay, team[1], "cord", "suggest")) == ["cord"]
    state = send(relay, team[2], "fish")  # out of turn
    assert (words(state), ideas(state)) == (["cold"], ["cord", "fish"])
    assert ideas(send(relay, team[0], "fish")) == ["cord"]
    assert ideas(send(relay, team[0], "cord")) == []


def test_a_team_waits_before_it_skips_and_two_skips_are_one(teacher, relay, team):
    assert runner(send(relay, team[1], action="skip")) == "Ada"
    RelayTeam.objects.update(active_at=timezone.now() - PATIENCE)
    send(relay, team[2], action="skip", turn=0)
    order(teacher, relay, "skip", team=1, turn=0)
    late = send(relay, team[0], "cord", turn=0)
    assert (runner(late), ideas(late)) == ("Ben", ["cord"])
    assert runner(send(relay, team[1], action="skip")) == "Cem"


def test_accuracy_counts_before_speed_and_the_projector_tells_nothing(teacher, assignment, team):
    relay = started(assignment, *([pupil] for pupil in team))
    for pupil, tries in zip(team, (["cxld", *COLD_WARM[1:]], COLD_WARM[1:], ["cord"]), strict=True):
        for word in tries:
            send(relay, pupil, word)
    teams = order(teacher, relay, "end").json()["teams"]
    assert [(each["place"], each["height"]) for each in teams] == [(2, 4), (1, 4), (None, 1)]
    page = client_for(teacher).get(relay.get_absolute_url()).text
    assert [text for text in ("cord", "ward", "Ada", "Ben") if text in page] == []


def test_no_word_counts_before_go_or_after_the_timer(teacher, assignment, team):
    relay = create_relay(assignment.puzzles.get(), [team], minutes=5)
    assert send(relay, team[0], "cord")["board"] is None
    assert 0 < order(teacher, relay, "start").json()["relay"]["seconds_left"] <= 300
    Relay.objects.update(ends_at=timezone.now())
    state = send(relay, team[0], "cord")
    assert (words(state), state["board"]["result"]["solved"]) == (["cold"], False)
    assert order(teacher, relay, "start").status_code == 409


def test_pupils_come_and_go_in_mid_relay(teacher, school_class, relay, team):
    ada, ben, cem = team
    move_pupils([ada], make_class(teacher, "Wrens"))
    assert client_for(ada).get(f"/my/relays/{relay.pk}/").status_code == 404
    assert runner(look(relay, cem)) == "Ben"
    merge_pupils(benjamin := make_pupil(school_class, "Benjamin"), ben)
    assert runner(send(relay, benjamin, "cord")) == "Cem"
    purge(begin_erasing_pupil(cem))
    order(teacher, relay, "place", pupil=(dee := make_pupil(school_class, "Dee")).pk, team=1)
    assert [member["name"] for member in look(relay, dee)["members"]] == ["Benjamin", "Dee"]
    merge_pupils(dee, benjamin)
    assert words(send(relay, dee, "card")) == COLD_WARM[:3]
    order(teacher, relay, "place", pupil=dee.pk, team=None)
    assert order(teacher, relay, "skip", team=1).json()["teams"][0]["members"] == []


def test_teams_are_drawn_or_taken_from_groups(teacher, school_class, assignment, team):
    def create(**body):
        url = f"/api/v1/puzzles/{assignment.puzzles.get().pk}/relays/"
        return client_for(teacher).post(url, body, JSON)

    def names(response):
        return [sorted(m["name"] for m in each["members"]) for each in response.json()["teams"]]

    assert sorted(names(create(teams=2, pupils=[team[0].pk, team[2].pk]))) == [["Ada"], ["Cem"]]
    groups = [Group.objects.create(school_class=school_class, name=name) for name in "AB"]
    groups[0].pupils.set(team[:2])
    groups[1].pupils.set(team[1:])
    assert names(create(groups=[group.pk for group in groups])) == [["Ada", "Ben"], ["Cem"]]
    stranger = make_pupil(make_class(teacher, "Wrens"))
    for bad in ({"teams": 4}, {"pupils": []}, {"pupils": [stranger.pk]}, {"minutes": 61}):
        assert create(**bad).status_code == 400
    assert Relay.objects.running().count() == 1


def test_a_poll_without_news_is_cheap(relay, team, django_assert_max_num_queries):
    client, url = client_for(team[1]), f"/api/v1/my/relays/{relay.pk}/"
    seen = {"seen": client.get(url).json()["stamp"]}
    with django_assert_max_num_queries(4):
        assert client.get(url, seen).status_code == 204
    send(relay, team[2], "cord", "suggest")
    assert client.get(url, seen).status_code == 200


def test_the_home_pages_poll_is_cheap(relay, team, django_assert_num_queries):
    client, url = client_for(team[0]), "/my/relays/"
    assert f"{url}{relay.pk}/" in client.get(url).text
    Relay.objects.update(ends_at=timezone.now() - timedelta(seconds=1))
    with django_assert_num_queries(3):  # two of them say who she is
        assert client.get(url).status_code == 204
    assert WORD_ROUTES.match(url)
    assert not WORD_ROUTES.match(f"{url}{relay.pk}/")


def test_the_projector_speaks_to_the_class_in_its_language(teacher, school_class, assignment, team):
    school_class.language = "de"
    school_class.save()
    relay = create_relay(assignment.puzzles.get(), [team])
    page = client_for(teacher).get(relay.get_absolute_url()).text
    for text in ("Raketen", "Mitmachen", "testserver/join", "End the relay"):
        assert text in page


def test_it_is_exported_erased_and_in_time_forgotten(teacher, school_class, assignment, team):
    old = started(assignment, team)
    relay = started(assignment, team)
    Relay.objects.filter(pk=old.pk).update(ends_at=timezone.now() - timedelta(days=8))
    forget_old_relays()
    send(relay, team[1], "cord", "suggest")
    assert [each["suggestion"] for each in pupil_data(team[1], teacher)["relay_places"]] == ["cord"]
    exported = json.loads(json_bytes(class_data(school_class)))
    assert [each["id"] for each in exported["relays"]] == [relay.pk]
    assert assignment.link_token not in str(exported)
    purge(begin_erasing_class(school_class))
    assert not RelayTeam.objects.exists()


def test_a_whole_team_sends_at_once(transactional_db, assignment, team):
    relay = started(assignment, team, one_device=True)
    ready = Barrier(len(team), timeout=30)

    def enter(pupil, word):
        with closing(connection):
            own = relay.teams.get()
            ready.wait()
            return play(own, pupil, new_event("word", word=word), 0)

    with ThreadPoolExecutor(len(team)) as threads:
        outcomes = list(threads.map(enter, team, ["cord", "bold", "gold"]))
    (winner,) = (entry for outcome in outcomes for entry in outcome.entries)
    state = look(relay, team[0])
    assert (words(state), runner(state)) == (["cold", winner.word], "Ben")


def test_a_running_relay_is_work_that_closes_the_solver(school_class, team):
    school_class.closes_solver = True
    school_class.save()
    draft, client = make_assignment(school_class, assigned_at=None), client_for(team[0])
    assert client.get("/tools/solver/").status_code == 200
    started(draft, team)
    assert client.get("/tools/solver/").status_code == 403


def test_the_usual_teams_leave_nobody_without_a_rung(teacher, school_class):
    for name in "ABCDEF":
        make_pupil(school_class, name)
    two_to_fill = make_assignment(school_class, [COLD_WARM[:4]], ["a", "b", "c"], kind="clue")
    page = client_for(teacher).get(f"/puzzles/{two_to_fill.puzzles.get().pk}/relay/")
    assert page.context["form"].initial["teams"] == 3
