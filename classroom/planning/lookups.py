"""Reaching a series and its days."""

from django.db.models import F
from django.shortcuts import get_object_or_404

from classroom.models import Series, Teacher
from classroom.models.assignments import Assignment, AssignmentQuerySet


def series_or_404(teacher: Teacher, pk: int, *, deleted: bool = False) -> Series:
    visible = Series.objects.visible_to(teacher, deleted=deleted)
    return get_object_or_404(visible.select_related("school_class"), pk=pk)


def days_of(series: Series) -> AssignmentQuerySet:
    """Its assignments that are not in the bin, in the order in which they open."""
    days = Assignment.objects.filter(series=series, deleted_at=None).select_related("school_class")
    return days.order_by(F("opens_at").asc(nulls_first=True), "pk")
