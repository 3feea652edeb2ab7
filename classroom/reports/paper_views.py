"""The quick grid, on which a pile of sheets is marked."""

from typing import Any

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import render
from django.views.decorators.http import require_POST, require_safe

from classroom.assignments.rules import rules_of
from classroom.errors import REFUSALS, reason_for
from classroom.models import Teacher
from classroom.reports.answer_views import PUPILS_A_PAGE
from classroom.reports.lookups import standing_or_404
from classroom.reports.paper_grid import GridLine
from classroom.reports.paper_sheets import Written, mark_sheet, take_sheet_back
from classroom.reports.standings import dealt_standings, standings
from classroom.web.access import teacher_page
from classroom.web.lookups import assignment_or_404


@teacher_page
@require_safe
def paper(request: HttpRequest, teacher: Teacher, pk: int) -> HttpResponse:
    assignment = assignment_or_404(teacher, pk)
    page = Paginator(dealt_standings(assignment), PUPILS_A_PAGE).get_page(request.GET.get("page"))
    rules = rules_of(assignment)
    lines = [line for standing in page if (line := GridLine.of(standing, rules)).ladders]
    context = {"assignment": assignment, "tab": "answers", "page": page, "lines": lines}
    return render(request, "reports/paper.html", context)


@teacher_page
@require_POST
def paper_sheet(request: HttpRequest, teacher: Teacher, pk: int, pupil_pk: int) -> HttpResponse:
    """Saves one line of the grid, or takes it back, and answers with the line."""
    assignment = assignment_or_404(teacher, pk)
    rules = rules_of(assignment)
    line = GridLine.of(standing_or_404(dealt_standings(assignment), pupil_pk), rules)
    context: dict[str, Any] = {"assignment": assignment}
    try:
        if request.POST.get("choice") == "take-back":
            take_sheet_back(line.standing)
        else:
            context["question"] = _save(line, request.POST)
    except REFUSALS as error:
        context["problem"] = reason_for(error)
    context["line"] = GridLine.of(standing_or_404(standings(assignment), pupil_pk), rules)
    return render(request, "reports/paper_line.html", context)


def _save(line: GridLine, sent: QueryDict) -> str:
    """Returns what the teacher must be asked about first, if anything."""
    written = {ladder.answer.position: ladder.written_in(sent) for ladder in line.ladders}
    for answer in (ladder.answer for ladder in line.ladders):
        # A scan or another tab may have brought a sheet in since this line was drawn.
        is_unseen = answer.on_paper and f"seen-{answer.position}" not in sent
        if written[answer.position].skip or not (answer.has_online_work or is_unseen):
            continue
        if sent.get("choice") == "keep":
            written[answer.position] = Written(skip=True)
        elif sent.get("choice") != "replace":
            return "unseen" if is_unseen else "online"
    mark_sheet(line.standing, written, replace=True)
    return ""
