"""Exporting and erasing everything about a pupil or a class."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from classroom.classes import erasure
from classroom.classes.exports import class_data, json_bytes, pupil_data
from classroom.classes.forms import EraseForm
from classroom.classes.purge import pupils_who_stay, purge_soon
from classroom.models import Teacher
from classroom.web.access import teacher_page
from classroom.web.forms import posted, refusal_shown_on
from classroom.web.lookups import pupil_or_404
from classroom.web.spreadsheets import download


@teacher_page
@require_safe
def export_pupil(request: HttpRequest, teacher: Teacher, pk: int) -> HttpResponse:
    pupil = pupil_or_404(teacher, pk)
    return download(json_bytes(pupil_data(pupil, teacher)), f"{pupil.full_name}.json")


@teacher_page
@require_safe
def export_class(request: HttpRequest, teacher: Teacher, pk: int) -> HttpResponse:
    school_class = get_object_or_404(erasure.classes_with_bin(teacher), pk=pk)
    return download(json_bytes(class_data(school_class)), f"{school_class.name}.json")


@teacher_page
def erase_pupil(request: HttpRequest, teacher: Teacher, pk: int) -> HttpResponse:
    pupil = pupil_or_404(teacher, pk)
    form = EraseForm(posted(request))
    if form.is_valid():
        with refusal_shown_on(form, "name"):
            erasure.confirm_name(pupil.full_name, form.cleaned_data["name"])
            if purge_soon(erasure.begin_erasing_pupil(pupil), teacher):
                messages.success(request, _("The pupil is being erased. You need not wait."))
            else:
                messages.success(request, _("The pupil is erased."))
            return redirect("class-pupils", pupil.school_class_id)
    return render(request, "classes/erase_pupil.html", {"pupil": pupil, "form": form})


@teacher_page
def erase_class(request: HttpRequest, teacher: Teacher, pk: int) -> HttpResponse:
    school_class = get_object_or_404(erasure.classes_with_bin(teacher), pk=pk)
    form = EraseForm(posted(request))
    if form.is_valid():
        with refusal_shown_on(form, "name"):
            erasure.confirm_name(school_class.name, form.cleaned_data["name"])
            if purge_soon(erasure.begin_erasing_class(school_class), teacher):
                messages.success(request, _("The class is being erased. You need not wait."))
            else:
                messages.success(request, _("The class is erased."))
            return redirect("classes")
    staying = pupils_who_stay([school_class])
    context = {"school_class": school_class, "form": form, "staying": staying}
    return render(request, "classes/erase_class.html", context)
