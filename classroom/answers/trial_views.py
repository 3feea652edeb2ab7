"""The page on which a teacher tries a ladder as a pupil."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.utils import translation
from django.views.decorators.csrf import ensure_csrf_cookie
from django.views.decorators.http import require_safe

from classroom.answers.log import blank_submission
from classroom.answers.trial import puzzles_to_try, trial_board
from classroom.answers.views import ladder_context
from classroom.models import Teacher
from classroom.web.access import teacher_page


@require_safe
@ensure_csrf_cookie
@teacher_page
def try_ladder(request: HttpRequest, teacher: Teacher, pk: int) -> HttpResponse:
    puzzles = puzzles_to_try(teacher)
    puzzle = get_object_or_404(puzzles, pk=pk)
    assignment = puzzle.assignment
    later = puzzles.filter(assignment=assignment, pupil=puzzle.pupil, position__gt=puzzle.position)
    context = {
        "board": trial_board(puzzle),
        "simple_board": assignment.school_class.simple_board,
        "following": later.first(),
        "teachers_language": translation.get_language(),
    }
    language = assignment.school_class.language
    with translation.override(language):
        context |= ladder_context(blank_submission(assignment, puzzle))
        response = render(request, "answers/trial.html", context)
    response["Content-Language"] = language
    return response
