"""Bringing a class up to date from a list, without doubling a pupil or removing one unasked."""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from operator import attrgetter

from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from classroom.classes.membership import (
    ID_IS_TAKEN,
    RosterPupil,
    add_pupils,
    bring_back,
    mark_as_left,
    move_pupils,
)
from classroom.classes.passwords import FIELDS, drawing_passwords
from classroom.classes.rosters.matches import Match, changes, match_rows, unclaimed
from classroom.errors import Refusal
from classroom.models import Pupil, SchoolClass, Teacher
from classroom.models.batches import update_rows
from classroom.web.spreadsheets import csv_bytes, xlsx_bytes
from ladders import Message

NEW = "new"
SKIP = "skip"
COMPARED = ("pk", "first_name", "last_name", "school_id", "left_at", *FIELDS.values())

UNANSWERED = gettext_noop("Say who “%(name)s” is: a pupil of the class, or a new one.")
CHOSEN_TWICE = gettext_noop("Two rows cannot both be “%(name)s”.")
NOT_MISSING = gettext_noop("Only pupils whom the list lacks can be marked as having left.")


@dataclass(frozen=True)
class Comparison:
    """A list set against a class."""

    matches: list[Match]
    pupils: list[Pupil]
    """All of the class, with those who have left."""
    unlisted: list[Pupil]
    """Those of them whom no row is known to be. Any other row may be paired with one."""

    @property
    def missing(self) -> list[Pupil]:
        return [pupil for pupil in self.unlisted if pupil.left_at is None]


@dataclass(frozen=True)
class Imported:
    added: list[Pupil]
    updated: list[Pupil]
    moved: list[Pupil]
    returned: list[Pupil]
    left: list[Pupil]
    renewed: list[Pupil]
    """Those who moved or came back and needed a new password, since a classmate has theirs."""


@dataclass(frozen=True)
class _Plan:
    """What an import will write."""

    names: list[tuple[str, str, str]]
    updated: list[Pupil]
    moved: list[Pupil]
    returned: list[Pupil]
    left: list[Pupil]


def compare(
    school_class: SchoolClass | None, rows: Sequence[RosterPupil], teacher: Teacher | None
) -> Comparison:
    """Match a list with a class (None for a new one), and with the teacher's other classes."""
    pupils = list(school_class.pupils.all()) if school_class else []
    elsewhere = Pupil.objects.none()
    if any(row.school_id for row in rows):
        elsewhere = Pupil.objects.visible_to(teacher).exclude(school_class=school_class)
    elsewhere = elsewhere.exclude(school_id="").prefetch_related("school_class").order_by("pk")
    matches = match_rows(rows, sorted(pupils, key=lambda pupil: pupil.pk), list(elsewhere))
    return Comparison(matches, pupils, unclaimed(matches, pupils))


def import_rows(
    school_class: SchoolClass,
    rows: Sequence[RosterPupil],
    answers: Mapping[int, str],
    teacher: Teacher | None = None,
    leavers: Collection[int] = (),
    comparison: Comparison | None = None,
) -> Imported:
    """Add, change and move pupils as the list says.

    `answers` holds, by a row's index, SKIP or, for a row that is not known, NEW or a pupil's id.
    `leavers` are the ids of pupils to take off the sign-in list. Comparing is slow, so a caller
    that opens a transaction makes the `comparison` first.
    """
    comparison = comparison or compare(school_class, rows, teacher)
    compared = set(map(attrgetter(*COMPARED), comparison.pupils))
    plan = _plan(school_class, comparison, answers, leavers)
    with drawing_passwords(school_class):
        if set(school_class.pupils.order_by().values_list(*COMPARED)) != compared:
            # A colleague came between.
            plan = _plan(school_class, compare(school_class, rows, teacher), answers, leavers)
        update_rows(plan.updated, ["first_name", "last_name", "school_id"])
        mark_as_left(plan.left)
        renewed = bring_back(plan.returned)
        if plan.moved:
            renewed += move_pupils(plan.moved, school_class)
        added = add_pupils(school_class, plan.names)
    return Imported(added, plan.updated, plan.moved, plan.returned, plan.left, renewed)


def _plan(
    school_class: SchoolClass,
    comparison: Comparison,
    answers: Mapping[int, str],
    leavers: Collection[int],
) -> _Plan:
    known, new_rows = _pair(comparison, answers)
    leaving = set(leavers)
    unpaired = [pupil for pupil in comparison.unlisted if pupil not in known]
    if not leaving <= {pupil.pk for pupil in unpaired}:
        raise Refusal(Message(NOT_MISSING))
    left = [pupil for pupil in unpaired if pupil.pk in leaving and pupil.left_at is None]
    moved = [pupil for pupil in known if pupil.school_class_id != school_class.pk]
    returned = [p for p in known if p.left_at and p.school_class_id == school_class.pk]

    updated = _update(known, comparison.pupils)
    # A newcomer whom the teacher has told apart from the holder of her id goes without one.
    taken = {pupil.school_id for pupil in comparison.pupils + moved}
    names = [
        (r.first_name, r.last_name, "" if r.school_id in taken else r.school_id) for r in new_rows
    ]
    return _Plan(names, updated, moved, returned, left)


def roster_file(school_class: SchoolClass, file_type: str) -> tuple[bytes, str]:
    """The content and name of a file that imports again: xlsx if asked for, else CSV."""
    header = [_("First name"), _("Last name"), _("School id")]
    rows = [
        header,
        *school_class.pupils.present().values_list("first_name", "last_name", "school_id"),
    ]
    if file_type == "xlsx":
        return xlsx_bytes(rows), f"{school_class.name}.xlsx"
    return csv_bytes(rows), f"{school_class.name}.csv"


def _pair(
    comparison: Comparison, answers: Mapping[int, str]
) -> tuple[dict[Pupil, RosterPupil], list[RosterPupil]]:
    """The row of each known pupil, and the rows of new ones."""
    unlisted = {str(pupil.pk): pupil for pupil in comparison.unlisted}
    known: dict[Pupil, RosterPupil] = {}
    new_rows = []
    for index, match in enumerate(comparison.matches):
        answer = answers.get(index, NEW if match.may_be_new else "")
        if answer == SKIP:
            continue
        offered = {str(pupil.pk): pupil for pupil in match.candidates}
        pupil = match.pupil or offered.get(answer) or unlisted.get(answer)
        if pupil in known:
            raise Refusal(Message(CHOSEN_TWICE, {"name": pupil.full_name}))
        if pupil:
            known[pupil] = match.row
        elif answer == NEW or not (answer or offered):
            new_rows.append(match.row)
        else:
            raise Refusal(Message(UNANSWERED, {"name": match.row.full_name}))
    return known, new_rows


def _update(known: Mapping[Pupil, RosterPupil], classmates: Sequence[Pupil]) -> list[Pupil]:
    """Copy the rows onto their pupils, unsaved. An id that the list gives to another is taken."""
    given = Counter(row.school_id for row in known.values() if row.school_id)
    for school_id, times in given.items():
        if times > 1:
            raise Refusal(Message(ID_IS_TAKEN, {"id": school_id}))
    updated = []
    for pupil in dict.fromkeys([*known, *classmates]):
        row = known.get(pupil)
        changed = changes(pupil, row) if row else {}
        if pupil.school_id in given and not (row and row.school_id):
            changed["school_id"] = ""
        if changed:
            vars(pupil).update(changed)
            updated.append(pupil)
    return updated
