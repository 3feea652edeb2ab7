"""The page that merges two pupils."""

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from classroom.classes import merges
from classroom.errors import REFUSALS, reason_for
from classroom.models import Pupil, SchoolClass, Teacher
from classroom.names.labels import distinct_names
from classroom.web.access import teacher_page
from classroom.web.lookups import pupil_or_404


@teacher_page
def merge(request: HttpRequest, teacher: Teacher, pk: int) -> HttpResponse:
    """Choose the duplicate, read what will happen, and confirm."""
    kept = pupil_or_404(teacher, pk)
    page = {"school_class": kept.school_class, "tab": "pupils", "kept": kept}
    chosen = request.POST.get("duplicate") or request.GET.get("duplicate")
    if not chosen:
        context = {**page, "choices": _choices(teacher, kept)}
        return render(request, "classes/merge_choice.html", context)
    if not (chosen.isdecimal() and len(chosen) < 19):
        raise Http404
    duplicate = pupil_or_404(teacher, int(chosen))
    try:
        if request.method == "POST":
            _tell(request, kept, merges.merge_pupils(kept, duplicate))
            return redirect("pupil", pk)
        shown, elsewhere = merges.answered_twice(merges.find_overlaps(kept, duplicate), teacher)
    except REFUSALS as error:
        messages.error(request, reason_for(error))
        return redirect("pupil-merge", pk)
    names = distinct_names([kept, duplicate])
    context = {
        **page,
        "duplicate": duplicate,
        "kept_name": names[kept.pk],
        "duplicate_name": names[duplicate.pk],
        "kept_ladders": kept.submissions.exclude(started_at=None).count(),
        "duplicate_ladders": duplicate.submissions.exclude(started_at=None).count(),
        "locks_out": merges.locks_out(kept, duplicate),
        "overlaps": shown,
        "overlaps_elsewhere": elsewhere,
    }
    return render(request, "classes/merge.html", context)


def _choices(teacher: Teacher, kept: Pupil) -> list[tuple[SchoolClass, list[tuple[int, str]]]]:
    """The other pupils of each of her classes, this pupil's class first."""
    classes = SchoolClass.objects.visible_to(teacher).prefetch_related("pupils")
    choices = []
    for school_class in sorted(classes, key=lambda each: each != kept.school_class):
        names = distinct_names(school_class.pupils.all())
        if others := [(pk, name) for pk, name in names.items() if pk != kept.pk]:
            choices.append((school_class, others))
    return choices


def _tell(request: HttpRequest, kept: Pupil, overlaps: list[merges.Overlap]) -> None:
    sentence = _("The two are merged. %(name)s has the work of both.")
    messages.success(request, sentence % {"name": kept.full_name})
    if count := sum(overlap.is_answered_twice for overlap in overlaps):
        sentence = ngettext(
            "%(count)s ladder was answered twice. The higher mark counts.",
            "%(count)s ladders were answered twice. On each, the higher mark counts.",
            count,
        )
        messages.info(request, sentence % {"count": count})
