"""From a set to a class's drafts: all of them, or none.

The "use_set" job's payload names the "set", and a new day for each of its "days". Once the drafts
are stored it adds their ids as "made", the "series", and the sentences on what was "left_out".
"""

from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from datetime import date
from itertools import islice

from django.core.exceptions import ValidationError
from django.db import transaction
from django.db.models import Model
from django.utils import translation
from django.utils.translation import gettext as _

from classroom.assignments import word_lists
from classroom.assignments.clues import clues_of
from classroom.assignments.lifecycle import still_allowed
from classroom.assignments.rules import rules_of
from classroom.assignments.solve_job import solve_soon
from classroom.assignments.spelling_sets import ladder_under
from classroom.assignments.titles import day_title, numbered
from classroom.assignments.typed_ladders import avoided_words
from classroom.classes.locks import lock
from classroom.errors import REFUSALS, Conflict, reason_for
from classroom.jobs.kinds import JobFailed, Progress
from classroom.jobs.queue import enqueue
from classroom.jobs.runner import run_job
from classroom.kinds.spelling import is_word_list
from classroom.models import (
    Assignment,
    AssignmentSet,
    Job,
    Puzzle,
    SchoolClass,
    Series,
    Teacher,
    WordList,
)
from classroom.models.batches import batches, short_transaction
from classroom.models.classes import BEING_ERASED
from classroom.models.solutions import KeyTask, Pending
from classroom.planning.days import LAST_DAY, check_year, later_by, school_days
from classroom.planning.holidays import holidays_of
from classroom.sharing.contents import Contents, Item, OwnWords
from classroom.sharing.sets import contents_of
from ladders import Rules

ROOM_FOR_A_NAME = 100  # characters of a title, before its day


def use_soon(
    teacher: Teacher,
    saved: AssignmentSet,
    contents: Contents,
    school_class: SchoolClass,
    first_day: date | None = None,
    weekdays: Collection[int] = (),
) -> Job:
    """Each of the set's days becomes the next school day, on its own weekdays unless given."""
    old, weekdays = contents.days, sorted(set(weekdays)) or contents.weekdays
    new: list[date] = []
    if old:
        if first_day is None:
            raise ValidationError({"first_day": _("This set has days. Choose the first.")})
        check_year(first_day)
        coming = school_days(first_day, LAST_DAY, weekdays, holidays_of(school_class))
        new = list(islice(coming, len(old)))
        if len(new) < len(old):
            raise ValidationError({"first_day": _("Choose an earlier day.")})
    days = {str(was): str(day) for was, day in zip(old, new, strict=True)}
    payload = {"set": saved.pk, "days": days, "weekdays": weekdays}
    with transaction.atomic():
        lock(school_class)  # so a second press waits, and finds the first one's job
        for job in Job.objects.unfinished().filter(kind="use_set", school_class=school_class):
            if job.teacher_id == teacher.pk and payload.items() <= job.payload.items():
                return job
        return enqueue("use_set", payload, teacher=teacher, school_class=school_class)


def use_set_job(job: Job, progress: Progress) -> None:
    if "made" not in job.payload:
        try:
            _add_drafts(job, progress)
        except REFUSALS as refusal:
            message = _("Nothing was added. %(reason)s") % {"reason": reason_for(refusal)}
            raise JobFailed(message) from refusal
    # Any worker may run these. Doing it here lets the bar end when the drafts can be assigned.
    checks = Job.objects.unfinished().filter(kind="solve", assignment__in=job.payload["made"])
    ids = list(checks.values_list("pk", flat=True))
    for number, pk in enumerate(ids):
        progress(0.3 + 0.7 * number / len(ids))
        run_job(pk)


def _add_drafts(job: Job, progress: Progress) -> None:
    teacher, school_class = job.teacher, job.school_class
    saved = AssignmentSet.objects.filter(pk=job.payload["set"]).first()
    if not (saved and teacher and school_class):
        raise Conflict(_("The set has been deleted."))
    contents = contents_of(saved, school_class)
    series = _series_of(contents, school_class, job.payload["weekdays"])
    with _her_lists(teacher, contents.word_lists) as lists:
        for number, item in enumerate(contents.items):
            progress(0.3 * number / len(contents.items))
            item.assignment.school_class = school_class
            item.assignment.word_list = lists[item.own_words] if item.own_words else None
            if item.opens:
                day = date.fromisoformat(job.payload["days"][str(item.opens.date())])
                shift, zone = day - item.opens.date(), school_class.zone
                item.assignment.opens_at = later_by(item.opens, shift, zone)
                item.assignment.due_at = item.due and later_by(item.due, shift, zone)
            _fit_to_class(item)
        _store(job, school_class, contents, series)


def _series_of(contents: Contents, school_class: SchoolClass, weekdays: list[int]) -> Series | None:
    opens = next((item.opens.time() for item in contents.items if item.opens), None)
    if opens is None:
        return None
    return Series(school_class=school_class, title=contents.name, weekdays=weekdays, opens=opens)


@contextmanager
def _her_lists(teacher: Teacher, wanted: list[OwnWords]) -> Iterator[dict[OwnWords, WordList]]:
    """Lists that she has already, or new ones, which go again if anything fails."""
    lists, new = {}, []
    try:
        for own in wanted:
            words = list(dict.fromkeys(own.words))
            alike = WordList.objects.visible_to(teacher).filter(
                language=own.language, word_count=len(words)
            )
            found = next((each for each in alike if each.words.split() == words), None)
            if found is None:
                new.append(found := word_lists.store_words(teacher, own.name, own.language, words))
            lists[own] = found
        yield lists
    except Exception:
        for each in new:
            word_lists.delete_word_list(each)
        raise


def _fit_to_class(item: Item) -> None:
    """Its ladders wait, out of pupils' reach, until a job has checked or replaced each key."""
    assignment = item.assignment
    allowed, assignment.allowed = assignment.allowed, []
    # Her own list of allowed words outranks her own list of words to avoid, but not the class's.
    avoid, assignment.avoid = assignment.avoid, []
    assignment.allowed = still_allowed(assignment, allowed)
    of_class, assignment.avoid = rules_of(assignment), avoid
    for position, puzzle in enumerate(item.puzzles, 1):
        if assignment.ladder_kind.asks_her_words and not is_word_list(puzzle.key):
            _check_spelling_steps(replace(of_class, avoid=()), puzzle)
        avoided = avoided_words(of_class, puzzle.recipe.spared)
        spared = [word for word in puzzle.recipe.spared if word not in avoided]
        puzzle.recipe = replace(puzzle.recipe, spared=spared)
        puzzle.assignment, puzzle.position = assignment, position
        puzzle.status, puzzle.pending = Puzzle.Status.SOLVING, Pending(KeyTask.CHECK)


def _check_spelling_steps(rules: Rules, puzzle: Puzzle) -> None:
    """The "solve" job takes these on trust, since no teacher can type them."""
    listed = set(map(rules.identity, puzzle.recipe.spelling))
    hers = [word for word in puzzle.key[1:] if rules.identity(word) in listed] or puzzle.key[1:]
    ladder, clues = ladder_under(rules, puzzle.key, hers), clues_of(puzzle)
    if ladder.key != puzzle.key:
        puzzle.start, puzzle.end, puzzle.key = ladder.start, ladder.end, ladder.key
        puzzle.names = ladder.names
        puzzle.clues = [clues.get(word, "") for word in ladder.key[1:]]


def _give_titles(school_class: SchoolClass, contents: Contents) -> None:
    taken = set(school_class.assignments.filter(deleted_at=None).values_list("title", flat=True))
    for draft in (item.assignment for item in contents.items):
        with translation.override(school_class.language):
            title = draft.title or str(draft.ladder_kind.label)
        if draft.day:
            title = day_title(draft, title[:ROOM_FOR_A_NAME], draft.day)
        draft.title = numbered(title, taken)
        taken.add(draft.title)


def _store(job: Job, school_class: SchoolClass, contents: Contents, series: Series | None) -> None:
    """Write the drafts out of sight, a few at a time, and then show them all at once.

    Until then they count as being erased, so `empty_bin` clears up after a job that dies.
    """
    _give_titles(school_class, contents)
    drafts = [item.assignment for item in contents.items]
    for draft in drafts:
        draft.deleted_at = BEING_ERASED
    puzzles = [puzzle for item in contents.items for puzzle in item.puzzles]
    rows: Sequence[Model]
    for rows in (*batches(drafts), *batches(puzzles)):
        with short_transaction():
            lock(school_class)
            type(rows[0])._default_manager.bulk_create(rows)
    written = Assignment.objects.filter(pk__in=[draft.pk for draft in drafts])
    with short_transaction():
        lock(school_class)
        row = Job.objects.filter(pk=job.pk)
        job.payload = row.get().payload
        if "made" in job.payload:  # by a worker that had been given up for dead
            return
        if series:
            series.save()
            written.exclude(opens_at=None).update(series=series)
        written.update(deleted_at=None)
        for draft in drafts:
            solve_soon(draft, job.teacher)
        made = {"made": [draft.pk for draft in drafts], "series": series and series.pk}
        job.payload = job.payload | made | {"left_out": contents.left_out}
        row.update(payload=job.payload)
