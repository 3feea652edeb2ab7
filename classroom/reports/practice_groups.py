"""From a column of the grid to a group and its follow-up."""

from dataclasses import dataclass
from itertools import count
from operator import itemgetter

from django.db import transaction
from django.db.models import Count, QuerySet
from django.utils.translation import gettext as _

from classroom.assignments.follow_up import follow_up_title, make_follow_up, make_spelling_follow_up
from classroom.assignments.locks import teachers_puzzles
from classroom.classes.locks import lock
from classroom.classes.membership import save_group
from classroom.errors import Refusal
from classroom.kinds import PHONICS, SPELLING
from classroom.models import Assignment, Group, Pupil, SchoolClass, Submission, Teacher
from classroom.models.submissions import SETTLED
from classroom.reports.first_tries import WordTry, first_tries_in, work_in
from classroom.reports.grapheme_grid import grapheme_grid

WORDS_TO_SPELL = 10


@dataclass(frozen=True)
class Practice:
    group: Group
    assignment: Assignment
    is_new: bool


def practise(
    teacher: Teacher,
    school_class: SchoolClass,
    grapheme: str,
    days: int | None = None,
    language: str = "",
) -> Practice:
    """Group those who struggle with it, and draft their follow-up, unless one awaits them."""
    grid = grapheme_grid(teacher, school_class, days, language)
    column = next((each for each in grid.to_practise if each.name == grapheme), None)
    if column is None:
        raise Refusal(_("Nobody needs to practise that grapheme now."))
    ids, practises = {row.pupil.pk for row in column.struggling}, f"{grid.language}:{grapheme}"
    tries = _tries_at(grapheme, grid.language, work_in(school_class).filter(pupil__in=ids), days)
    with transaction.atomic():
        lock(school_class)  # so a second click waits, and finds what the first has made
        pupils = set(school_class.pupils.present().filter(pk__in=ids))
        groups = list(school_class.groups.filter(practises=practises).order_by("-pk"))
        for group in groups:
            if waiting := _waiting_follow_up(group, pupils):
                return Practice(group, waiting, is_new=False)
        # A group that has had work keeps its members, or that work would change hands.
        group = next((g for g in groups if _members(g) == pupils or _is_unused(g)), None) or Group(
            school_class=school_class,
            name=_free_name(school_class, follow_up_title(school_class, grid.language, [grapheme])),
            practises=practises,
        )
        save_group(group, pupils)
        if not tries or any(each.puzzle.assignment.ladder_kind.by_sound for each in tries):
            made = make_follow_up(teacher, school_class, group, [grapheme], grid.language)
        else:
            words = list(dict.fromkeys(each.shown for each in tries))[:WORDS_TO_SPELL]
            lexicon = tries[0].puzzle.assignment.lexicon
            made = make_spelling_follow_up(teacher, group, grapheme, lexicon, words)
    return Practice(group, made, is_new=True)


def _tries_at(
    grapheme: str, language: str, work: QuerySet[Submission], days: int | None
) -> list[WordTry]:
    """The misses of the grapheme and then its right tries, each with the latest first."""
    found = [
        (not is_right, at, each)
        for ladders in first_tries_in(work, days).values()
        for at, tries in ladders
        for each in tries
        for name, is_right in each.credit.graphemes
        if (each.language, name) == (language, grapheme)
    ]
    return [each for *_order, each in sorted(found, key=itemgetter(0, 1), reverse=True)]


def _members(group: Group) -> set[Pupil]:
    return set(group.pupils.present())


def _is_unused(group: Group) -> bool:
    """Whether no pupil has been given work or help through it."""
    assigned = group.school_class.assignments.exclude(assigned_at=None)
    return not (
        assigned.filter(groups=group).exists()
        or assigned.filter(group_help__has_key=str(group.pk)).exists()
    )


def _waiting_follow_up(group: Group, pupils: set[Pupil]) -> Assignment | None:
    """Its draft, which newcomers join, or assigned work that these pupils have yet to finish."""
    latest = group.assignments.filter(
        kind__in=(PHONICS.name, SPELLING.name), deleted_at=None
    ).first()
    if latest is None:
        return None
    if latest.assigned_at is None and _is_unused(group):
        save_group(group, _members(group) | pupils)
    if not pupils <= _members(group):
        return None
    if latest.assigned_at is None:
        return latest
    settled = latest.submissions.filter(SETTLED, pupil__in=pupils).order_by().values("pupil")
    done = settled.annotate(ladders=Count("pk")).filter(
        ladders__gte=teachers_puzzles(latest).count()
    )
    return latest if done.count() < len(pupils) else None


def _free_name(school_class: SchoolClass, name: str) -> str:
    taken = {group.name.casefold() for group in school_class.groups.all()}
    names = (name if number == 1 else f"{name} ({number})" for number in count(1))
    return next(each for each in names if each.casefold() not in taken)
