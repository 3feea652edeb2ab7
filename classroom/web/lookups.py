"""From an id in an address to the row that this teacher may see, or a 404."""

from django.shortcuts import get_object_or_404

from classroom.models import Assignment, Pupil, SchoolClass, Teacher


def assignment_or_404(teacher: Teacher, pk: int) -> Assignment:
    visible = Assignment.objects.visible_to(teacher)
    return get_object_or_404(visible.select_related("school_class"), pk=pk)


def class_or_404(teacher: Teacher, pk: int) -> SchoolClass:
    return get_object_or_404(SchoolClass.objects.visible_to(teacher), pk=pk)


def pupil_or_404(teacher: Teacher, pk: int) -> Pupil:
    visible = Pupil.objects.visible_to(teacher)
    return get_object_or_404(visible.select_related("school_class"), pk=pk)
