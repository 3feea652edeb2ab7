import json
import secrets
from datetime import timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse
from django.utils import timezone

from classroom.answers.log import open_submission
from classroom.answers.paper import enter_from_paper
from classroom.models import Entry, Group, Submission
from tests.factories import COLD_WARM, client_for, climb, make_assignment, make_class, make_pupil

HOUR = timedelta(hours=1)


def event(action="word", **fields):
    return {"id": secrets.token_hex(8), "action": action, **fields}


def in_a_row(*events):
    """As a browser sends them: each names the one before."""
    follows = ["", *(each["id"] for each in events)]
    return [{**each, "follows": before} for each, before in zip(events, follows, strict=False)]


def send(pupil, assignment, *events):
    client = client_for(pupil)
    opened = client.post(reverse("api-my-puzzle-open", args=[assignment.puzzles.get().pk]))
    url = reverse("api-my-events", args=[opened.json()["submission"]])
    return client.post(url, {"events": events}, content_type="application/json")


def board(pupil, assignment, *words):
    return send(pupil, assignment, *(event(word=word) for word in words)).json()


def page(pupil, assignment):
    return client_for(pupil).get(reverse("my-assignment", args=[assignment.pk]), follow=True)


def test_a_pupil_sees_only_what_is_open_and_meant_for_them(school_class, pupil, classmate):
    group = Group.objects.create(school_class=school_class, name="Owls")
    pupil.groups.add(group)
    make_assignment(school_class, title="For all")
    make_assignment(school_class, title="For owls", whole_class=False).groups.add(group)
    make_assignment(school_class, title="For Ben", whole_class=False).pupils.add(classmate)
    make_assignment(school_class, title="A draft", assigned_at=None)
    make_assignment(school_class, title="Later", opens_at=timezone.now() + HOUR)
    make_assignment(school_class, title="Deleted", deleted_at=timezone.now())
    listed = client_for(pupil).get(reverse("api-my-assignments")).json()["results"]
    assert {each["title"] for each in listed} == {"For all", "For owls"}
    shown = client_for(pupil).get(reverse("my-work")).context["to_do"]
    assert {work.assignment.title for work in shown} == {"For all", "For owls"}


def test_a_good_word_comes_back_with_its_changed_letter(assignment, pupil):
    shown = board(pupil, assignment, "cord")
    assert [tile["changed"] for tile in shown["rungs"][-1]["tiles"]] == [False, False, True, False]
    assert shown["verdict"]["tone"] == "success"


def test_a_blocked_word_is_refused_without_being_repeated(assignment, pupil):
    shown = board(pupil, assignment, "shit")
    assert shown["verdict"]["tone"] == "error"
    assert "shit" not in json.dumps(shown)


@pytest.mark.parametrize("mode", ["practice", "test"])
def test_no_verdict_repeats_a_rude_word_in_disguise(school_class, pupil, mode):
    assignment = make_assignment(school_class, mode=mode)
    events = [event(word="shitt"), *[event("hand_in")] * (mode == "test")]
    shown = send(pupil, assignment, *events).text
    assert "not in our word list" in shown
    assert "shit" not in shown


def test_a_test_does_not_give_a_real_word_away_by_adding_its_accents(school_class, pupil):
    test = make_assignment(school_class, [["mare", "mère", "père"]], lexicon="fr", mode="test")
    shown = board(pupil, test, "mere")
    assert (shown["rungs"][1]["word"], shown["verdict"]["text"]) == ("mere", "“mere” is saved.")
    assert send(pupil, test, event("hand_in")).json()["rungs"][1]["word"] == "mère"


def test_a_test_shows_words_as_typed_and_marks_no_letter_before_the_hand_in(school_class, pupil):
    test = make_assignment(school_class, [["mare", "mère", "père"]], lexicon="fr", mode="test")
    rungs = board(pupil, test, "mère")["rungs"]
    assert [rung["word"] for rung in rungs] == ["mare", "mère"]
    assert not any(tile["changed"] for rung in rungs for tile in rung["tiles"])
    assert send(pupil, test, event("hand_in")).json()["rungs"][1]["tiles"][1]["changed"]


def test_of_words_that_waited_the_first_slip_is_shown_and_the_rest_set_aside(assignment, pupil):
    events = in_a_row(*(event(word=word) for word in ["colm", "calm", "warm"]), event("hand_in"))
    send(pupil, assignment, events[0])  # its answer came too late to be seen
    shown = send(pupil, assignment, *events).json()
    assert (shown["verdict"]["word"], shown["result"]) == ("colm", None)
    assert shown["verdict"]["text"].endswith("Your words after it were set aside.")
    assert list(Entry.objects.values_list("outcome", "faults")) == [
        ("refused", "not_a_word"),
        *[("set_aside", "")] * 3,
    ]
    again = send(pupil, assignment, event(word="cord", follows=events[-1]["id"])).json()
    assert again["verdict"]["tone"] == "success"


def test_clued_words_that_waited_each_count_and_the_first_slip_is_asked_again(school_class, pupil):
    clued = make_assignment(school_class, [COLD_WARM], kind="clue")
    words = (event(word=w, position=at) for at, w in enumerate(["cort", "card", "wart"], 1))
    shown = send(pupil, clued, *in_a_row(*words)).json()
    assert [rung["word"] for rung in shown["rungs"]] == ["cold", "", "card", "", "warm"]
    assert (shown["verdict"]["word"], shown["verdict"]["position"]) == ("cort", 1)


def test_a_withdrawn_hint_is_free_and_the_next_word_of_a_test_counts(school_class, pupil):
    test = make_assignment(school_class, mode="test")
    send(pupil, test, *in_a_row(event("hint", withdrawn=True), event(word="bold")))
    stored = Submission.objects.get()
    assert (stored.ladder, stored.hints) == (["cold", "bold"], 0)


def test_a_blocked_word_from_paper_is_not_shown_either(assignment, pupil):
    enter_from_paper(assignment.puzzles.get(), pupil, "shit")
    assert "shit" not in page(pupil, assignment).text


def test_a_test_answers_right_and_wrong_words_alike(school_class, pupil, classmate):
    test = make_assignment(school_class, mode="test", help_level="box")
    right, wrong = board(pupil, test, "bold"), board(classmate, test, "xold")
    assert right["verdict"]["tone"] == wrong["verdict"]["tone"] == "info"
    assert right["rungs"][1].keys() == wrong["rungs"][1].keys() == {"word", "tiles"}
    assert wrong["next"]["note"]
    assert wrong["result"] is None


@pytest.mark.parametrize(
    ("release", "due", "before", "after"),
    [
        ("hidden", -HOUR, False, False),
        ("after_hand_in", HOUR, False, True),
        ("after_due", HOUR, False, False),
        ("after_due", -HOUR, False, True),
        ("now", HOUR, True, True),
    ],
)
def test_the_key_reaches_the_browser_only_when_released(
    school_class, pupil, release, due, before, after
):
    assignment = make_assignment(school_class, key_release=release, due_at=timezone.now() + due)
    assert ('"cord"' in page(pupil, assignment).text) is before
    climb(assignment.puzzles.get(), pupil, "<hand_in>")
    assert ('"cord"' in page(pupil, assignment).text) is after


def test_help_goes_by_group_and_is_worked_out_afresh_off_the_key(school_class, pupil, classmate):
    group = Group.objects.create(school_class=school_class, name="Owls")
    pupil.groups.add(group)
    assignment = make_assignment(school_class, help_level="box", group_help={group.pk: "fill"})
    assignment.refresh_from_db()

    def pattern(shown):
        return "".join(t["text"] or ("?" if t["changed"] else "_") for t in shown["next"]["tiles"])

    assert pattern(board(classmate, assignment)) == "__?_"
    assert pattern(board(pupil, assignment)) == "co?d"
    assert pattern(board(pupil, assignment, "cord", "word", "worm")) == "w?rm"


def test_letters_are_not_filled_in_where_they_would_invite_a_rude_word(school_class, pupil):
    assignment = make_assignment(school_class, keys=[["luck", "duck", "dock"]], help_level="fill")
    tiles = board(pupil, assignment)["next"]["tiles"]
    assert [tile["text"] for tile in tiles] == [""] * 4
    assert tiles[0]["changed"]


def test_a_clue_ladder_sends_its_clues_and_no_hidden_word(school_class, pupil):
    key, clues = ["cat", "cot", "dot", "dog"], ["A small bed", "A tiny spot", "It barks"]
    assignment = make_assignment(school_class, [key], clues, kind="clue", hide_end=True)
    text = page(pupil, assignment).text
    assert all(clue in text for clue in clues)
    assert not any(f'"{word}"' in text or f">{word}<" in text for word in key[1:])


def test_a_clue_names_its_move_and_without_help_not_its_place(school_class, pupil):
    key, moves = ["cat", "cot", "cost", "cots"], ["add", "rearrange"]
    assignment = make_assignment(
        school_class, [key], ["A", "B", "C"], kind="clue", hide_end=True, moves=moves
    )
    waiting = board(pupil, assignment)["rungs"][1:]
    assert [rung["note"] for rung in waiting] == [
        "Change a letter.",
        "Add a letter.",
        "Put the letters in another order.",
    ]
    assert not any(tile["changed"] or tile["text"] for rung in waiting for tile in rung["tiles"])


def test_a_chain_speaks_one_word_and_takes_grapheme_tiles(school_class, pupil):
    graphemes = ["c", "a", "p", "a-e", "sh", "i"]
    chain = ["cap", "cape", "shape"]
    assignment = make_assignment(school_class, [chain], kind="phonics", graphemes=graphemes)
    assert [rung.get("speak") for rung in board(pupil, assignment)["rungs"]] == [None, "cape", None]
    shown = send(pupil, assignment, event(boxes=["c", "a-e", "p"])).json()
    assert [rung["word"] for rung in shown["rungs"]] == ["cap", "cape", ""]


def test_the_outbox_stores_under_the_ticket_s_pupil_and_tells_nothing(assignment, pupil, classmate):
    submission = open_submission(assignment.puzzles.get(), pupil)
    sent = {"ticket": submission.ticket, "events": [event(word="cord")]}
    for _twice in range(2):
        receipt = client_for(classmate).post(reverse("api-outbox"), sent, "application/json")
        assert receipt.json() == {"stored": [sent["events"][0]["id"]], "gone": False}
    stored = Submission.objects.get()
    assert (stored.pupil, stored.ladder, stored.entries.count()) == (pupil, ["cold", "cord"], 1)


def test_the_outbox_says_when_a_ladder_is_gone(client, db):
    sent = {"ticket": "unknown", "events": [event(word="cord")]}
    assert client.post(reverse("api-outbox"), sent, "application/json").json()["gone"]


@pytest.mark.parametrize(
    "events", [[{"action": "word"}], [event("reopen")], [event(word="a\0")], [event()] * 101]
)
def test_malformed_events_are_refused(assignment, pupil, events):
    assert send(pupil, assignment, *events).status_code == 400


@pytest.mark.parametrize("word", ["", "?", "<b>", "x" * 200, "😀😀", "İ" * 40, "ß" * 40])
def test_anything_typed_gets_an_answer(assignment, pupil, word):
    assert len(board(pupil, assignment, word)["rungs"]) == 1


def test_a_worksheet_s_link_leads_each_to_the_right_place_and_signs_nobody_in(
    assignment, teacher, other_teacher, pupil, client
):
    link = reverse("go", args=[assignment.link_token])
    names = reverse("join-class", args=[assignment.school_class.code])
    assert client_for(pupil).get(link).url == reverse("my-assignment", args=[assignment.pk])
    assert client_for(teacher).get(link).url == assignment.get_absolute_url()
    assert client_for(make_pupil(make_class(other_teacher))).get(link).url.startswith(names)
    assert client.get(link).url.startswith(names)
    assert "sessionid" not in client.cookies


@pytest.mark.parametrize("options", [{}, {"mode": "test"}, {"kind": "clue", "help_level": "fill"}])
def test_a_word_takes_three_reads_and_two_writes(school_class, pupil, options):
    assignment = make_assignment(school_class, key_release="after_hand_in", **options)
    client, submission = client_for(pupil), open_submission(assignment.puzzles.get(), pupil)
    url = reverse("api-my-events", args=[submission.pk])
    for sent in [event(word="cxrd"), event(word="cord"), event("hint"), event("hand_in")]:
        with CaptureQueriesContext(connection) as queries:
            assert client.post(url, {"events": [sent]}, "application/json").status_code == 200
        verbs = [query["sql"].split()[0] for query in queries if "SAVEPOINT" not in query["sql"]]
        assert verbs == ["SELECT"] * 3 + ["UPDATE", "INSERT"]
