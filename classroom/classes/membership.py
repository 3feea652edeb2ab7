"""Making classes, and changing who is in them: pupils, leavers, groups and teachers."""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import groupby
from operator import attrgetter
from typing import Any

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext_noop

from classroom.assignments.own_ladders import deal_later
from classroom.classes.codes import new_class_code
from classroom.classes.locks import lock, lock_pupils
from classroom.classes.passwords import drawing_passwords, give_passwords, renew_shared_passwords
from classroom.errors import Refusal
from classroom.models import Group, Job, Pupil, SchoolClass, Teacher
from ladders import Message

MAX_PUPILS = 2000
MAX_NAME_LENGTH = 60
MAX_ID_LENGTH = 64
MAX_GROUPS = 50

AVOIDED_AND_ALLOWED = gettext_noop("“%(word)s” cannot be both avoided and allowed.")
CLASS_IS_FULL = gettext_noop("A class holds at most %(limit)s pupils.")
ID_IS_TAKEN = gettext_noop("Another pupil in that class has the school id “%(id)s”.")
NAME_IS_TAKEN = gettext_noop("This class already has a group called “%(name)s”.")
TOO_MANY_GROUPS = gettext_noop("A class has at most %(limit)s groups.")
GROUP_IN_USE = gettext_noop("“%(title)s” is set for this group. Change who it is for first.")
NO_SUCH_TEACHER = gettext_noop(
    "No teacher has that e-mail address. The administrator can send an invitation."
)
LAST_TEACHER = gettext_noop("A class needs at least one teacher.")


@dataclass(frozen=True)
class RosterPupil:
    """A pupil as a class list or a form gives one, before anything is stored."""

    first_name: str
    last_name: str = ""
    school_id: str = ""

    @property
    def full_name(self) -> str:
        return f"{self.first_name} {self.last_name}".strip()


@transaction.atomic
def create_class(teacher: Teacher, name: str, **fields: Any) -> SchoolClass:
    fields.setdefault("lexicon", fields.get("language", "en"))
    school_class = SchoolClass.objects.create(name=name, code=new_class_code(), **fields)
    school_class.teachers.add(teacher)
    return school_class


def change_class(school_class: SchoolClass, **fields: Any) -> None:
    if fields.keys() & {"avoid", "allowed"}:
        avoided = set(fields.get("avoid", school_class.avoid))
        if both := avoided.intersection(fields.get("allowed", school_class.allowed)):
            raise Refusal(Message(AVOIDED_AND_ALLOWED, {"word": min(both)}))
    vars(school_class).update(fields)
    school_class.save(update_fields=fields)


def add_pupils(
    school_class: SchoolClass, names: Iterable[RosterPupil | tuple[str, ...]]
) -> list[Pupil]:
    """Enrol pupils. Each name is a RosterPupil or (first name, last name[, school id])."""
    rows = [name if isinstance(name, RosterPupil) else RosterPupil(*name) for name in names]
    if not rows:
        return []
    pupils = [Pupil(school_class=school_class, **vars(row)) for row in rows]
    with drawing_passwords(school_class):
        _check_room(school_class, [row.school_id for row in rows])
        give_passwords(pupils, school_class)
        Pupil.objects.bulk_create(pupils)
        deal_later(school_class)
    return pupils


@transaction.atomic
def change_pupil(pupil: Pupil, **fields: str) -> None:
    lock(pupil.school_class)
    lock_pupils([pupil])
    school_id = fields.get("school_id")
    classmates = pupil.school_class.pupils.exclude(pk=pupil.pk)
    if school_id and classmates.filter(school_id=school_id).exists():
        raise Refusal(Message(ID_IS_TAKEN, {"id": school_id}))
    vars(pupil).update(fields)
    pupil.save(update_fields=fields)


def move_pupils(pupils: Iterable[Pupil], target: SchoolClass) -> list[Pupil]:
    """Move pupils to another class. Their QR codes keep working, and their answers stay behind.

    Returns those whose password had to change, since a new classmate has it.
    """
    moving = [pupil for pupil in pupils if pupil.school_class_id != target.pk]
    ids, left = [pupil.pk for pupil in moving], {pupil.school_class_id for pupil in moving}
    with drawing_passwords(target):
        _check_room(target, [pupil.school_id for pupil in moving])
        lock_pupils(moving)
        Pupil.groups.through.objects.filter(pupil__in=ids).delete()
        # Only the class that a pupil is in is searched for PDFs when that pupil is erased.
        Job.objects.filter(school_class__in=left, kind="print").delete()
        renewed = renew_shared_passwords(moving, target)
        Pupil.objects.filter(pk__in=ids).update(school_class=target, left_at=None)
        deal_later(target)
    for pupil in moving:
        pupil.school_class, pupil.left_at = target, None
    return renewed


def _check_room(school_class: SchoolClass, new_ids: list[str]) -> None:
    present = list(school_class.pupils.order_by().values_list("school_id", flat=True))
    if len(present) + len(new_ids) > MAX_PUPILS:
        raise Refusal(Message(CLASS_IS_FULL, {"limit": MAX_PUPILS}))
    taken = set(present)
    for school_id in filter(None, new_ids):
        if school_id in taken:
            raise Refusal(Message(ID_IS_TAKEN, {"id": school_id}))
        taken.add(school_id)


@transaction.atomic
def save_group(group: Group, pupils: Iterable[Pupil] | None = None) -> None:
    """Make or rename a group and, if pupils are given, set its members. Leavers stay in it."""
    lock(group.school_class)
    others = [other.name.casefold() for other in group.school_class.groups.all() if other != group]
    if group.name.casefold() in others:
        raise Refusal(Message(NAME_IS_TAKEN, {"name": group.name}))
    if len(others) >= MAX_GROUPS:
        raise Refusal(Message(TOO_MANY_GROUPS, {"limit": MAX_GROUPS}))
    group.save()
    if pupils is not None:
        group.pupils.set([*pupils, *group.pupils.left()])
        deal_later(group.school_class)


def delete_group(group: Group) -> None:
    """Delete a group, unless that would take an assignment and its answers from its pupils."""
    if assignment := group.assignments.filter(whole_class=False, deleted_at=None).first():
        raise Refusal(Message(GROUP_IN_USE, {"title": assignment.title}))
    group.delete()


def add_teacher(school_class: SchoolClass, email: str) -> Teacher:
    colleague = Teacher.objects.filter(email=email.strip().lower(), is_active=True).first()
    if colleague is None:
        raise Refusal(Message(NO_SUCH_TEACHER))
    school_class.teachers.add(colleague)
    return colleague


@transaction.atomic
def remove_teacher(school_class: SchoolClass, teacher: Teacher) -> None:
    lock(school_class)
    if not school_class.teachers.filter(is_active=True).exclude(pk=teacher.pk).exists():
        raise Refusal(Message(LAST_TEACHER))
    school_class.teachers.remove(teacher)


@transaction.atomic
def mark_as_left(pupils: Iterable[Pupil]) -> None:
    """Mark pupils as left, and sign them out. Groups and cards are kept for `bring_back`."""
    leaving = [pupil for pupil in pupils if pupil.left_at is None]
    rows, now = Pupil.objects.filter(pk__in=[pupil.pk for pupil in leaving]), timezone.now()
    rows.end_sign_ins()
    rows.update(left_at=now)
    for pupil in leaving:
        pupil.left_at = now


@transaction.atomic
def bring_back(pupils: Iterable[Pupil]) -> list[Pupil]:
    """Put leavers back on the lists. Returns those whose password had to change."""
    class_id = attrgetter("school_class_id")
    renewed = []
    for _pk, found in groupby(sorted((p for p in pupils if p.left_at), key=class_id), class_id):
        returning = list(found)
        school_class = returning[0].school_class
        lock(school_class)
        renewed += renew_shared_passwords(returning, school_class)
        Pupil.objects.filter(pk__in=[pupil.pk for pupil in returning]).update(left_at=None)
        for pupil in returning:
            pupil.left_at = None
        deal_later(school_class)
    return renewed
