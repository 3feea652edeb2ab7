"""The grid of pupils against graphemes, and the groups that it makes."""

from django.conf import settings
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.template.loader import get_template
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods

from classroom.models import Teacher
from classroom.reports.accuracy import Level
from classroom.reports.grapheme_grid import grapheme_grid
from classroom.reports.periods import PERIODS, days_asked
from classroom.reports.practice_groups import practise
from classroom.web.access import teacher_page
from classroom.web.forms import refusal_as_message
from classroom.web.lookups import class_or_404


@teacher_page
@require_http_methods(["GET", "HEAD", "POST"])
def class_graphemes(request: HttpRequest, teacher: Teacher, pk: int) -> HttpResponse:
    school_class, days = class_or_404(teacher, pk), days_asked(request)
    language = request.POST.get("language") or request.GET.get("language", "")
    language = language if language in dict(settings.LANGUAGES) else ""
    if request.method == "POST":
        with refusal_as_message(request):
            made = practise(teacher, school_class, request.POST.get("grapheme", ""), days, language)
            if made.is_new:
                sentence = _("Here is a draft for the group “%(name)s”. Read it, then assign it.")
            else:
                sentence = _("The group “%(name)s” has this follow-up already.")
            messages.success(request, sentence % {"name": made.group.name})
            return redirect(made.assignment)
        return redirect(request.get_full_path())
    grid = grapheme_grid(teacher, school_class, days, language)
    needed = "needed" in request.GET and bool(grid.to_practise)
    shown = [at for at, column in enumerate(grid.columns) if column.struggling or not needed]
    # Thousands of cells are a few dozen tallies, and each is drawn once.
    cell = get_template("reports/grid_cell.html").render
    drawn = {each: cell({"tally": each}) for each in {c for row in grid.rows for c in row.cells}}
    context = {
        "school_class": school_class,
        "tab": "report",
        "days": days,
        "periods": PERIODS,
        "grid": grid,
        "needed": needed,
        "columns": [grid.columns[at] for at in shown],
        "rows": [(row, [drawn[row.cells[at]] for at in shown]) for row in grid.rows],
        "levels": list(Level),
    }
    return render(request, "reports/graphemes.html", context)
