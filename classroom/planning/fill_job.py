"""The "series" job: it finds ladders for the days that have none, or other ladders for one day.

Its payload names the "series" and a "seed". For a swap it has "day", and the ids of the "puzzles"
that are to go. What she should know of a day goes into the series' `wish`, under "notes".
"""

import secrets
from contextlib import suppress
from dataclasses import replace
from typing import Any

from django.db.models import Exists, OuterRef, Q
from django.utils import timezone
from django.utils.translation import gettext as _

from classroom.assignments.clues import known_clues
from classroom.assignments.lessons import schemes_for
from classroom.assignments.locks import (
    load_assignment,
    lock_assignment,
    locked_positions,
    own_puzzles,
    rules_stamp,
    teachers_puzzles,
)
from classroom.assignments.own_ladders import deal_soon
from classroom.assignments.solve_job import ATTEMPTS, add_puzzle
from classroom.assignments.titles import day_title, undated_title, unlike_others
from classroom.errors import Conflict
from classroom.jobs.kinds import JobFailed, Progress
from classroom.jobs.queue import enqueue
from classroom.models import Assignment, Job, Puzzle, Series, Submission, Teacher
from classroom.models.jobs import JobQuerySet
from classroom.planning.lookups import days_of
from classroom.planning.sources import DayLadders, Pairs, ladders_for, unthemed_name
from ladders.library import ladder_between

PASSED_OVER_KEPT = 200


def fill_soon(teacher: Teacher, series: Series, **swap: Any) -> Job:
    seed = series.wish.get("request", {}).get("seed")
    if swap or seed is None:
        seed = secrets.randbelow(2**31)
    payload = {"series": series.pk, "seed": seed, **swap}
    return enqueue("series", payload, teacher=teacher, school_class=series.school_class)


def jobs_of(series: Series) -> JobQuerySet:
    return Job.objects.filter(
        school_class=series.school_class_id, kind="series", payload__series=series.pk
    )


def latest_search(series: Series) -> Job | None:
    """One that is still running comes first. It may be a single day's own."""
    own = Job.objects.filter(kind="solve", assignment__in=days_of(series))
    return (jobs_of(series) | own).unfinished().last() or jobs_of(series).last()


def has_opened(day: Assignment) -> bool:
    return bool(day.assigned_at) and (day.opens_at is None or day.opens_at <= timezone.now())


def fill_job(job: Job, progress: Progress) -> None:
    series = Series.objects.filter(pk=job.payload["series"]).first()
    if series is None:
        return
    days = list(days_of(series).values_list("pk", flat=True))
    days = [pk for pk in days if pk == job.payload.get("day", pk)]
    for number, pk in enumerate(days):
        progress(number / len(days))
        with suppress(Conflict):  # it has just been erased
            if not any(_fill(job, series, pk, number + len(days) * n) for n in range(ATTEMPTS)):
                raise JobFailed(_("The assignment kept changing during the search. Try again."))


def _is_wanted(job: Job, day: Assignment) -> bool:
    """Whether the day is still as it was when the job was asked for, and out of pupils' reach."""
    puzzles = sorted(teachers_puzzles(day).values_list("pk", flat=True))
    is_unchanged = puzzles == job.payload.get("puzzles", [])
    return is_unchanged and not (day.deleted_at or has_opened(day) or locked_positions(day))


def _pairs_had(series: Series) -> Pairs:
    """The ends of the class's ladders, either way round. In the bin, only those begun count."""
    answered = Submission.objects.filter(puzzle=OuterRef("pk"))
    puzzles = Puzzle.objects.filter(
        Q(assignment__deleted_at=None) | Exists(answered),
        assignment__school_class=series.school_class_id,
    )
    pairs = set(puzzles.order_by().values_list("start", "end").distinct())
    pairs |= {(start, end) for start, end in series.wish.get("passed_over", [])}
    return pairs | {(end, start) for start, end in pairs}


def _fill(job: Job, series: Series, pk: int, draw: int) -> bool:
    """False if the rules changed during the search, whose result was therefore dropped."""
    day = load_assignment(pk)
    if day is None or not _is_wanted(job, day):
        return True
    seed = (job.payload["seed"] + 10 * draw) % 2**31
    found = ladders_for(series, day, _pairs_had(series), schemes_for(job.teacher), seed)
    clues = known_clues(day, [word for each in found.ladders for word in each.key], job.teacher_id)
    with lock_assignment(day) as locked:
        if rules_stamp(locked) != rules_stamp(day):
            return False
        if not _is_wanted(job, locked):
            return True
        old = list(teachers_puzzles(locked))
        _note(series, locked, found, old if found.ladders else [])
        if found.ladders:
            _retitle(series, locked, old, found)
            own_puzzles(locked).delete()
            teachers_puzzles(locked).delete()
            for position, ladder in enumerate(found.ladders, 1):
                add_puzzle(locked, position, ladder, replace(found.request, hold=False), clues)
            deal_soon(locked)
    return True


def _note(series: Series, day: Assignment, found: DayLadders, old: list[Puzzle]) -> None:
    wish = Series.objects.select_for_update(no_key=True).get(pk=series.pk).wish
    wish.setdefault("notes", {})[str(day.pk)] = found.note
    # Or a second swap could bring the first ladder back.
    passed = [*wish.get("passed_over", []), *([each.start, each.end] for each in old)]
    series.wish = wish | {"passed_over": passed[-PASSED_OVER_KEPT:]}
    series.save(update_fields=["wish"])


def _retitle(series: Series, day: Assignment, old: list[Puzzle], found: DayLadders) -> None:
    """A day goes by its library ladder's title, unless she has named it or the series."""
    if series.wish.get("titled") or not (found.title and day.day):
        return
    was = old and ladder_between(old[0].start, old[0].end, day.lexicon)
    name = undated_title(day, day.day)
    if name != found.title and name in (was and was.title, series.title, unthemed_name(day)):
        day.title = unlike_others(day, day_title(day, found.title, day.day))
        day.save(update_fields=["title"])
