"""My climb as a teacher sees it: what was climbed in her class."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta

from django.db.models import Count, F, Max, Q, Sum, Window
from django.db.models.functions import RowNumber
from django.utils import timezone

from classroom.models import ClimbLadder, Pupil, SchoolClass
from classroom.my_climb.levels import FLAWLESS_TO_RISE, LEVELS, next_level
from classroom.my_climb.misses import misses_of
from classroom.names.labels import distinct_names

WORDS_SHOWN = 20


@dataclass(frozen=True)
class Progress:
    pupil: Pupil
    name: str
    level: int
    climbed: int
    words_asked: int
    words_right: int  # at the first try
    last_climbed: datetime
    top_level = max(LEVELS)

    @property
    def percent_right(self) -> int:
        return round(100 * self.words_right / self.words_asked)

    @property
    def missed_words(self) -> list[str]:
        shown = (miss.assignment.display_rules.shown(miss.word) for miss in misses_of(self.pupil))
        return list(dict.fromkeys(shown))[:WORDS_SHOWN]


def progress_of(
    school_class: SchoolClass, days: int | None = None, pupils: Sequence[Pupil] = ()
) -> list[Progress]:
    """For each of these pupils, or of the class, who has finished a ladder in the last `days`."""
    pupils = pupils or list(school_class.pupils.present())
    ladders = ClimbLadder.objects.finished().filter(school_class=school_class, pupil__in=pupils)
    latest = defaultdict(list)
    numbered = ladders.annotate(back=Window(RowNumber(), "pupil", order_by=F("pk").desc()))
    for ladder in numbered.filter(back__lte=FLAWLESS_TO_RISE).defer("log", "state").reverse():
        latest[ladder.pupil_id].append(ladder)
    if days:
        ladders = ladders.filter(active_at__gte=timezone.now() - timedelta(days=days))
    sums = ladders.values("pupil").annotate(
        climbed=Count("pk", filter=Q(status=ClimbLadder.Status.CLIMBED)),
        words_asked=Sum("asked"),
        words_right=Sum("right"),
        last_climbed=Max("active_at"),
    )
    by_pupil = {row["pupil"]: {k: v for k, v in row.items() if k != "pupil"} for row in sums}
    names = distinct_names(pupils)
    return [
        Progress(pupil, names[pupil.pk], next_level(latest[pupil.pk]), **by_pupil[pupil.pk])  # type: ignore[arg-type]
        for pupil in pupils
        if pupil.pk in by_pupil
    ]
