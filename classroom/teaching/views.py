"""Teaching an assignment, one of its ladders, or the class's ladder of the day."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.views.decorators.http import require_safe

from classroom.errors import REFUSALS, reason_for
from classroom.models import Puzzle, Teacher
from classroom.teaching.ladder_sets import puzzles_to_teach, stored_set
from classroom.teaching.pages import teach_page
from classroom.teaching.today import todays_set
from classroom.web.access import teacher_page
from classroom.web.lookups import assignment_or_404, class_or_404


@teacher_page
@require_safe
def teach_assignment(request: HttpRequest, teacher: Teacher, pk: int) -> HttpResponse:
    assignment = assignment_or_404(teacher, pk)
    return teach_page(request, stored_set(assignment), back=assignment.get_absolute_url())


@teacher_page
@require_safe
def teach_puzzle(request: HttpRequest, teacher: Teacher, pk: int) -> HttpResponse:
    puzzle = get_object_or_404(Puzzle.objects.visible_to(teacher), pk=pk)
    assignment = puzzle.assignment
    puzzles = puzzles_to_teach(assignment, puzzle.pupil_id)
    first = puzzles.index(puzzle) if puzzle in puzzles else 0
    back = assignment.get_absolute_url()
    return teach_page(request, stored_set(assignment, puzzles), back=back, first=first)


@teacher_page
@require_safe
def teach_today(request: HttpRequest, teacher: Teacher, pk: int) -> HttpResponse:
    school_class = class_or_404(teacher, pk)
    try:
        ladder_set = todays_set(teacher, school_class)
    except REFUSALS as refusal:
        messages.error(request, reason_for(refusal))
        return redirect(school_class)
    back = school_class.get_absolute_url()
    return teach_page(request, ladder_set, back=back, school_class=school_class)
