"""A teacher's classes, and each one's settings and teachers."""

from datetime import timedelta

from django.contrib import messages
from django.db.models import Count, Q
from django.forms import model_to_dict
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from classroom.assignments.avoided_words import review_class
from classroom.classes import erasure, membership
from classroom.classes.forms import PupilPagesForm, SettingsForm, TeacherForm
from classroom.errors import REFUSALS, reason_for
from classroom.models import Assignment, SchoolClass, Teacher
from classroom.models.ordering import FilingKey
from classroom.web.access import teacher_page
from classroom.web.forms import refusal_shown_on
from classroom.web.lookups import class_or_404


@teacher_page
@require_safe
def classes(request: HttpRequest, teacher: Teacher) -> HttpResponse:
    present = Count("pupils", filter=Q(pupils__left_at=None))
    visible = SchoolClass.objects.visible_to(teacher).annotate(pupil_count=present)
    own = list(visible.order_by(FilingKey("name"), "pk"))
    assignments = Assignment.objects.visible_to(teacher).order_by().values_list("school_class")
    counts = dict(assignments.annotate(Count("pk")))
    kept = timedelta(days=erasure.DAYS_IN_THE_BIN)
    binned = SchoolClass.objects.visible_to(teacher, deleted=True)
    context = {
        "current": [(c, counts.get(c.pk, 0)) for c in own if not c.archived_at],
        "archived": [c for c in own if c.archived_at],
        "bin": [(c, c.deleted_at + kept) for c in binned if c.deleted_at],
        "erasure": teacher.jobs.unfinished().filter(kind="erase").first(),
    }
    return render(request, "classes/list.html", context)


@teacher_page
def class_settings(request: HttpRequest, teacher: Teacher, pk: int) -> HttpResponse:
    school_class = class_or_404(teacher, pk)
    form = _settings_form(school_class)
    if request.method == "POST":
        form = SettingsForm(request.POST)
        if form.is_valid():
            with refusal_shown_on(form):
                avoided = school_class.avoid
                membership.change_class(school_class, **form.cleaned_data)
                messages.success(request, _("The settings are saved."))
                for sentence in review_class(teacher, school_class, avoided):
                    messages.warning(request, sentence)
                return redirect("class-settings", pk)
    return _settings_page(request, school_class, form, TeacherForm())


@teacher_page
@require_POST
def pupil_pages(request: HttpRequest, teacher: Teacher, pk: int) -> HttpResponse:
    school_class, form = class_or_404(teacher, pk), PupilPagesForm(request.POST)
    if not form.is_valid():
        settings = _settings_form(school_class)
        return _settings_page(request, school_class, settings, TeacherForm(), form)
    membership.change_class(school_class, **form.cleaned_data)
    messages.success(request, _("The settings are saved."))
    return redirect("class-settings", pk)


@teacher_page
@require_POST
def add_teacher(request: HttpRequest, teacher: Teacher, pk: int) -> HttpResponse:
    school_class = class_or_404(teacher, pk)
    form = TeacherForm(request.POST)
    if form.is_valid():
        with refusal_shown_on(form, "email"):
            colleague = membership.add_teacher(school_class, form.cleaned_data["email"])
            messages.success(request, _("%(name)s teaches this class.") % {"name": colleague.name})
            return redirect("class-settings", pk)
    return _settings_page(request, school_class, _settings_form(school_class), form)


@teacher_page
@require_POST
def remove_teacher(
    request: HttpRequest, teacher: Teacher, pk: int, teacher_pk: int
) -> HttpResponse:
    school_class = class_or_404(teacher, pk)
    leaving = get_object_or_404(school_class.teachers, pk=teacher_pk)
    try:
        membership.remove_teacher(school_class, leaving)
    except REFUSALS as error:
        messages.error(request, reason_for(error))
        return redirect("class-settings", pk)
    messages.success(request, _("%(name)s no longer teaches this class.") % {"name": leaving.name})
    return redirect("classes") if leaving == teacher else redirect("class-settings", pk)


@teacher_page
@require_POST
def archive(request: HttpRequest, teacher: Teacher, pk: int) -> HttpResponse:
    school_class = class_or_404(teacher, pk)
    erasure.set_archived(school_class, "reopen" not in request.POST)
    if school_class.archived_at:
        messages.success(request, _("“%(name)s” is archived.") % {"name": school_class.name})
    else:
        messages.success(request, _("“%(name)s” is in use again.") % {"name": school_class.name})
    return redirect("classes")


@teacher_page
@require_POST
def delete(request: HttpRequest, teacher: Teacher, pk: int) -> HttpResponse:
    school_class = class_or_404(teacher, pk)
    erasure.set_deleted(school_class, True)
    sentence = _("“%(name)s” is in the bin. You can restore it for 30 days.")
    messages.success(request, sentence % {"name": school_class.name})
    return redirect("classes")


@teacher_page
@require_POST
def restore(request: HttpRequest, teacher: Teacher, pk: int) -> HttpResponse:
    school_class = get_object_or_404(erasure.classes_with_bin(teacher), pk=pk)
    erasure.set_deleted(school_class, False)
    messages.success(request, _("“%(name)s” is restored.") % {"name": school_class.name})
    return redirect("classes")


def _settings_form(school_class: SchoolClass) -> SettingsForm:
    return SettingsForm(initial=model_to_dict(school_class, SettingsForm.base_fields))


def _settings_page(
    request: HttpRequest,
    school_class: SchoolClass,
    form: SettingsForm,
    teacher_form: TeacherForm,
    pages_form: PupilPagesForm | None = None,
) -> HttpResponse:
    context = {
        "school_class": school_class,
        "tab": "settings",
        "form": form,
        "teacher_form": teacher_form,
        "pages_form": pages_form or PupilPagesForm(instance=school_class),
        "teachers": school_class.teachers.all(),
    }
    return render(request, "classes/settings.html", context)
