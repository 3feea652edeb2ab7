"""Reports on a class or a pupil. The database adds up; nothing here reads a log line by line."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field
from datetime import datetime, timedelta

from django.db.models import Count, Q, QuerySet
from django.db.models.functions import Coalesce
from django.utils import timezone

from classroom.models import Assignment, Pupil, SchoolClass, Submission, Teacher
from classroom.names.labels import distinct_names
from classroom.reports.confusions import Confusion, confusions_in
from classroom.reports.misspellings import MissedWord, missed_words_in
from classroom.reports.scores import COUNTED, Score, Scores, percent
from classroom.reports.tries import tries_in

MAX_DAYS = 3660


@dataclass
class TryCount:
    """Words tried, and how many of them had a fault."""

    tries: int = 0
    wrong: int = 0

    def add(self, faults: str, tries: int) -> None:
        self.tries += tries
        self.wrong += tries if faults else 0

    @property
    def percent_wrong(self) -> int | None:
        return percent(self.wrong, self.tries)


@dataclass(frozen=True)
class AssignmentResult:
    assignment: Assignment
    score: Score
    class_percent: int | None

    @property
    def set_at(self) -> datetime | None:
        return self.assignment.opens_at or self.assignment.assigned_at


@dataclass
class PupilLine:
    pupil: Pupil
    name: str
    score: Score
    words: TryCount = field(default_factory=TryCount)
    faults: Counter[str] = field(default_factory=Counter)
    confusions: list[Confusion] = field(default_factory=list)

    @property
    def commonest_fault(self) -> str | None:
        return min(self.faults, key=lambda code: (-self.faults[code], code), default=None)


@dataclass
class Report:
    results: list[AssignmentResult]  # the earliest first
    words: TryCount = field(default_factory=TryCount)
    faults: Counter[str] = field(default_factory=Counter)
    by_box: dict[int, TryCount] = field(default_factory=lambda: defaultdict(TryCount))
    vowels: TryCount = field(default_factory=TryCount)
    consonants: TryCount = field(default_factory=TryCount)
    confusions: list[Confusion] = field(default_factory=list)
    missed_words: list[MissedWord] = field(default_factory=list)
    pupils: list[PupilLine] = field(default_factory=list)  # in a class's report

    @property
    def score(self) -> Score:
        return sum((result.score for result in self.results), Score())

    def add_tries(self, faults: str, box: int | None, vowel: bool | None, tries: int) -> None:
        self.words.add(faults, tries)
        self.faults.update(dict.fromkeys(faults.split(), tries))
        if box is not None:
            self.by_box[box].add(faults, tries)
            (self.vowels if vowel else self.consonants).add(faults, tries)


def class_report(school_class: SchoolClass, days: int | None = None) -> Report:
    assignments = _set_within(school_class.assignments.filter(deleted_at=None), days)
    submissions = Submission.objects.filter(assignment__in=assignments)
    scores = Scores(assignments)
    totals = [(a, scores.of_assignment(a.pk)) for a in assignments if a.pk in scores.by_assignment]
    report = Report(
        [AssignmentResult(assignment, score, score.percent) for assignment, score in totals]
    )

    workers = submissions.filter(COUNTED).values("pupil")
    pupils = list(school_class.pupils.filter(Q(left_at=None) | Q(pk__in=workers)))
    names = distinct_names(pupils)
    lines = {p.pk: PupilLine(p, names[p.pk], scores.of_pupil(p.pk)) for p in pupils}
    for pupil_id, faults, box, vowel, tries in _grouped_tries(submissions):
        report.add_tries(faults, box, vowel, tries)
        if line := lines.get(pupil_id):  # or the pupil has left the class
            line.words.add(faults, tries)
            line.faults.update(dict.fromkeys(faults.split(), tries))
    report.pupils = list(lines.values())
    report.missed_words = missed_words_in(submissions)
    report.confusions, by_pupil = confusions_in(
        assignments, submissions.filter(pupil__school_class=school_class)
    )
    for pupil_id, line in lines.items():
        line.confusions = by_pupil.get(pupil_id, [])
    return report


def pupil_report(teacher: Teacher, pupil: Pupil, days: int | None = None) -> Report:
    """A pupil's report. Work from an earlier class counts only if this teacher teaches it too."""
    worked_on = Assignment.objects.visible_to(teacher).filter(
        pk__in=pupil.submissions.values("assignment")
    )
    assignments = _set_within(worked_on, days)
    own = Submission.objects.filter(assignment__in=assignments, pupil=pupil)
    scores = Scores(assignments)
    report = Report(
        [
            AssignmentResult(assignment, score, scores.of_assignment(assignment.pk).percent)
            for assignment in assignments
            if (score := scores.by_assignment.get(assignment.pk, {}).get(pupil.pk))
        ]
    )
    for _pupil_id, faults, box, vowel, tries in _grouped_tries(own):
        report.add_tries(faults, box, vowel, tries)
    report.confusions = confusions_in(assignments, own)[0]
    report.missed_words = missed_words_in(own)
    return report


def in_order_set(assignments: QuerySet[Assignment]) -> QuerySet[Assignment]:
    assigned = assignments.exclude(assigned_at=None)
    return assigned.annotate(set_at=Coalesce("opens_at", "assigned_at")).order_by("set_at", "pk")


def _set_within(assignments: QuerySet[Assignment], days: int | None) -> list[Assignment]:
    found = in_order_set(assignments).select_related("school_class")
    if days:
        found = found.filter(Q(set_at__gte=timezone.now() - timedelta(days=days)))
    return list(found)


def _grouped_tries(
    submissions: QuerySet[Submission],
) -> list[tuple[int, str, int | None, bool | None, int]]:
    columns = ("submission__pupil", "faults", "changed_box", "changed_vowel")
    return list(tries_in(submissions).values_list(*columns).annotate(Count("pk")))
