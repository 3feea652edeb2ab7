"""What a teacher does with a planned series: swap a day's ladders, assign it, bin it."""

from django.db import transaction
from django.db.models import Max
from django.utils import timezone
from django.utils.translation import gettext as _

from classroom.assignments import lifecycle
from classroom.assignments.avoided_words import replace_avoided
from classroom.assignments.ladder_edits import swap
from classroom.assignments.locks import lock_assignment, locked_positions, teachers_puzzles
from classroom.assignments.own_ladders import deal_soon
from classroom.errors import Conflict
from classroom.models import Assignment, Job, Puzzle, Series, Teacher
from classroom.models.batches import delete_in_batches, short_transaction
from classroom.models.classes import BEING_ERASED
from classroom.planning.fill_job import fill_soon, has_opened, jobs_of
from classroom.planning.lookups import days_of


def is_typed(series: Series) -> bool:
    return bool(series.wish.get("request", {}).get("source") == "typed")


def swap_day(teacher: Teacher, day: Assignment) -> Job:
    """Have a job find other ladders from the series' source, or a first for a day without any."""
    if day.series is None or is_typed(day.series):
        raise Conflict(_("Open this assignment to change its ladders."))
    with lock_assignment(day) as locked:
        if has_opened(locked) or locked_positions(locked):
            raise Conflict(_("Pupils already have this day. Open it to change its ladders."))
        if not day.series.wish:  # it came whole, from a set
            swaps = [swap(teacher, each, hold=False) for each in teachers_puzzles(locked)]
            if not swaps:
                raise Conflict(_("Open this assignment to change its ladders."))
            return swaps[-1]
        puzzles = sorted(teachers_puzzles(locked).values_list("pk", flat=True))
        return fill_soon(teacher, day.series, day=day.pk, puzzles=puzzles)


def assign_all(teacher: Teacher, series: Series) -> int:
    """Assign every draft or none, and give their number. A refusal names the day at fault."""
    if jobs_of(series).unfinished().exists():
        raise Conflict(_("The search for ladders has not finished yet."))
    drafts = days_of(series).filter(assigned_at=None)
    checked = list(drafts)
    for day in checked:  # each in a transaction of its own, since a long one stops the pupils
        with short_transaction(), lock_assignment(day) as locked:
            reason = lifecycle.obstacle(locked)
            if not reason and replace_avoided(teacher, locked):
                reason = _(
                    "A key held a word that the class now avoids. "
                    "Look at the new key, then assign it."
                )
        if reason:
            raise _refusal(day, reason)
    with transaction.atomic():
        chosen = drafts.filter(pk__in=[day.pk for day in checked])
        days = list(chosen.select_for_update(no_key=True, of=["self"]))
        puzzles = Puzzle.objects.filter(assignment__in=days, pupil=None)
        changed = puzzles.exclude(status=Puzzle.Status.READY).values("assignment")
        unready = chosen.filter(pk__in=changed) | chosen.exclude(
            pk__in=puzzles.values("assignment")
        )
        if late := unready.first():
            raise _refusal(late, _("This ladder has just been changed. Look at it again."))
        chosen.update(assigned_at=timezone.now())
        for day in days:
            deal_soon(day)
    return len(days)


def _refusal(day: Assignment, reason: str) -> Conflict:
    message = _("Nothing was assigned, because of “%(title)s”. %(reason)s")
    return Conflict(message % {"title": day.title, "reason": reason})


def delete_series(series: Series) -> None:
    """Into the bin, with every day and its answers."""
    days_of(series).update(deleted_at=timezone.now())


def restore_series(teacher: Teacher, series: Series) -> None:
    """Bring back the days that went last. Those that she had dropped before stay in the bin."""
    binned = series.assignments.filter(deleted_at__gt=BEING_ERASED)
    last = binned.aggregate(last=Max("deleted_at"))["last"]
    for day in binned.filter(deleted_at=last):
        with short_transaction():
            lifecycle.restore(day)
    if series.wish and days_of(series).filter(puzzles=None).exists():  # binned in mid-search
        fill_soon(teacher, series)


def forget_empty_series() -> None:
    """A chore, for those whose last day has been erased."""
    delete_in_batches(Series.objects.filter(assignments=None))
