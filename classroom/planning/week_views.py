"""A class's plan, week by week, and the page that moves a day."""

from contextlib import suppress
from datetime import date, timedelta

from django.contrib import messages
from django.core.exceptions import ValidationError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from classroom.models import SchoolClass, Teacher
from classroom.planning.days import check_year
from classroom.planning.forms import HolidaysForm, MoveForm
from classroom.planning.holidays import remember_holidays
from classroom.planning.moves import Moved, move, planned_day
from classroom.planning.overview import WEEKS_SHOWN, monday_of, weeks_from
from classroom.web.access import teacher_page
from classroom.web.forms import form_page, posted, refusal_shown_on
from classroom.web.lookups import assignment_or_404, class_or_404


def _asked_day(request: HttpRequest, school_class: SchoolClass) -> date:
    with suppress(ValueError, ValidationError):
        check_year(day := date.fromisoformat(request.GET.get("week", "")))
        return day
    return timezone.localdate(timezone=school_class.zone)


@teacher_page
@form_page
def class_plan(request: HttpRequest, teacher: Teacher, pk: int) -> HttpResponse:
    school_class = class_or_404(teacher, pk)
    form = HolidaysForm(posted(request), school_class)
    if form.is_valid():
        remember_holidays(school_class, form.cleaned_data["holidays"])
        messages.success(
            request, _("The holidays are saved. Days that were planned have not moved.")
        )
        return redirect(request.get_full_path())
    monday = monday_of(_asked_day(request, school_class))
    weeks = weeks_from(school_class, monday)
    shown = [day.assignment for week in weeks for cell in week for day in cell.days]
    context = {
        "school_class": school_class,
        "tab": "plan",
        "form": form,
        "weeks": weeks,
        "is_empty": not shown,
        "series": school_class.series.filter(pk__in={each.series_id for each in shown}),
        "earlier": monday - timedelta(weeks=WEEKS_SHOWN),
        "later": monday + timedelta(weeks=WEEKS_SHOWN),
    }
    return render(request, "planning/weeks.html", context)


@teacher_page
@form_page
def move_day(request: HttpRequest, teacher: Teacher, pk: int) -> HttpResponse:
    assignment = assignment_or_404(teacher, pk)
    day, plan = planned_day(assignment), reverse("class-plan", args=[assignment.school_class_id])
    series = assignment.series if request.GET.get("from") == "series" else None
    form = MoveForm(posted(request), initial={"day": day})
    if form.is_valid():
        with refusal_shown_on(form, "day"):
            to, with_rest = form.cleaned_data["day"], form.cleaned_data["with_rest"]
            _report(request, move(assignment, to, with_rest=with_rest))
            return redirect(series or f"{plan}?week={to}")
    back = series.get_absolute_url() if series else f"{plan}?week={day or ''}"
    context = {"assignment": assignment, "day": day, "form": form, "back": back}
    return render(request, "planning/move.html", context)


def _report(request: HttpRequest, moved: Moved) -> None:
    count = len(moved.days)
    message = ngettext("%(count)s day has moved.", "%(count)s days have moved.", count)
    messages.success(request, message % {"count": count})
    if moved.stayed:
        message = ngettext(
            "%(count)s day stays, since pupils have begun it.",
            "%(count)s days stay, since pupils have begun them.",
            moved.stayed,
        )
        messages.warning(request, message % {"count": moved.stayed})
