"""What a teacher does to an answer is never the pupil's activity."""

from datetime import timedelta

import pytest
from django.urls import reverse
from django.utils import timezone

from classroom.answers.log import append, new_event, open_submission, reopen
from classroom.answers.paper import enter_from_paper
from classroom.answers.pupil_board import board_of
from classroom.models import Assignment, Submission
from classroom.reports.marking import give_mark
from classroom.reports.routes import class_routes
from classroom.reports.standings import WorkState, standings
from tests.factories import COLD_WARM, client_for, climb, make_assignment


def as_shown(assignment):
    (standing,) = standings(Assignment.objects.get(pk=assignment.pk))
    return standing.state, standing.late, standing.marks, standing.answers[0].submission.on_paper


def reopen_after_the_due_time(browser, submission):
    Assignment.objects.update(due_at=timezone.now())
    url = reverse("submission-reopen", args=[submission.pk])
    assert "Close it again" in browser.post(url, follow=True).text
    return url


@pytest.mark.parametrize("on_paper", [False, True])
def test_reopening_changes_nothing_until_the_pupil_works(
    browser, assignment, puzzle, pupil, on_paper
):
    if on_paper:
        done = enter_from_paper(puzzle, pupil, "cord card ward")
    else:
        done = climb(puzzle, pupil, *COLD_WARM[1:])
    reopen_after_the_due_time(browser, done)
    assert as_shown(assignment) == (WorkState.DONE, False, 8, on_paper)
    assert len(client_for(pupil).get(reverse("my-work")).context["to_do"]) == 1
    climb(puzzle, pupil, "<back>")
    assert as_shown(assignment) == (WorkState.CLIMBING, True, 3, False)


def test_handing_a_reopened_ladder_in_unchanged_is_not_late(browser, assignment, puzzle, pupil):
    reopen_after_the_due_time(browser, climb(puzzle, pupil, *COLD_WARM[1:]))
    assert climb(puzzle, pupil, "<hand_in>").closed
    assert as_shown(assignment) == (WorkState.DONE, False, 8, False)


def test_a_reopen_can_be_undone_until_the_pupil_works(browser, puzzle, pupil):
    url = reopen_after_the_due_time(browser, climb(puzzle, pupil, "cord", "<hand_in>"))
    assert "closed again" in browser.post(url, {"undo": ""}, follow=True).text
    assert climb(puzzle, pupil, "card").ladder == ["cold", "cord"]
    api = reverse("api-submission-reopen", args=[Submission.objects.get().pk])
    assert browser.post(api).json()["reopened"]
    climb(puzzle, pupil, "card")
    assert "stays open" in browser.delete(api).json()["detail"]


def test_a_reopened_test_leaves_the_projector(browser, school_class, pupil):
    test = make_assignment(school_class, mode="test")
    reopen_after_the_due_time(browser, climb(test.puzzles.get(), pupil, "cord", "<hand_in>"))
    assert class_routes(test).still_answering == 1


def test_an_absent_pupil_whose_mark_is_taken_back_has_not_started(assignment, puzzle, pupil):
    for override in (0, None):
        give_mark(standings(assignment)[0].answers[0], override=override)
    assert standings(assignment)[0].state == WorkState.NOT_STARTED
    open_submission(puzzle, pupil)
    assert standings(assignment)[0].state == WorkState.CLIMBING


def test_typing_in_one_sheet_does_not_wake_a_pupil_who_paused_on_another(school_class, pupil):
    assignment = make_assignment(school_class, [COLD_WARM] * 2)
    first, second = assignment.puzzles.all()
    climb(first, pupil, "cord")
    Submission.objects.update(active_at=timezone.now() - timedelta(days=1))
    enter_from_paper(second, pupil, "cord card ward")
    assert standings(assignment)[0].state == WorkState.PAUSED


def reopened_sheet(school_class, pupil, words, **fields):
    puzzle = make_assignment(school_class, **fields).puzzles.get()
    return reopen(enter_from_paper(puzzle, pupil, words))


@pytest.mark.parametrize(("mode", "shown"), [("practice", [2, 3]), ("test", [])])
def test_a_reopened_sheet_shows_its_faults_only_in_practice(school_class, pupil, mode, shown):
    sheet = reopened_sheet(school_class, pupil, "cord cxrd cart", mode=mode, kind="clue")
    rungs = board_of(sheet, pupil)["rungs"]
    assert [at for at, rung in enumerate(rungs) if rung.get("faulty")] == shown


@pytest.mark.parametrize("mode", ["practice", "test"])
def test_a_reopened_sheet_hides_a_blocked_word_and_undo_passes_it(school_class, pupil, mode):
    sheet = reopened_sheet(school_class, pupil, "cord shit ward", mode=mode)
    board = board_of(sheet, pupil)
    assert "shit" not in str(board)
    undo = new_event("back", word=board["rungs"][2]["word"], position=2)
    sheet, entries = append(sheet, [undo])
    assert board_of(sheet, pupil, entries)["verdict"]["text"] == "You are back at “cord”."


def test_a_finished_ladder_says_that_its_mark_is_the_teacher_s(assignment, puzzle, pupil):
    give_mark(standings(assignment)[0].answers[0], override=0)
    sheet = enter_from_paper(puzzle, pupil, "cord card ward")
    assert board_of(sheet, pupil)["result"]["note"] == "Your teacher’s mark: 0 of 8."
