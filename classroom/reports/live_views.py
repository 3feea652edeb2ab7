"""The pages that follow a lesson as it happens."""

import hashlib
from collections import Counter
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils import translation
from django.views.decorators.http import require_safe

from classroom.display.route_picture import route_picture
from classroom.models import Teacher
from classroom.reports.live_cards import progress_html
from classroom.reports.routes import class_routes
from classroom.reports.standings import WorkState, live_standings
from classroom.web.access import teacher_page
from classroom.web.links import is_loopback, public_url
from classroom.web.lookups import assignment_or_404, number_in


@teacher_page
@require_safe
def live_board(request: HttpRequest, teacher: Teacher, pk: int) -> HttpResponse:
    assignment = assignment_or_404(teacher, pk)
    everyone = live_standings(assignment)
    counts = Counter(standing.state for standing in everyone)
    join_link = public_url(request, reverse("join-class", args=[assignment.school_class.code]))
    context = {
        "assignment": assignment,
        "tab": "live",
        "cards": [(standing, progress_html(standing)) for standing in everyone],
        "counts": [(s, counts[s]) for s in WorkState if counts[s] or s != WorkState.PAUSED],
        "join_address": public_url(request, reverse("join")).rstrip("/"),
        "join_link": join_link,
        "this_computer_only": is_loopback(join_link),
    }
    return _polled(request, "reports/live.html", "reports/live_pupils.html", context)


@teacher_page
@require_safe
def projector(request: HttpRequest, teacher: Teacher, pk: int) -> HttpResponse:
    assignment = assignment_or_404(teacher, pk)
    routes = class_routes(assignment, number_in(request, "ladder"))
    context = {
        "assignment": assignment,
        "routes": routes,
        "different": len(set(map(tuple, routes.ladders))),
        "picture": route_picture(routes.shown, across=True),
        "query": f"ladder={routes.position}&",
    }
    with translation.override(assignment.school_class.language):  # it is the class that reads it
        return _polled(request, "reports/projector.html", "reports/projected.html", context)


def _polled(request: HttpRequest, page: str, part: str, context: dict[str, Any]) -> HttpResponse:
    """The page, or for a poll its changing part. While that is unchanged, nothing is redrawn."""
    html = render_to_string(part, context)
    seen = hashlib.sha256(html.encode()).hexdigest()[:16]
    context = {**context, "part": html, "seen": seen}
    if "HX-Request" not in request.headers:
        return render(request, page, context)
    if request.GET.get("seen") == seen:
        return HttpResponse(status=204)
    return render(request, "reports/polled.html", context)
