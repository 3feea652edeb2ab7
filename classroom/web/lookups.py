"""From an id in an address to the row that this teacher may see, or a 404."""

from django.http import Http404
from django.shortcuts import get_object_or_404

from classroom.models import Assignment, Pupil, SchoolClass, Teacher
from classroom.models.prepared import PreparedQuery

# Every open live board asks for this every few seconds.
_assignment = PreparedQuery(
    lambda: (
        Assignment.objects.visible_to(Teacher(pk=-1)).select_related("school_class").filter(pk=-2)
    ),
    -1,
    -2,
)


def assignment_or_404(teacher: Teacher, pk: int) -> Assignment:
    if found := _assignment.first(teacher.pk, pk):
        return found
    raise Http404


def class_or_404(teacher: Teacher, pk: int) -> SchoolClass:
    return get_object_or_404(SchoolClass.objects.visible_to(teacher), pk=pk)


def pupil_or_404(teacher: Teacher, pk: int) -> Pupil:
    visible = Pupil.objects.visible_to(teacher)
    return get_object_or_404(visible.select_related("school_class"), pk=pk)
