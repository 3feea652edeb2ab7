"""Giving one pupil more time. A refusal is a ValidationError keyed by field."""

from datetime import datetime

from django.core.exceptions import ValidationError
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from classroom.assignments.locks import lock_assignment
from classroom.assignments.times import moment_of
from classroom.errors import Conflict
from classroom.models import Assignment, Extension, Pupil


def extensions_of(assignment: Assignment) -> QuerySet[Extension]:
    """Those of the pupils whom it is now for."""
    return assignment.extensions.filter(pupil__in=assignment.audience())


def give_more_time(assignment: Assignment, pupil: Pupil, until: datetime) -> Extension:
    """`until` is read in the class's zone if it has none. It replaces any time given before."""
    try:
        due_at = moment_of(until, assignment.school_class.zone, later=True)
    except ValidationError as error:
        raise ValidationError({"due_at": error}) from error
    with lock_assignment(assignment) as locked:
        if locked.due_at is None:
            raise Conflict(_("This assignment has no due time, so nobody can be late."))
        if not locked.audience().filter(pk=pupil.pk).exists():
            raise ValidationError({"pupil": _("This assignment is not set for that pupil.")})
        if due_at <= locked.due_at:
            raise ValidationError({"due_at": _("Choose a time after the class’s due time.")})
        return locked.extensions.update_or_create(pupil=pupil, defaults={"due_at": due_at})[0]


def is_key_due(assignment: Assignment) -> bool:
    """Whether the due time has passed for every pupil whom it is for."""
    now = timezone.now()
    if assignment.due_at is None or assignment.due_at >= now:
        return False
    return not extensions_of(assignment).filter(due_at__gte=now).exists()
