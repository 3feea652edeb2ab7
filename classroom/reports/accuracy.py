"""A pupil's first-try accuracy for each grapheme and spelling pattern, lately and over time."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from datetime import date, datetime, timedelta

from django.db.models import TextChoices
from django.utils.translation import gettext_lazy as _

from classroom.assignments.lessons import grapheme_label, lesson_of_class, schemes_for
from classroom.languages import say
from classroom.models import SchoolClass, Teacher
from classroom.reports.first_tries import LadderTries
from classroom.reports.scores import percent
from ladders.phonics.registry import phonics_of
from ladders.phonics.schemes import find_lesson
from ladders.spelling_patterns import patterns_of

LATEST_TRIES = 10  # that a level goes by, so that September's misses do not count in May
TRIES_FOR_A_LEVEL = 5
TRIES_FOR_A_PERCENTAGE = 10
MISSES_TO_STRUGGLE = 3
SECURE_PERCENT, STRUGGLING_PERCENT = 80, 60
MOST_WEEKS, MOST_MONTHS = 8, 12

Key = tuple[str, str]  # a language's code, and the name of one of its graphemes or patterns


class Level(TextChoices):
    SECURE = "secure", _("Secure")
    NEARLY = "nearly", _("Nearly there")
    STRUGGLING = "struggling", _("Needs practice")
    TOO_FEW = "too_few", _("Too few tries to tell")


@dataclass(frozen=True)
class Tally:
    right: int = 0
    tries: int = 0

    @classmethod
    def of(cls, verdicts: Sequence[bool]) -> "Tally":
        return cls(sum(verdicts), len(verdicts))

    @property
    def percent(self) -> int | None:
        return percent(self.right, self.tries) if self.tries >= TRIES_FOR_A_PERCENTAGE else None

    @property
    def level(self) -> Level:
        is_low = 100 * self.right < STRUGGLING_PERCENT * self.tries
        if is_low and self.tries - self.right >= MISSES_TO_STRUGGLE:
            return Level.STRUGGLING
        if self.tries < TRIES_FOR_A_LEVEL:
            return Level.TOO_FEW
        return Level.SECURE if 100 * self.right >= SECURE_PERCENT * self.tries else Level.NEARLY


@dataclass
class Accuracy:
    """Every first try at one grapheme or pattern, the earliest first."""

    language: str
    name: str
    is_pattern: bool
    verdicts: list[bool] = field(default_factory=list)
    times: list[datetime] = field(default_factory=list)
    periods: list[Tally] = field(default_factory=list)  # filled by `over_time`

    @property
    def label(self) -> str:
        if self.is_pattern:
            return say(patterns_of(self.language)[self.name].label)
        return grapheme_label(self.name, self.language)

    @property
    def overall(self) -> Tally:
        return Tally.of(self.verdicts)

    @property
    def latest(self) -> Tally:
        return Tally.of(self.verdicts[-LATEST_TRIES:])


def accuracies(ladders: Iterable[LadderTries], *, patterns: bool = False) -> dict[Key, Accuracy]:
    """Of the graphemes that one pupil's ladders tell of, or of the patterns."""
    found: dict[Key, Accuracy] = {}
    for at, tries in ladders:
        for each in tries:
            for name, is_right in each.credit.patterns if patterns else each.credit.graphemes:
                key = each.language, name
                if not (accuracy := found.get(key)):
                    accuracy = found[key] = Accuracy(*key, patterns)
                accuracy.verdicts.append(is_right)
                accuracy.times.append(at)
    return found


def teaching_order(school_class: SchoolClass, teacher: Teacher) -> Callable[[Key], tuple[str, int]]:
    """A sort key: the order of the class's scheme, then the rest in the usual order."""
    schemes = schemes_for(teacher)
    found = find_lesson(lesson_of_class(school_class, schemes).name, schemes)
    taught: dict[Key, None] = {}
    for lesson in found[0].lessons if found else ():
        today = [name for name in lesson.subject if name in lesson.graphemes]
        taught |= dict.fromkeys((lesson.language, name) for name in (*today, *lesson.graphemes))
    places = {key: at - len(taught) for at, key in enumerate(taught)}

    def place(key: Key) -> tuple[str, int]:
        language, name = key
        return language, places.get(key, phonics_of(language).graphemes.index(name))

    return place


@dataclass(frozen=True)
class Timeline:
    unit: str  # "week" or "month"
    periods: list[date]  # the first day of each that has work
    graphemes: list[Accuracy]
    patterns: list[Accuracy]

    @property
    def weakest(self) -> list[Accuracy]:
        rows = [*self.graphemes, *self.patterns]
        return [row for row in rows if row.latest.level == Level.STRUGGLING]


def over_time(ladders: list[LadderTries], school_class: SchoolClass, teacher: Teacher) -> Timeline:
    """Week by week while there are few weeks, then month by month."""
    days = {at: at.astimezone(school_class.zone).date() for at, tries in ladders if tries}
    unit, starts = "week", {at: day - timedelta(day.weekday()) for at, day in days.items()}
    if len(set(starts.values())) > MOST_WEEKS:
        unit, starts = "month", {at: day.replace(day=1) for at, day in days.items()}
    periods = sorted(set(starts.values()))[-MOST_MONTHS:]
    graphemes, patterns = accuracies(ladders), accuracies(ladders, patterns=True)
    for row in (*graphemes.values(), *patterns.values()):
        verdicts = defaultdict(list)
        for at, is_right in zip(row.times, row.verdicts, strict=True):
            verdicts[starts[at]].append(is_right)
        row.periods = [Tally.of(verdicts[start]) for start in periods]
    in_order = sorted(graphemes, key=teaching_order(school_class, teacher))
    listed = sorted(patterns, key=lambda key: (key[0], list(patterns_of(key[0])).index(key[1])))
    return Timeline(
        unit, periods, [graphemes[key] for key in in_order], [patterns[key] for key in listed]
    )
