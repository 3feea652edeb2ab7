"""Planning a series: a draft for each day, and a job to find their ladders."""

from dataclasses import asdict, dataclass, field, replace
from datetime import date, datetime, time
from itertools import islice
from math import ceil
from typing import Any

from django.core.exceptions import ValidationError
from django.db import transaction
from django.utils import translation
from django.utils.translation import gettext as _

from classroom.assignments.ladder_requests import LadderRequest, check_request
from classroom.assignments.lessons import lesson_options
from classroom.assignments.library_drafts import library_options
from classroom.assignments.options import Options, draft_assignment, set_audience
from classroom.assignments.rules import rules_of
from classroom.assignments.titles import day_title, numbered
from classroom.kinds import PHONICS
from classroom.models import Assignment, SchoolClass, Series, Teacher
from classroom.planning.days import SCHOOL_WEEK, check_year, later_by, school_days
from classroom.planning.fill_job import fill_soon
from classroom.planning.holidays import Holiday, holidays_of, remember_holidays
from classroom.planning.lesson_runs import lessons_from
from classroom.planning.sources import usual_ages

MAX_DAYS = 200
MAX_LADDERS = 600
MAX_TITLE_LENGTH = 80
FEWEST_SPELLING_WORDS = 3  # on one day


@dataclass(frozen=True)
class Plan:
    """When a series runs, and where its ladders come from."""

    first_day: date
    last_day: date
    weekdays: list[int] = field(default_factory=lambda: SCHOOL_WEEK)
    opens: time = time(0, 0)
    holidays: list[Holiday] | None = None  # None keeps the class's
    source: str = Series.Source.LIBRARY
    ages: str = ""  # for the library
    first_lesson: str = ""  # for lessons; without it, the one after the class's
    days_per_lesson: int = 0  # 0 suits the scheme
    choices: dict[str, Any] = field(default_factory=dict)  # with which the next form starts


def plan_series(
    teacher: Teacher,
    school_class: SchoolClass,
    plan: Plan,
    options: Options,
    request: LadderRequest | None = None,
) -> Series:
    """`options` are the first day's, as for any assignment. Each due time keeps its distance."""
    days = _days(school_class, plan)
    if options.get("due_at"):
        check_year(options["due_at"])
    if len(options.get("title", "")) > MAX_TITLE_LENGTH:
        message = _("A series’ title can have at most %(limit)s characters.")
        raise ValidationError({"title": message % {"limit": MAX_TITLE_LENGTH}})
    own_options, revised = _options_by_day(teacher, school_class, plan, options, len(days))
    drafts = [
        draft_assignment(
            school_class, {**options, **own, **_times(school_class, plan, options, day)}
        )
        for day, own in zip(days, own_options, strict=True)
    ]
    wish, by_day = _wish(plan, drafts, request)
    series = Series(
        school_class=school_class,
        title=options.get("title") or _usual_title(plan, drafts[0]),
        source=plan.source,
        weekdays=sorted(set(plan.weekdays)),
        opens=plan.opens,
    )
    taken = set(school_class.assignments.filter(deleted_at=None).values_list("title", flat=True))
    for day, draft in zip(days, drafts, strict=True):
        draft.series, draft.title = series, numbered(day_title(draft, series.title, day), taken)
    with transaction.atomic():
        series.save()
        Assignment.objects.bulk_create(drafts)
        for draft in () if drafts[0].whole_class else drafts:
            set_audience(draft, options)
        ids = [str(draft.pk) for draft in drafts]
        series.wish = wish | {
            "choices": plan.choices,
            "titled": bool(options.get("title")),
            "days": dict(zip(ids, by_day, strict=False)),
            "revised": ids[len(ids) - revised :],
        }
        series.save(update_fields=["wish"])
        if plan.holidays is not None:
            remember_holidays(school_class, plan.holidays)
        fill_soon(teacher, series)
    return series


def _days(school_class: SchoolClass, plan: Plan) -> list[date]:
    if plan.last_day < plan.first_day:
        raise ValidationError({"last_day": _("The last day cannot come before the first.")})
    holidays = holidays_of(school_class) if plan.holidays is None else plan.holidays
    between = school_days(plan.first_day, plan.last_day, plan.weekdays, holidays)
    days = list(islice(between, MAX_DAYS + 1))
    if not days:
        raise ValidationError({"last_day": _("There is no school day between these two.")})
    if len(days) > MAX_DAYS:
        message = _("A series has at most %(limit)s days.") % {"limit": MAX_DAYS}
        raise ValidationError({"last_day": message})
    return days


def _times(school_class: SchoolClass, plan: Plan, options: Options, day: date) -> Options:
    first = {
        "opens_at": datetime.combine(plan.first_day, plan.opens),
        "due_at": options.get("due_at"),
    }
    zone, distance = school_class.zone, day - plan.first_day
    return {name: at and later_by(at, distance, zone) for name, at in first.items()}


def _options_by_day(
    teacher: Teacher, school_class: SchoolClass, plan: Plan, options: Options, count: int
) -> tuple[list[Options], int]:
    """What the source lays down for each day, and how many days outlast a scheme's lessons."""
    lexicon = options.get("lexicon", school_class.lexicon)
    if plan.source == Series.Source.LIBRARY:
        return [{"hide_end": options.get("hide_end", True), **library_options(lexicon)}] * count, 0
    if plan.source == Series.Source.GENERATOR:
        return [{}] * count, 0
    run = lessons_from(teacher, school_class, plan.first_lesson, plan.days_per_lesson)[:count]
    revision = [run[-1]] * (count - len(run))
    chains: list[Options] = [
        {"kind": PHONICS.name, **lesson_options(lesson)} for lesson in run + revision
    ]
    return chains, len(revision)


def _wish(
    plan: Plan, drafts: list[Assignment], request: LadderRequest | None
) -> tuple[dict[str, Any], list[dict[str, Any]]]:
    """What the source is asked for, and each day's share of any words or ladders that she typed."""
    first = drafts[0]
    if plan.source == Series.Source.LIBRARY:
        return {"ages": plan.ages or usual_ages(first.school_class)}, []
    request = request or LadderRequest()
    if plan.source == Series.Source.LESSONS:
        request = LadderRequest(count=request.count, aim=request.aim, nonsense=request.nonsense)
    if request.source == "words":
        raise ValidationError({"source": _("Two words make only one ladder. Choose another way.")})
    kind, rules, by_day = first.ladder_kind, rules_of(first), []
    if request.source == "typed" and not kind.asks_her_words:
        typed = request.typed_ladders
        if len(typed) < len(drafts):
            message = _("Type one ladder for each day. Days: %(days)s. Ladders: %(ladders)s.")
            raise ValidationError(message % {"days": len(drafts), "ladders": len(typed)})
        for share in _shares(typed, len(drafts)):
            checked = check_request(kind, rules, replace(request, pasted=share))
            by_day.append({"pasted": checked.pasted, "count": checked.count})
        request = replace(request, pasted=[], words=[], count=ceil(len(typed) / len(drafts)))
    else:
        request = check_request(kind, rules, request)
        if request.source == "spelling":
            most = len(request.words) // FEWEST_SPELLING_WORDS
            parts = _shares(request.words, min(len(drafts), most) or 1)
            by_day = [{"words": parts[number % len(parts)]} for number in range(len(drafts))]
    if request.count * len(drafts) > MAX_LADDERS:
        message = _("A series has at most %(limit)s ladders.") % {"limit": MAX_LADDERS}
        raise ValidationError(message)
    return {"request": asdict(request)}, by_day


def _shares(items: list[Any], count: int) -> list[list[Any]]:
    """The items in their order, cut into `count` runs of about the same length."""
    return [items[len(items) * n // count : len(items) * (n + 1) // count] for n in range(count)]


def _usual_title(plan: Plan, first: Assignment) -> str:
    with translation.override(first.school_class.language):
        is_themed = plan.source == Series.Source.LIBRARY
        return _("Themed ladders") if is_themed else str(first.ladder_kind.label)
