"""Reports and the gradebook."""

from typing import Any

from django.core.paginator import Paginator
from django.db.models.functions import Coalesce
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST, require_safe

from classroom.assignments.follow_up import make_follow_up
from classroom.models import Teacher
from classroom.my_climb.progress import progress_of
from classroom.reports import charts, progress
from classroom.reports.confusions import graphemes_to_practise
from classroom.reports.gradebook import columns_of, gradebook_file, gradebook_window
from classroom.reports.periods import PERIODS, days_asked
from classroom.reports.pupil_evidence import evidence_of
from classroom.web.access import teacher_page
from classroom.web.forms import refusal_as_message
from classroom.web.lookups import class_or_404, pupil_or_404, pupils_or_404

COLUMNS_A_PAGE = 12
CONFUSIONS_SHOWN = 8


def _charted(report: progress.Report, days: int | None) -> dict[str, Any]:
    return {
        "tab": "report",
        "report": report,
        "days": days,
        "periods": PERIODS,
        "marks_chart": charts.marks_chart(report),
        "fault_bars": charts.fault_bars(report),
        "position_bars": charts.position_bars(report),
        "vowel_bars": charts.vowel_bars(report),
        "confusions": report.confusions[:CONFUSIONS_SHOWN],
    }


@teacher_page
@require_safe
def class_report(request: HttpRequest, teacher: Teacher, pk: int) -> HttpResponse:
    school_class, days = class_or_404(teacher, pk), days_asked(request)
    report = progress.class_report(school_class, days)
    context = {
        **_charted(report, days),
        "school_class": school_class,
        "climbs": progress_of(school_class, days),
        "confused": [
            (line, graphemes_to_practise(line.confusions))
            for line in report.pupils
            if line.confusions
        ],
    }
    return render(request, "reports/class_report.html", context)


@teacher_page
@require_safe
def pupil_report(request: HttpRequest, teacher: Teacher, pk: int) -> HttpResponse:
    pupil, days = pupil_or_404(teacher, pk), days_asked(request)
    report = progress.pupil_report(teacher, pupil, days)
    context = {
        **_charted(report, days),
        "school_class": pupil.school_class,
        "pupil": pupil,
        "evidence": evidence_of(teacher, pupil, days),
        "climbs": progress_of(pupil.school_class, days, [pupil]),
        "graphemes": graphemes_to_practise(report.confusions),
    }
    return render(request, "reports/pupil_report.html", context)


@teacher_page
@require_POST
def follow_up(request: HttpRequest, teacher: Teacher, pk: int) -> HttpResponse:
    school_class = class_or_404(teacher, pk)
    try:
        pupils = pupils_or_404(school_class, [int(each) for each in request.POST.getlist("pupils")])
    except ValueError:
        raise Http404 from None
    graphemes = request.POST.getlist("graphemes")
    with refusal_as_message(request):
        return redirect(make_follow_up(teacher, school_class, pupils, graphemes))
    return redirect("class-report", pk)


@teacher_page
@require_safe
def class_gradebook(request: HttpRequest, teacher: Teacher, pk: int) -> HttpResponse:
    school_class = class_or_404(teacher, pk)
    newest_first = columns_of(school_class).reverse()
    pages = Paginator(
        list(newest_first.values_list("pk", Coalesce("opens_at", "assigned_at"))), COLUMNS_A_PAGE
    )
    page = pages.get_page(request.GET.get("page"))
    book, total_of = gradebook_window(school_class, [pk for pk, _set_at in page])
    context = {
        "school_class": school_class,
        "tab": "gradebook",
        "page": page,
        "spans": [(each.number, each[-1][1], each[0][1]) for each in pages if each],
        "assignments": book.assignments,
        "rows": [(line, total_of[line.pupil.pk]) for line in book.lines],
    }
    return render(request, "reports/gradebook.html", context)


@teacher_page
@require_safe
def gradebook_download(
    request: HttpRequest, teacher: Teacher, pk: int, file_type: str
) -> HttpResponse:
    return gradebook_file(class_or_404(teacher, pk), file_type)
