"""A pupil's pages."""

from typing import Any

from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.http import urlencode
from django.views.decorators.http import require_safe

from classroom.answers.climb import climb_of
from classroom.answers.home import DONE_SHOWN, Urgency, home_of, work_by_id
from classroom.answers.log import open_submission
from classroom.answers.pupil_board import board_of
from classroom.answers.work import work_on
from classroom.assignments.missed_words import settle_returning_words
from classroom.models import Assignment, Pupil, Puzzle, SchoolClass, Submission
from classroom.web.access import current_pupil, current_teacher, pupil_page

LOOK_AGAIN_SECONDS = 2
WORK_A_PAGE = 10


@require_safe
@pupil_page
def my_work(request: HttpRequest, pupil: Pupil) -> HttpResponse:
    """A short list of each; `?show=to-do` and `?show=done` page through all."""
    home, show = home_of(pupil), request.GET.get("show", "")
    whole_lists = {"to-do": list(home.to_do), "done": home.done}
    page = None
    if whole_lists.get(show):
        page = Paginator(whole_lists[show], WORK_A_PAGE).get_page(request.GET.get("page"))
    shown = work_by_id(pupil, list(page or [*home.first_to_do, *home.done[:DONE_SHOWN]]))
    today = home.with_urgency(Urgency.TODAY)
    context = {
        "to_do": [work for work in shown if not work.finished],
        "done": [work for work in shown if work.finished],
        "page": page,
        "more_to_do": len(home.to_do) - len(home.first_to_do),
        "more_done": len(home.done) > DONE_SHOWN,
        "today": today if len(today) < len(home.to_do) else (),  # or the badge would say nothing
        "older": home.with_urgency(Urgency.OLDER) if today else (),
    }
    return render(request, "answers/my_work.html", context)


@require_safe
@pupil_page
def my_assignment(request: HttpRequest, pupil: Pupil, pk: int) -> HttpResponse:
    """On to the first ladder that is not finished."""
    work = work_on(pupil, get_object_or_404(Assignment.objects.visible_to(pupil), pk=pk))
    if not work.positions:
        return render(request, "answers/not_yet.html")
    return redirect("my-ladder", pk, min(work.open_positions, default=work.positions[0][0]))


@require_safe
@pupil_page
def my_ladder(request: HttpRequest, pupil: Pupil, pk: int, position: int) -> HttpResponse:
    assignment = get_object_or_404(Assignment.objects.visible_to(pupil), pk=pk)
    settle_returning_words(assignment, [pupil.pk])
    work = work_on(pupil, assignment)
    piece = next((piece for piece in work.pieces if piece.puzzle.position == position), None)
    if piece is None and position in work.coming:
        response = render(request, "answers/being_made.html")
        response["Refresh"] = LOOK_AGAIN_SECONDS
        return response
    if piece is None:
        raise Http404
    try:
        submission = open_submission(piece.puzzle, pupil)
    except Puzzle.DoesNotExist:  # the teacher has just taken it back
        return redirect("my-assignment", pk)
    submission.assignment = assignment  # whole, where the log's own look-up defers most of it
    context = ladder_context(submission) | {
        "work": work,
        "following": work.next_after(position),
        "board": board_of(submission, pupil),
    }
    return render(request, assignment.ladder_kind.board_template, context)


def ladder_context(submission: Submission) -> dict[str, Any]:
    """What a kind's template needs besides the `board`. The submission may be unsaved."""
    assignment = submission.assignment
    return {
        "assignment": assignment,
        "submission": submission,
        "special_notes": list(climb_of(submission).special_notes().values()),
        "keyboard": assignment.ladder_kind.keyboard(assignment.lexicon, submission.puzzle.key),
    }


@require_safe
def go(request: HttpRequest, token: str) -> HttpResponse:
    """Where a worksheet's QR code leads. It signs nobody in."""
    in_use = Assignment.objects.filter(school_class__in=SchoolClass.objects.in_use())
    assignment = get_object_or_404(in_use, link_token=token, deleted_at=None)
    teacher, pupil = current_teacher(request), current_pupil(request)
    if Assignment.objects.visible_to(pupil or teacher).filter(pk=assignment.pk).exists():
        return redirect("my-assignment" if pupil else "assignment", assignment.pk)
    if pupil and pupil.school_class_id == assignment.school_class_id:
        return render(request, "answers/not_yet.html")
    names = reverse("join-class", args=[assignment.school_class.code])
    return redirect(f"{names}?{urlencode({'next': request.path})}")
