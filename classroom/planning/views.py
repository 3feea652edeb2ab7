"""The pages that plan a series, and on which it is read, changed and assigned."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from django.views.decorators.http import require_POST, require_safe

from classroom.assignments.ladder_views import report_copy, ticked_classes
from classroom.assignments.lifecycle import delete
from classroom.models import SchoolClass, Teacher
from classroom.planning import lifecycle
from classroom.planning.drafts import plan_series
from classroom.planning.fill_job import latest_search
from classroom.planning.forms import SeriesForm
from classroom.planning.lookups import days_of, series_or_404
from classroom.planning.overview import days_by_note, series_days
from classroom.planning.several_classes import assign_series_to_classes
from classroom.web.access import teacher_page
from classroom.web.forms import form_page, posted, refusal_as_message, refusal_shown_on
from classroom.web.lookups import assignment_or_404, class_or_404


@teacher_page
@form_page
def new_series(request: HttpRequest, teacher: Teacher, pk: int) -> HttpResponse:
    school_class = class_or_404(teacher, pk)
    form = SeriesForm(posted(request), teacher, school_class)
    if form.is_valid():
        with refusal_shown_on(form):
            plan, options = form.plan(), form.options()
            return redirect(
                plan_series(teacher, school_class, plan, options, form.ladder_request())
            )
    return render(request, "planning/new.html", {"school_class": school_class, "form": form})


@teacher_page
@require_safe
def series_page(request: HttpRequest, teacher: Teacher, pk: int) -> HttpResponse:
    # The job is read first: if it has ended by then, the days hold all that it found.
    job = latest_search(series := series_or_404(teacher, pk))
    series.refresh_from_db(fields=["wish"])
    days = series_days(teacher, series)
    context = {
        "series": series,
        "school_class": series.school_class,
        "classes": SchoolClass.objects.visible_to(teacher).in_use(),
        "job": job,
        "searched_day": job and job.payload.get("day", job.assignment_id),
        "is_searching": job and not job.is_finished,
        "days": days,
        "dates": [day.date for day in days if day.date],
        "drafts": sum(day.state == "draft" for day in days),
        "all_drafts": all(day.state == "draft" for day in days),
        "notes": days_by_note(days),
    }
    return render(request, "planning/series.html", context)


@teacher_page
@require_POST
def assign_series(request: HttpRequest, teacher: Teacher, pk: int) -> HttpResponse:
    series = series_or_404(teacher, pk)
    with refusal_as_message(request):
        count, copies = assign_series_to_classes(teacher, series, ticked_classes(request, teacher))
        if count:
            message = ngettext(
                "%(count)s day is assigned. Pupils see it when it opens.",
                "%(count)s days are assigned. Pupils see each when it opens.",
                count,
            )
            messages.success(request, message % {"count": count})
        for copy in copies:
            report_copy(request, copy.series, copy.problem)
    return redirect(series)


@teacher_page
@require_POST
def delete_series(request: HttpRequest, teacher: Teacher, pk: int) -> HttpResponse:
    series = series_or_404(teacher, pk)
    lifecycle.delete_series(series)
    _say_binned(request, series.title)
    return redirect(series.school_class)


@teacher_page
@require_POST
def restore_series(request: HttpRequest, teacher: Teacher, pk: int) -> HttpResponse:
    series = series_or_404(teacher, pk, deleted=True)
    lifecycle.restore_series(teacher, series)
    messages.success(request, _("“%(title)s” is back.") % {"title": series.title})
    return redirect(series.school_class)


@teacher_page
@require_POST
def swap_day(request: HttpRequest, teacher: Teacher, pk: int) -> HttpResponse:
    day = assignment_or_404(teacher, pk)
    page = (day.series or day).get_absolute_url()
    with refusal_as_message(request):
        lifecycle.swap_day(teacher, day)
        return redirect(f"{page}#day-{day.pk}")
    return redirect(page)


@teacher_page
@require_POST
def drop_day(request: HttpRequest, teacher: Teacher, pk: int) -> HttpResponse:
    day = assignment_or_404(teacher, pk)
    delete(day)
    _say_binned(request, day.title)
    return redirect(day.series if day.series and days_of(day.series).exists() else day.school_class)


def _say_binned(request: HttpRequest, title: str) -> None:
    message = _("“%(title)s” is in the bin. You can restore it for 30 days.")
    messages.success(request, message % {"title": title})
