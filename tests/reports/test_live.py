from datetime import timedelta

import pytest
from django.urls import reverse
from django.utils import timezone

from classroom.answers.log import reopen
from classroom.answers.paper import enter_from_paper
from classroom.assignments.rules import rules_of
from classroom.models import Group, Submission
from classroom.reports.accepted_words import accept
from classroom.reports.marking import give_mark
from classroom.reports.routes import class_routes
from classroom.reports.standings import standings
from tests.factories import COLD_WARM, climb, make_assignment

TO_WARM = COLD_WARM[1:]
POLL = {"HX-Request": "true"}


@pytest.mark.parametrize(
    ("moves", "silent_minutes", "state"),
    [
        (None, 0, "not_started"),
        ([], 0, "climbing"),
        ([], 4, "stuck"),
        (["cord", "xx", "yy"], 2, "climbing"),
        (["cord", "xx", "yy", "zz"], 0, "stuck"),
        (["xx", "yy", "zz", "cord"], 0, "climbing"),
        (["cord"], 4, "stuck"),
        (["cord"], 60, "paused"),
        (TO_WARM, 4, "done"),
    ],
)
def test_a_pupils_state_follows_refusals_and_silence(
    assignment, puzzle, pupil, moves, silent_minutes, state
):
    if moves is not None:
        climb(puzzle, pupil, *moves)
    Submission.objects.update(active_at=timezone.now() - timedelta(minutes=silent_minutes))
    assert [standing.state for standing in standings(assignment)] == [state]


def test_a_pupil_is_on_the_ladder_last_touched(school_class, pupil):
    assignment = make_assignment(school_class, [COLD_WARM, ["pig", "wig", "wag", "way"]])
    climb(assignment.puzzles.first(), pupil, "cord")
    climb(assignment.puzzles.last(), pupil, "wig", "wag")
    (standing,) = standings(assignment)
    assert (standing.current.position, standing.steps) == (2, 2)


def test_a_teachers_comment_does_not_start_a_pupil(assignment, pupil):
    give_mark(standings(assignment)[0].answers[0], comment="See me")
    assert standings(assignment)[0].state == "not_started"


def test_the_board_lists_only_those_it_is_set_for(school_class, pupil, classmate):
    assignment = make_assignment(school_class, whole_class=False)
    group = Group.objects.create(school_class=school_class, name="Owls")
    group.pupils.add(classmate)
    assignment.groups.add(group)
    assert [standing.pupil for standing in standings(assignment)] == [classmate]


def test_a_poll_redraws_only_what_has_changed(browser, assignment, puzzle, pupil):
    url = reverse("assignment-live", args=[assignment.pk])
    page = browser.get(url)
    assert assignment.school_class.code in page.text
    seen = {"seen": page.context[-1]["seen"]}
    assert browser.get(url, seen, headers=POLL).status_code == 204
    climb(puzzle, pupil, "cord")
    assert "Step 1, par 4" in browser.get(url, seen, headers=POLL).text


def test_the_projector_shows_right_ladders_and_no_names(
    browser, assignment, puzzle, pupil, classmate
):
    climb(puzzle, pupil, "corx", *TO_WARM)
    enter_from_paper(puzzle, classmate, "bold bxld bard ward")
    page = browser.get(reverse("assignment-projector", args=[assignment.pk])).text
    assert "cold, cord, card, ward, warm" in page
    assert not any(text in page for text in ("Ada", "Ben", "Rivera", "corx", "bold"))


def test_a_test_is_projected_only_once_nobody_can_answer_it(school_class, pupil, classmate):
    yesterday = timezone.now() - timedelta(days=1)
    test = make_assignment(school_class, mode="test", due_at=yesterday)
    climb(test.puzzles.get(), pupil, *TO_WARM, "<hand_in>")
    assert (class_routes(test).still_answering, class_routes(test).ladders) == (1, [])
    handed_in = climb(test.puzzles.get(), classmate, "<hand_in>")
    assert class_routes(test).ladders == [COLD_WARM]
    reopen(handed_in)
    assert class_routes(test).ladders == []


def test_a_sensitive_word_is_not_projected(school_class, pupil, classmate):
    assignment = make_assignment(school_class, [["fill", "will", "wilt"]])
    assert rules_of(assignment).is_sensitive("kill")
    assert climb(assignment.puzzles.get(), pupil, "kill", "kilt", "wilt").valid
    climb(assignment.puzzles.get(), classmate, "will", "wilt")
    assert class_routes(assignment).ladders == [["fill", "will", "wilt"]]


def test_a_blocked_word_is_not_projected_even_when_accepted(school_class, pupil):
    assignment = make_assignment(school_class, [["ship", "shop", "shot"]])
    accept(assignment, "shit", for_class=False)
    assert climb(assignment.puzzles.get(), pupil, "shit", "shot").valid
    assert class_routes(assignment).ladders == []
