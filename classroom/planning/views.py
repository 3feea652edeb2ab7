"""The pages of a series."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from classroom.models import Teacher
from classroom.planning.lookups import days_of, series_or_404
from classroom.web.access import teacher_page


@teacher_page
@require_safe
def series_page(request: HttpRequest, teacher: Teacher, pk: int) -> HttpResponse:
    series = series_or_404(teacher, pk)
    context = {"series": series, "school_class": series.school_class, "days": days_of(series)}
    return render(request, "planning/series.html", context)
