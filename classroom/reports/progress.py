"""Reports on a class or a pupil. The database adds up; nothing here reads a log line by line."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field
from datetime import datetime, timedelta

from django.db.models import Count, Q, QuerySet, Sum
from django.db.models.functions import Coalesce
from django.utils import timezone

from classroom.classes.names import distinct_names
from classroom.models import Assignment, Pupil, SchoolClass, Submission, Teacher
from classroom.models.submissions import SETTLED
from classroom.reports.confusions import Confusion, confusions_in
from classroom.reports.tries import tries_in

MAX_DAYS = 3660
FINAL_MARKS = Sum(Coalesce("override", "marks"))


def percent(part: int, whole: int) -> int | None:
    return round(100 * part / whole) if whole else None


@dataclass
class Tally:
    """Words tried, and how many of them had a fault."""

    tries: int = 0
    wrong: int = 0

    def add(self, faults: str, tries: int) -> None:
        self.tries += tries
        self.wrong += tries if faults else 0

    @property
    def percent_wrong(self) -> int | None:
        return percent(self.wrong, self.tries)


@dataclass
class Score:
    """Of the ladders that are finished or have the teacher's mark."""

    ladders: int = 0
    marks: int = 0
    full_marks: int = 0
    hints: int = 0

    def __add__(self, other: "Score") -> "Score":
        return Score(**{name: mine + vars(other)[name] for name, mine in vars(self).items()})

    @property
    def percent(self) -> int | None:
        return percent(self.marks, self.full_marks)


@dataclass(frozen=True)
class Result:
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
    words: Tally = field(default_factory=Tally)
    faults: Counter[str] = field(default_factory=Counter)
    confusions: list[Confusion] = field(default_factory=list)

    @property
    def commonest_fault(self) -> str | None:
        return min(self.faults, key=lambda code: (-self.faults[code], code), default=None)


@dataclass
class Report:
    results: list[Result]  # the earliest first
    words: Tally = field(default_factory=Tally)
    faults: Counter[str] = field(default_factory=Counter)
    by_box: dict[int, Tally] = field(default_factory=lambda: defaultdict(Tally))
    vowels: Tally = field(default_factory=Tally)
    consonants: Tally = field(default_factory=Tally)
    confusions: list[Confusion] = field(default_factory=list)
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
    scores = _scores(submissions, "assignment")
    report = Report(
        [Result(a, scores[a.pk], scores[a.pk].percent) for a in assignments if a.pk in scores]
    )

    pupils = list(school_class.pupils.all())
    names, scores = distinct_names(pupils), _scores(submissions, "pupil")
    lines = {p.pk: PupilLine(p, names[p.pk], scores.get(p.pk, Score())) for p in pupils}
    for pupil_id, faults, box, vowel, tries in _grouped_tries(submissions):
        report.add_tries(faults, box, vowel, tries)
        if line := lines.get(pupil_id):  # or the pupil has left the class
            line.words.add(faults, tries)
            line.faults.update(dict.fromkeys(faults.split(), tries))
    report.pupils = list(lines.values())
    report.confusions, by_pupil = confusions_in(
        assignments, submissions.filter(pupil__school_class=school_class)
    )
    for pupil_id, line in lines.items():
        line.confusions = by_pupil.get(pupil_id, [])
    return report


def pupil_report(teacher: Teacher, pupil: Pupil, days: int | None = None) -> Report:
    """Work from an earlier class counts only if this teacher teaches that class too."""
    worked_on = Assignment.objects.visible_to(teacher).filter(
        pk__in=pupil.submissions.values("assignment")
    )
    assignments = _set_within(worked_on, days)
    everyones = Submission.objects.filter(assignment__in=assignments)
    own = everyones.filter(pupil=pupil)
    scores, usual = _scores(own, "assignment"), _scores(everyones, "assignment")
    report = Report(
        [
            Result(a, scores[a.pk], usual.get(a.pk, Score()).percent)
            for a in assignments
            if a.pk in scores
        ]
    )
    for _pupil_id, faults, box, vowel, tries in _grouped_tries(own):
        report.add_tries(faults, box, vowel, tries)
    report.confusions = confusions_in(assignments, own)[0]
    return report


def in_order_set(assignments: QuerySet[Assignment]) -> QuerySet[Assignment]:
    assigned = assignments.exclude(assigned_at=None)
    return assigned.annotate(set_at=Coalesce("opens_at", "assigned_at")).order_by("set_at", "pk")


def _set_within(assignments: QuerySet[Assignment], days: int | None) -> list[Assignment]:
    found = in_order_set(assignments).select_related("school_class")
    if days:
        found = found.filter(Q(set_at__gte=timezone.now() - timedelta(days=days)))
    return list(found)


def _scores(submissions: QuerySet[Submission], by: str) -> dict[int, Score]:
    groups = submissions.filter(SETTLED).order_by().values_list(by)
    sums = groups.annotate(
        ladders=Count("pk"), earned=FINAL_MARKS, full=Sum("full_marks"), taken=Sum("hints")
    )
    return {pk: Score(*figures) for pk, *figures in sums}


def _grouped_tries(
    submissions: QuerySet[Submission],
) -> list[tuple[int, str, int | None, bool | None, int]]:
    columns = ("submission__pupil", "faults", "changed_box", "changed_vowel")
    return list(tries_in(submissions).values_list(*columns).annotate(Count("pk")))
