"""Putting a class away, and removing data for good."""

from collections.abc import Iterable
from datetime import timedelta

from django.db import transaction
from django.db.models import Exists, F, OuterRef, Q
from django.utils import timezone
from django.utils.translation import gettext_noop

from classroom import throttle
from classroom.classes.leaving import mark_as_left
from classroom.classes.locking import lock
from classroom.classes.passwords import unlock
from classroom.models import (
    Assignment,
    Job,
    Pupil,
    SchoolClass,
    Site,
    Submission,
    Teacher,
    WordList,
)
from classroom.models.classes import SchoolClassQuerySet
from classroom.models.pupils import PupilQuerySet
from classroom.models.tokens import new_token
from ladders import BadInput, Message

DAYS_IN_THE_BIN = 30
PASSWORD_TRIES = 5

LAST_ADMINISTRATOR = gettext_noop(
    "You are the only administrator. Make another teacher an administrator first."
)
WRONG_PASSWORD = gettext_noop("That is not your password.")
TOO_MANY_TRIES = gettext_noop("Too many wrong passwords. Try again in a quarter of an hour.")
NOT_CONFIRMED = gettext_noop("To confirm, type “%(name)s”.")


@transaction.atomic
def set_archived(school_class: SchoolClass, archived: bool) -> None:
    if archived != bool(school_class.archived_at):
        school_class.pupils.end_sign_ins()
    school_class.archived_at = (school_class.archived_at or timezone.now()) if archived else None
    school_class.save(update_fields=["archived_at"])


@transaction.atomic
def set_deleted(school_class: SchoolClass, deleted: bool) -> None:
    if deleted != bool(school_class.deleted_at):
        school_class.pupils.end_sign_ins()
    school_class.deleted_at = timezone.now() if deleted else None
    school_class.save(update_fields=["deleted_at"])


def classes_with_bin(teacher: Teacher) -> SchoolClassQuerySet:
    classes = SchoolClass.objects
    return classes.visible_to(teacher) | classes.visible_to(teacher, deleted=True)


def empty_bin() -> None:
    expired = Q(deleted_at__lt=timezone.now() - timedelta(days=DAYS_IN_THE_BIN))
    for school_class in SchoolClass.objects.filter(expired):
        erase_class(school_class)
    Assignment.objects.filter(expired).delete()


def confirm_name(name: str, typed: str) -> None:
    if typed.casefold().split() != name.casefold().split():
        raise BadInput(Message(NOT_CONFIRMED, {"name": name}))


def _hold_answers(**owner: object) -> None:
    """Or a word that arrives in mid-erasure would leave an entry without its submission."""
    list(Submission.objects.filter(**owner).select_for_update(of=["self"]).values_list("pk"))


@transaction.atomic
def erase_pupil(pupil: Pupil) -> None:
    """Any PDF of the class, or loose worksheet of its teachers, may bear the name, so all go."""
    loose = Q(school_class=None, teacher__in=pupil.school_class.teachers.all())
    Job.objects.filter(Q(school_class=pupil.school_class) | loose, kind="print").delete()
    unlock(pupil)
    _hold_answers(pupil=pupil)
    pupil.delete()


def pupils_who_stay(erased: Iterable[SchoolClass]) -> PupilQuerySet:
    """The pupils of these classes who have answers in some other class."""
    elsewhere = Submission.objects.exclude(assignment__school_class__in=erased)
    answered = Exists(elsewhere.filter(pupil=OuterRef("pk")))
    return Pupil.objects.filter(answered, school_class__in=erased)


def _return_to_earlier_class(pupil: Pupil) -> None:
    """As a leaver, to the class of the latest answers; to one in the bin only if none other."""
    latest = (
        pupil.submissions.exclude(assignment__school_class=pupil.school_class_id)
        .order_by(F("assignment__school_class__deleted_at").desc(nulls_first=True), "-active_at")
        .values_list("assignment__school_class", flat=True)
    )
    mark_as_left([pupil])
    pupil.school_class_id = latest[0]
    pupil.save(update_fields=["school_class"])
    pupil.play_records.all().delete()


@transaction.atomic
def erase_class(school_class: SchoolClass) -> None:
    """Its assignments, answers, jobs and PDFs go with it, and all but its `pupils_who_stay`."""
    lock(school_class)
    for pupil in pupils_who_stay([school_class]):
        _return_to_earlier_class(pupil)
    teachers = school_class.teachers.all()
    Job.objects.filter(school_class=None, teacher__in=teachers, kind="print").delete()
    _hold_answers(assignment__school_class=school_class)
    school_class.delete()


def taught_alone(teacher: Teacher) -> SchoolClassQuerySet:
    colleagues = Teacher.objects.exclude(pk=teacher.pk)
    return classes_with_bin(teacher).exclude(teachers__in=colleagues)


def is_needed_as_administrator(teacher: Teacher) -> bool:
    others = Teacher.objects.exclude(pk=teacher.pk)
    successors = others.filter(is_admin=True, is_active=True)
    return teacher.is_admin and others.exists() and not successors.exists()


def erase_account(teacher: Teacher, password: str) -> None:
    """Classes that have another teacher stay; the rest go."""
    if not throttle.attempt(f"erase:{teacher.pk}", limit=PASSWORD_TRIES, seconds=15 * 60):
        raise BadInput(Message(TOO_MANY_TRIES))
    if not teacher.check_password(password):
        raise BadInput(Message(WRONG_PASSWORD))
    with transaction.atomic():
        # Or two administrators could each leave, counting on the other.
        list(Teacher.objects.select_for_update().filter(is_admin=True))
        if is_needed_as_administrator(teacher):
            raise BadInput(Message(LAST_ADMINISTRATOR))
        for school_class in taught_alone(teacher):
            erase_class(school_class)
        # A co-teacher may be waiting for these.
        teacher.jobs.exclude(school_class=None).exclude(kind="print").update(teacher=None)
        WordList.objects.filter(owner=teacher, assignments=None).delete()
        # A co-teacher's assignment needs the words, but not whatever else her file held.
        teacher.word_lists.update(deleted_at=timezone.now(), offered_to_all=False, left_out={})
        teacher.delete()
        if not Teacher.objects.exists():  # The old setup link must not come back to life.
            Site.objects.update(setup_token=new_token())
