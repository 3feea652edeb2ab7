"""From what an address names to the rows that this teacher may see, or a 404."""

from django.http import Http404, HttpRequest
from django.shortcuts import get_object_or_404

from classroom.models import Assignment, Pupil, SchoolClass, Submission, Teacher
from classroom.models.prepared import PreparedQuery
from classroom.reports.standings import Answer, Standing, answer_of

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


def pupils_or_404(school_class: SchoolClass, ids: list[int]) -> list[Pupil]:
    wanted = set(ids)
    pupils = [pupil for pupil in school_class.pupils.all() if pupil.pk in wanted]
    if len(pupils) < len(wanted):
        raise Http404
    return pupils


def submission_or_404(teacher: Teacher, pk: int) -> Submission:
    visible = Submission.objects.visible_to(teacher)
    related = visible.select_related("assignment__school_class", "puzzle", "pupil")
    return get_object_or_404(related, pk=pk)


def answer_in(submission: Submission) -> Answer:
    return Answer(submission.assignment, submission.pupil, submission.puzzle, submission)


def answer_or_404(everyone: list[Standing], pupil_id: int, position: int) -> Answer:
    if answer := answer_of(everyone, pupil_id, position):
        return answer
    raise Http404


def number_in(request: HttpRequest, name: str) -> int | None:
    try:
        return int(request.GET.get(name, ""))
    except ValueError:
        return None
