"""Accepting a word for a teacher: at once, or for many answers in the "accept" job."""

from collections.abc import Iterable
from dataclasses import dataclass

from classroom.answers.allowed_words import MarksChange, allow_word, answers_with, mark_again
from classroom.jobs.kinds import Progress
from classroom.jobs.queue import enqueue
from classroom.models import Assignment, Job, Submission, Teacher
from classroom.models.batches import batches

ANSWERS_AT_ONCE = 40


@dataclass(frozen=True)
class Acceptance:
    word: str
    for_class: bool
    changes: list[MarksChange]  # outside the bin


def accept(assignment: Assignment, word: str, *, for_class: bool) -> Acceptance:
    """Allow the word, and mark all its answers again before returning."""
    word = allow_word(assignment, word, for_class=for_class)
    answers = answers_with(assignment, word, for_class=for_class)
    return _mark_now(word, for_class, answers)


def accept_soon(
    teacher: Teacher, assignment: Assignment, word: str, *, for_class: bool
) -> Acceptance | Job:
    """Allow the word, and leave its answers to a job if there are many."""
    word = allow_word(assignment, word, for_class=for_class)
    answers = answers_with(assignment, word, for_class=for_class)
    if len(answers) <= ANSWERS_AT_ONCE:
        return _mark_now(word, for_class, answers)
    payload = {"word": word, "for_class": for_class}
    return enqueue("accept", payload, teacher=teacher, assignment=assignment)


def accept_job(job: Job, progress: Progress) -> None:
    """Adds "marks" to the payload: each changed submission's id, and its marks before and after."""
    if job.assignment is None:
        return
    word = job.payload["word"]
    answers = answers_with(job.assignment, word, for_class=job.payload["for_class"])
    marks = _mark_all(word, answers, progress)
    Job.objects.filter(pk=job.pk).update(payload=job.payload | {"marks": marks})


def acceptance_by(job: Job) -> Acceptance:
    payload = job.payload
    return Acceptance(payload["word"], payload["for_class"], _changes(payload.get("marks", ())))


def _mark_now(word: str, for_class: bool, answers: list[int]) -> Acceptance:
    return Acceptance(word, for_class, _changes(_mark_all(word, answers, lambda done: None)))


def _mark_all(word: str, answers: list[int], progress: Progress) -> list[tuple[int, int, int]]:
    marks = []
    for done, submission_id in enumerate(answers):
        progress(done / len(answers))
        if change := mark_again(submission_id, word):
            marks.append((submission_id, change.marks_before, change.marks_after))
    return marks


def _changes(marks: Iterable[tuple[int, int, int]]) -> list[MarksChange]:
    by_id = {pk: (before, after) for pk, before, after in marks}
    outside_the_bin = Submission.objects.filter(assignment__deleted_at=None)
    answers = outside_the_bin.select_related("assignment", "puzzle", "pupil")
    found = {each.pk: each for ids in batches([*by_id]) for each in answers.filter(pk__in=ids)}
    return [MarksChange(found[pk], *figures) for pk, figures in by_id.items() if pk in found]
