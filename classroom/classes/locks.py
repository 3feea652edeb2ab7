"""Changing a class's members one request at a time."""

from collections.abc import Collection

from classroom.models import Pupil, SchoolClass
from classroom.models.classes import BEING_ERASED


def lock(school_class: SchoolClass) -> None:
    """Make others who change this class's members wait until the transaction ends.

    Raises DoesNotExist if its erasure has begun.
    """
    classes = SchoolClass.objects.exclude(deleted_at=BEING_ERASED)
    classes.select_for_update(no_key=True).values("pk").get(pk=school_class.pk)


def lock_pupils(pupils: Collection[Pupil]) -> None:
    """Lock these pupils' rows. Raises DoesNotExist if the erasure of one has begun."""
    ids = {pupil.pk for pupil in pupils}
    rows = Pupil.objects.filter(pk__in=ids).order_by("pk")
    list(rows.select_for_update(no_key=True).values_list("pk"))
    # A query of its own sees what was committed while the first one waited.
    if rows.exclude(school_class__deleted_at=BEING_ERASED).count() < len(ids):
        raise Pupil.DoesNotExist
