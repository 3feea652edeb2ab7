"""What the pupil's home shows of a year's work, and in which order.

It sorts a few columns of every assignment, so that only those on the page need to be loaded.
"""

from dataclasses import dataclass
from datetime import datetime
from enum import IntEnum
from math import inf

from django.db.models import Max, Q
from django.db.models.functions import Coalesce, Greatest
from django.utils import timezone

from classroom.answers.work import Work, due_times, unclosed_puzzles, work_of
from classroom.models import Assignment, Pupil

MOST_TO_DO = 6
FEWEST_TO_DO = 3  # older work fills the list up to here
DONE_SHOWN = 4


class Urgency(IntEnum):
    TODAY = 0  # opened today
    SOON = 1  # due today or later, reopened, begun today, or a test, which closes other pages
    OLDER = 2


@dataclass(frozen=True)
class Home:
    to_do: dict[int, Urgency]  # by assignment, the most urgent first
    done: list[int]  # the latest first

    @property
    def first_to_do(self) -> list[int]:
        urgent = sum(urgency < Urgency.OLDER for urgency in self.to_do.values())
        return list(self.to_do)[: min(max(urgent, FEWEST_TO_DO), MOST_TO_DO)]

    def with_urgency(self, urgency: Urgency) -> set[int]:
        return {pk for pk, its in self.to_do.items() if its == urgency}


def home_of(pupil: Pupil) -> Home:
    visible = Assignment.objects.visible_to(pupil)
    with_work = set(unclosed_puzzles(pupil).order_by().values_list("assignment", flat=True))
    hers = pupil.submissions.filter(assignment__in=visible).order_by()
    answered = hers.values_list("assignment", flat=True).annotate(last=Max("finished_at"))
    finished = answered.filter(last__isnull=False).order_by("-last", "-assignment")
    done = [pk for pk in finished if pk not in with_work]

    now = timezone.localtime(timezone=pupil.school_class.zone)
    midnight = now.replace(hour=0, minute=0, second=0, microsecond=0)
    in_hand = hers.filter(Q(reopened=True) | Q(opened=True, active_at__gte=midnight))
    pressing = set(in_hand.values_list("assignment", flat=True))
    rows = visible.exclude(pk__in=done).values_list(
        "pk", "due_at", "mode", Greatest("assigned_at", Coalesce("opens_at", "assigned_at"))
    )
    due = due_times(pupil, {pk: due_at for pk, due_at, *_rest in rows})

    def rank(pk: int, mode: str, opened: datetime) -> tuple[Urgency, float, float]:
        """Within each urgency, what is due soonest, and then the newest."""
        due_at = due[pk]
        if opened >= midnight:
            urgency = Urgency.TODAY
        elif (due_at and due_at >= midnight) or pk in pressing or mode == Assignment.Mode.TEST:
            urgency = Urgency.SOON
        else:
            return Urgency.OLDER, 0, -opened.timestamp()
        return urgency, due_at.timestamp() if due_at else inf, -opened.timestamp()

    ranks = {pk: rank(pk, mode, opened) for pk, _due_at, mode, opened in rows}
    return Home({pk: ranks[pk][0] for pk in sorted(ranks, key=ranks.__getitem__)}, done)


def work_by_id(pupil: Pupil, ids: list[int]) -> list[Work]:
    found = Assignment.objects.visible_to(pupil).in_bulk(ids)
    return work_of(pupil, [found[pk] for pk in ids if pk in found])
