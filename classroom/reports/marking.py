"""What a teacher does to an answer."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from classroom.answers import log
from classroom.answers.paper import enter_from_paper
from classroom.errors import Conflict, Refusal
from classroom.models import Assignment, Pupil, Puzzle, Submission
from classroom.models.classes import BEING_ERASED
from classroom.reports.standings import LadderWork
from ladders import Message
from ladders.errors import gettext_noop

MAX_COMMENT = 1000
MAX_PAPER_TEXT = 1500


class WouldReplaceOnlineWork(Conflict):
    """Typing in a sheet would replace online work, so the teacher has to confirm it."""


@contextmanager
def refusing_clearly(work: LadderWork | Submission) -> Iterator[None]:
    try:
        yield
    except log.LogIsFull:
        template = gettext_noop("This ladder has had too many tries. Give a mark instead.")
        raise Refusal(Message(template)) from None
    except Puzzle.DoesNotExist:
        # If more than the ladder has gone, these raise in their turn, and make a 404.
        Assignment.objects.exclude(deleted_at=BEING_ERASED).get(pk=work.puzzle.assignment_id)
        Pupil.objects.exclude(school_class__deleted_at=BEING_ERASED).get(pk=work.pupil.pk)
        template = gettext_noop("This ladder has just been changed. Load the page again.")
        raise Refusal(Message(template)) from None


def give_mark(answer: LadderWork, **changes: Any) -> Submission:
    """Set `override` (None takes it back), `comment` or both, whether or not there is work."""
    if (changes.get("override") or 0) > answer.full_marks:
        template = gettext_noop("Give a mark from 0 to %(full)s.")
        raise Refusal(Message(template, {"full": answer.full_marks}))
    with refusing_clearly(answer):
        submission = answer.submission or log.submission_for(answer.puzzle, answer.pupil)
    # These columns alone: the pupil may be writing the others at this moment.
    Submission.objects.filter(pk=submission.pk).update(**changes)
    vars(submission).update(changes)
    return submission


def reopen(submission: Submission) -> Submission:
    if not submission.closed:
        return submission
    with refusing_clearly(submission):
        return log.reopen(submission)


def undo_reopen(submission: Submission) -> Submission:
    with refusing_clearly(submission):
        submission = log.undo_reopen(submission.pk)
    if not submission.closed:
        template = gettext_noop("The pupil is working on this ladder, so it stays open.")
        raise Refusal(Message(template), "in_progress")
    return submission


def type_in(answer: LadderWork, text: str, *, replace: bool) -> Submission:
    """Mark the words from a pupil's worksheet."""
    if not replace:
        refuse_over_online_work(answer)
    with refusing_clearly(answer):
        return enter_from_paper(answer.puzzle, answer.pupil, text)


def refuse_over_online_work(answer: LadderWork) -> None:
    if answer.has_online_work:
        template = gettext_noop(
            "This pupil has worked on this ladder online. Send “replace” to go ahead."
        )
        raise WouldReplaceOnlineWork(Message(template))
