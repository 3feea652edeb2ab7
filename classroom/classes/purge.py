"""The second half of an erasure: deleting, in short transactions, what is marked `BEING_ERASED`.

It can stop anywhere, start again, and run in two places at once.
"""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from functools import partial

from django.db.models import Exists, F, OuterRef, QuerySet

from classroom.assignments.word_lists import forget_unused_word_lists
from classroom.classes.locks import lock
from classroom.classes.membership import mark_as_left
from classroom.jobs.kinds import Progress
from classroom.jobs.queue import enqueue
from classroom.models import (
    Assignment,
    ClimbLadder,
    Entry,
    Job,
    PlayRecord,
    Pupil,
    Puzzle,
    SchoolClass,
    Submission,
    Teacher,
)
from classroom.models.batches import delete_in_batches, write_with_retries
from classroom.models.classes import BEING_ERASED
from classroom.models.pupils import PupilQuerySet

ENTRIES_IN_A_BATCH = 300
PUPILS_IN_A_BATCH = 10
# Up to this many assignments, pupils and answers, the teacher waits for it.
ROWS_AT_ONCE = 300


def purge(classes: Sequence[SchoolClass], progress: Progress = lambda done: None) -> None:
    for school_class in classes:
        if school_class.name:  # a nameless one holds a pupil who is erased from every class
            for pupil in pupils_who_stay([school_class]):
                _return_to_earlier_class(pupil)
    assignments = list(Assignment.objects.filter(school_class__in=classes))
    for done, assignment in enumerate(assignments):
        progress(done / len(assignments))
        purge_assignment(assignment)
    for school_class in classes:
        delete_in_batches(school_class.jobs.all(), 1)  # each may hold a PDF
        delete_in_batches(school_class.relays.all(), 1)
        school_class.scans.all().purge()
        delete_in_batches(school_class.printed_pages.all())
        _purge_answers(Submission.objects.filter(pupil__school_class=school_class))
        delete_in_batches(Puzzle.objects.filter(pupil__school_class=school_class))
        delete_in_batches(PlayRecord.objects.filter(pupil__school_class=school_class))
        delete_in_batches(ClimbLadder.objects.filter(pupil__school_class=school_class))
        delete_in_batches(school_class.pupils.all(), PUPILS_IN_A_BATCH)
        write_with_retries(SchoolClass.objects.filter(pk=school_class.pk).delete)
    forget_unused_word_lists()  # those of an erased account


def purge_assignment(assignment: Assignment) -> None:
    delete_in_batches(assignment.jobs.all(), 1)
    _purge_answers(assignment.submissions.all())
    delete_in_batches(assignment.puzzles.filter(submissions=None))
    write_with_retries(Assignment.objects.filter(pk=assignment.pk).delete)


def _purge_answers(submissions: QuerySet[Submission]) -> None:
    entries = Entry.objects.filter(submission__in=submissions)
    delete_in_batches(entries, ENTRIES_IN_A_BATCH)
    delete_in_batches(submissions)


def purge_soon(classes: Sequence[SchoolClass], teacher: Teacher | None) -> Job | None:
    """Purge the classes at once or, if they are large, return the job that will."""
    holdings = (
        Assignment.objects.filter(school_class__in=classes),
        Pupil.objects.filter(school_class__in=classes),
        Submission.objects.filter(assignment__school_class__in=classes),
        Submission.objects.filter(pupil__school_class__in=classes).exclude(
            assignment__school_class__in=classes
        ),
    )
    if sum(rows.count() for rows in holdings) > ROWS_AT_ONCE:
        return enqueue("erase", {"classes": [each.pk for each in classes]}, teacher=teacher)
    purge(classes)
    return None


def purge_job(job: Job, progress: Progress) -> None:
    marked = SchoolClass.objects.filter(deleted_at=BEING_ERASED)
    purge(list(marked.filter(pk__in=job.payload["classes"])), progress)


def pupils_who_stay(erased: Iterable[SchoolClass]) -> PupilQuerySet:
    """The pupils of these classes who have answers in some other class."""
    answered = Exists(_answers_outside(erased).filter(pupil=OuterRef("pk")))
    return Pupil.objects.filter(answered, school_class__in=erased)


def _answers_outside(erased: Iterable[SchoolClass]) -> QuerySet[Submission]:
    lasting = Submission.objects.exclude(assignment__deleted_at=BEING_ERASED)
    return lasting.exclude(assignment__school_class__in=erased)


def _return_to_earlier_class(pupil: Pupil) -> None:
    """Make the pupil a leaver of the class of their latest answers, preferring one not binned."""
    answers = _answers_outside([pupil.school_class]).filter(pupil=pupil)
    in_bin = F("assignment__school_class__deleted_at").desc(nulls_first=True)
    earlier = answers.order_by(in_bin, "-active_at").values_list("assignment__school_class")
    delete_in_batches(pupil.play_records.all())
    delete_in_batches(pupil.climb_ladders.all())
    for (class_id,) in dict.fromkeys(earlier):
        with suppress(SchoolClass.DoesNotExist):  # its erasure has just begun too
            write_with_retries(partial(_rejoin, pupil, SchoolClass(pk=class_id)))
            break


def _rejoin(pupil: Pupil, earlier: SchoolClass) -> None:
    lock(earlier)
    waiting = Pupil.objects.filter(pk=pupil.pk, school_class=pupil.school_class_id)
    mark_as_left(waiting.select_for_update(no_key=True))
    waiting.update(school_class=earlier)
