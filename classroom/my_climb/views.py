"""A pupil's pages of My climb."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from classroom.answers.views import ladder_context
from classroom.models import ClimbLadder, Pupil
from classroom.my_climb.access import why_closed
from classroom.my_climb.log import board_of
from classroom.my_climb.next_ladder import next_ladder
from classroom.my_climb.path import Path, treasure_at
from classroom.my_climb.rows import submission_of
from classroom.web.access import pupil_page
from classroom.web.forms import refusal_as_message


@require_safe
@pupil_page
def my_climb(request: HttpRequest, pupil: Pupil) -> HttpResponse:
    if reason := why_closed(pupil):
        return render(request, "site/closed.html", {"reason": reason}, status=403)
    context = {"path": Path.of(pupil), "is_under_way": pupil.climb_ladders.open().exists()}
    return render(request, "my_climb/path.html", context)


@require_POST
@pupil_page
def go_on(request: HttpRequest, pupil: Pupil) -> HttpResponse:
    if why_closed(pupil):
        return redirect("my-climb")
    with refusal_as_message(request):
        return redirect(next_ladder(pupil, request.POST.get("no_voice", "").split()))
    return redirect("my-climb")


@require_safe
@pupil_page
def my_climb_ladder(request: HttpRequest, pupil: Pupil, pk: int) -> HttpResponse:
    ladder = get_object_or_404(pupil.climb_ladders, pk=pk)
    if why_closed(pupil) or ladder.status == ClimbLadder.Status.WITHDRAWN:
        return redirect("my-climb")
    submission = submission_of(ladder)
    submission.assignment.title = _("My climb")
    step = pupil.climb_ladders.climbed().filter(pk__lt=pk).count() + 1
    context = ladder_context(submission) | {
        "ladder": ladder,
        "board": board_of(ladder),
        "board_template": submission.assignment.ladder_kind.board_template,
        "treasure": treasure_at(step),
        "path": Path(step),
    }
    return render(request, "my_climb/ladder.html", context)
