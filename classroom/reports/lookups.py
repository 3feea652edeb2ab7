"""From what an address names to the rows that this teacher may see, or a 404."""

from django.http import Http404, HttpRequest
from django.shortcuts import get_object_or_404

from classroom.models import Pupil, SchoolClass, Submission, Teacher
from classroom.reports.standings import LadderWork, Standing, answer_of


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


def answer_in(submission: Submission) -> LadderWork:
    return LadderWork(submission.assignment, submission.pupil, submission.puzzle, submission)


def answer_or_404(everyone: list[Standing], pupil_id: int, position: int) -> LadderWork:
    if answer := answer_of(everyone, pupil_id, position):
        return answer
    raise Http404


def number_in(request: HttpRequest, name: str) -> int | None:
    try:
        return int(request.GET.get(name, ""))
    except ValueError:
        return None
