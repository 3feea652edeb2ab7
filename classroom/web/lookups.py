"""From an id in an address to the row that this teacher may see, or a 404."""

from django.http import Http404, HttpRequest
from django.shortcuts import get_object_or_404

from classroom.models import Assignment, Pupil, SchoolClass, Submission, Teacher


def assignment_or_404(teacher: Teacher, pk: int, *, deleted: bool = False) -> Assignment:
    visible = Assignment.objects.visible_to(teacher, deleted=deleted)
    return get_object_or_404(visible.select_related("school_class"), pk=pk)


def class_or_404(teacher: Teacher, pk: int) -> SchoolClass:
    return get_object_or_404(SchoolClass.objects.visible_to(teacher), pk=pk)


def pupil_or_404(teacher: Teacher, pk: int) -> Pupil:
    visible = Pupil.objects.visible_to(teacher)
    return get_object_or_404(visible.select_related("school_class"), pk=pk)


def pupils_or_404(school_class: SchoolClass, ids: list[int]) -> list[Pupil]:
    wanted = set(ids)
    pupils = [pupil for pupil in school_class.pupils.present() if pupil.pk in wanted]
    if len(pupils) < len(wanted):
        raise Http404
    return pupils


def submission_or_404(teacher: Teacher, pk: int) -> Submission:
    visible = Submission.objects.visible_to(teacher)
    related = visible.select_related("assignment__school_class", "puzzle", "pupil")
    return get_object_or_404(related, pk=pk)


def number_in(request: HttpRequest, name: str) -> int | None:
    """The whole number that the query gives under this name, if it does."""
    try:
        return int(request.GET.get(name, ""))
    except ValueError:
        return None
