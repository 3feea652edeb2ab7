import threading
from datetime import timedelta

import pytest
from django.db import connection
from django.utils import timezone
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from classroom.answers import log
from classroom.answers.climb import apply_entry, begin_climb, climb_of
from classroom.answers.log import Event, open_submission, record, reopen
from classroom.answers.paper import enter_from_paper
from classroom.answers.work import has_open_test
from classroom.errors import Refusal
from classroom.models import SchoolClass, Submission
from ladders import mark
from tests.factories import COLD_WARM, climb, make_assignment

CAT_LOG = ["cat", "cot", "dot", "dog", "log"]


@pytest.fixture
def puzzle_with(school_class):
    return lambda **fields: make_assignment(school_class, **fields).puzzles.get()


@pytest.fixture
def puzzle(puzzle_with):
    return puzzle_with()


def log_of(submission):
    return [(entry.word, entry.outcome, entry.faults) for entry in submission.entries.all()]


def test_following_the_key_finishes_with_full_marks(puzzle, pupil):
    done = climb(puzzle, pupil, " CORD", "card", "ward", "warm")
    assert (done.ladder, done.valid, done.marks, done.full_marks) == (COLD_WARM, True, 8, 8)
    assert done.finished_at is not None


def test_another_faultless_ladder_is_right_and_a_step_over_par_costs_a_mark(puzzle, pupil):
    done = climb(puzzle, pupil, "bold", "bald", "bard", "ward", "warm")
    assert (done.valid, done.marks) == (True, 7)


def test_a_refused_word_is_logged_and_stays_off_the_ladder(puzzle, pupil):
    submission = climb(puzzle, pupil, "card", "cxld")
    assert submission.ladder == ["cold"]
    assert submission.refused_in_a_row == 2
    assert log_of(submission) == [
        ("card", "refused", "many_changes"),
        ("cxld", "refused", "not_a_word"),
    ]


def test_the_log_notes_which_box_changed_and_whether_to_a_vowel(puzzle, pupil):
    entries = climb(puzzle, pupil, "cord", "card").entries.all()
    assert [(e.changed_box, e.changed_vowel) for e in entries] == [(2, False), (1, True)]


def test_going_back_finds_the_word_when_the_browser_miscounted(puzzle, pupil):
    submission = climb(puzzle, pupil, "cord", "card", "ward")
    assert record(submission.pk, [Event("a", "back", "cord", 2)]).ladder == ["cold", "cord"]
    assert climb(puzzle, pupil, "<back>", "<back>").ladder == ["cold"]


def test_a_hint_follows_the_key_and_costs_a_mark(puzzle, pupil):
    done = climb(puzzle, pupil, "<hint>", "card", "ward", "warm")
    assert (done.ladder, done.hints, done.marks) == (COLD_WARM, 1, 7)


def test_a_hint_goes_round_a_word_that_the_class_has_come_to_avoid(puzzle, pupil):
    open_submission(puzzle, pupil)
    SchoolClass.objects.update(avoid=["card"])
    done = climb(puzzle, pupil, *["<hint>"] * 4)
    assert (done.valid, "card" in done.ladder) == (True, False)


def test_hints_lead_to_the_end_from_off_the_key(puzzle, pupil):
    assert climb(puzzle, pupil, "gold", "golf", *["<hint>"] * 10).valid


def test_no_hint_is_given_when_hints_are_off(puzzle_with, pupil):
    submission = climb(puzzle_with(hints=False), pupil, "<hint>")
    assert (submission.ladder, submission.hints) == (["cold"], 0)


@pytest.mark.parametrize(("strict", "marks"), [(False, 2), (True, 0)])
def test_an_unfinished_ladder_earns_its_steps_unless_strict(puzzle_with, pupil, strict, marks):
    done = climb(puzzle_with(strict_marks=strict), pupil, "cord", "card", "<hand_in>")
    assert (done.valid, done.marks) == (False, marks)


def test_a_word_after_the_hand_in_is_kept_but_changes_nothing_until_reopened(puzzle, pupil):
    done = climb(puzzle, pupil, "<hand_in>", "cord")
    assert done.ladder == ["cold"]
    assert log_of(done)[-1] == ("cord", "set_aside", "")
    assert not reopen(done).closed
    assert climb(puzzle, pupil, "cord").ladder == ["cold", "cord"]


def test_the_class_s_avoid_list_counts_at_once_but_never_against_the_key(puzzle, pupil):
    school_class = puzzle.assignment.school_class
    school_class.avoid = ["bold", "cord"]
    school_class.save()
    assert log_of(climb(puzzle, pupil, "bold", "cord")) == [
        ("bold", "refused", "avoided"),
        ("cord", "applied", ""),
    ]


def test_late_work_is_kept_and_flagged(puzzle_with, pupil):
    soon = climb(puzzle_with(due_at=timezone.now() + timedelta(hours=1)), pupil, *COLD_WARM[1:])
    past = climb(puzzle_with(due_at=timezone.now() - timedelta(hours=1)), pupil, *COLD_WARM[1:])
    assert (soon.late, past.late, past.marks) == (False, True, 8)


def test_a_test_takes_faulty_words_and_ends_only_at_the_hand_in(puzzle_with, pupil):
    puzzle = puzzle_with(mode="test")
    submission = climb(puzzle, pupil, "card", "ward", "warm")
    assert submission.ladder == ["cold", "card", "ward", "warm"]
    assert submission.finished_at is None
    assert has_open_test(pupil)
    done = climb(puzzle, pupil, "<hand_in>")
    assert (done.faults, done.marks) == ([[], ["many_changes"], [], []], 2)
    assert not has_open_test(pupil)


def test_a_teacher_s_mark_closes_a_test_too(puzzle_with, pupil):
    open_submission(puzzle_with(mode="test"), pupil)
    Submission.objects.update(override=0)
    assert not has_open_test(pupil)


def test_even_a_test_refuses_a_blocked_word(puzzle_with, pupil):
    assert climb(puzzle_with(mode="test"), pupil, "shit").ladder == ["cold"]


def test_a_clue_takes_only_its_word_and_a_rung_may_be_skipped(puzzle_with, pupil):
    submission = climb(puzzle_with(kind="clue", keys=[CAT_LOG]), pupil, "cut")
    assert log_of(submission) == [("cut", "refused", "not_the_clue")]
    submission = record(submission.pk, [Event("a", "word", "dog", 3)])
    assert submission.ladder == ["cat", "", "", "dog", ""]
    done = climb(submission.puzzle, pupil, "cot", "dot")
    assert (done.ladder, done.valid, done.marks) == (CAT_LOG, True, 3)


def test_a_hidden_end_word_must_be_found_too(puzzle_with, pupil):
    puzzle = puzzle_with(kind="clue", keys=[CAT_LOG], hide_end=True)
    assert not climb(puzzle, pupil, "cot", "dot", "dog").valid
    assert climb(puzzle, pupil, "log").valid


def test_an_event_sent_again_is_stored_once(puzzle, pupil):
    submission = open_submission(puzzle, pupil)
    first, second = Event("a", "word", "cord"), Event("b", "word", "card")
    record(submission.pk, [first, first])
    again = record(submission.pk, [first, second])
    assert again.ladder == ["cold", "cord", "card"]
    assert again.entries.count() == 2


def test_an_outdated_tab_cannot_undo_or_add_to_a_test(puzzle_with, pupil):
    submission = open_submission(puzzle_with(mode="test"), pupil)
    record(submission.pk, [Event("a1", "word", "cord", follows="")])
    other_tab = [
        Event("b1", "word", "bold", follows=""),
        Event("b2", "back", position=0, follows="b1"),
        Event("b3", "hand_in", follows="b2"),
    ]
    after = record(submission.pk, other_tab)
    assert (after.ladder, after.finished_at) == (["cold", "cord"], None)
    assert after.entries.count() == 4
    assert record(submission.pk, [Event("a2", "word", "card", follows="a1")]).ladder[-1] == "card"


def test_a_full_log_refuses_more(puzzle, pupil, monkeypatch):
    monkeypatch.setattr(log, "MAX_ENTRIES", 2)
    with pytest.raises(log.LogIsFull):
        climb(puzzle, pupil, "aaaa", "bbbb", "cccc")


@pytest.mark.django_db(transaction=True)
def test_racing_requests_store_each_event_once(puzzle, pupil):
    submission = open_submission(puzzle, pupil)
    failures = []

    def send(own):
        try:
            for number in range(5):
                shared = Event(f"shared{number}", "word", "cxld")
                events = [shared, Event(f"{own}-{number}", "word", "cyld")]
                for batch in [events] if own % 2 else [events[:1], events[1:]]:
                    record(submission.pk, batch)
        except Exception as error:
            failures.append(error)
        connection.close()

    threads = [threading.Thread(target=send, args=[own]) for own in range(4)]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    submission.refresh_from_db()
    assert failures == []
    assert submission.entries.count() == submission.refused_in_a_row == 5 + 4 * 5


MOVES = [*COLD_WARM, "bold", "word", "worm", "cxld", "colds", "<back>", "<hint>", "<hand_in>"]


@settings(max_examples=30, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.lists(st.sampled_from(MOVES), min_size=1, max_size=10), st.booleans())
def test_the_stored_state_follows_from_the_log_and_agrees_with_mark(
    puzzle_with, pupil, moves, is_test
):
    puzzle = puzzle_with(mode="test" if is_test else "practice")
    submission = Submission.objects.get(pk=climb(puzzle, pupil, *moves).pk)
    replayed = begin_climb(submission.assignment, submission.puzzle)
    for entry in submission.entries.all():
        apply_entry(replayed, entry)
    assert replayed == climb_of(submission)
    verdict = mark(
        replayed.task.rules,
        submission.ladder,
        end="warm",
        par=4,
        strict=False,
        hints=submission.hints,
    )
    assert (submission.valid, submission.marks) == (verdict.valid, verdict.marks)


@pytest.mark.parametrize("text", ["cord card ward", "1. Cold\n2. Cord, card -> ward → warm"])
def test_paper_is_marked_with_or_without_the_printed_words(puzzle, pupil, text):
    done = enter_from_paper(puzzle, pupil, text)
    assert (done.ladder, done.marks, done.on_paper) == (COLD_WARM, 8, True)


def test_on_paper_one_slip_hides_nothing_after_it(puzzle, pupil):
    done = enter_from_paper(puzzle, pupil, "cord cxrd card ward")
    assert (done.faults, done.marks) == ([[], [], ["not_a_word"], [], [], []], 3)


def test_a_sheet_that_replaces_online_work_pays_for_none_of_its_hints(puzzle, pupil):
    climb(puzzle, pupil, "<hint>", "<hint>")
    done = enter_from_paper(puzzle, pupil, "cord card ward")
    assert (done.marks, done.hints) == (8, 0)


def test_typing_a_sheet_again_replaces_the_first_typing(puzzle, pupil):
    enter_from_paper(puzzle, pupil, "cxrd")
    done = enter_from_paper(puzzle, pupil, "cord")
    assert (done.ladder, done.valid) == (["cold", "cord"], False)
    assert done.entries.get(word="cxrd").outcome == "set_aside"


def test_a_skipped_clue_on_paper_is_a_question_mark(puzzle_with, pupil):
    done = enter_from_paper(puzzle_with(kind="clue", keys=[CAT_LOG]), pupil, "cot ? dog")
    assert (done.ladder, done.marks) == (["cat", "cot", "", "dog", ""], 2)


@pytest.mark.parametrize("text", ["", "warm ward", "cord " * 100])
def test_paper_that_cannot_be_a_ladder_is_refused_unsaved(puzzle, pupil, text):
    with pytest.raises(Refusal):
        enter_from_paper(puzzle, pupil, text)
    assert not Submission.objects.exists()
