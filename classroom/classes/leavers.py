"""Pupils who have left: off every list of their class, with their marks kept."""

from collections.abc import Iterable
from itertools import groupby
from operator import attrgetter

from django.db import transaction
from django.utils import timezone

from classroom.assignments.own_ladders import deal_later
from classroom.classes.locks import lock
from classroom.classes.passwords import renew_shared_passwords
from classroom.models import Pupil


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
