"""The page on which a teacher gives a pupil more time."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from classroom.assignments.extensions import extensions_of, give_more_time, is_key_due
from classroom.assignments.forms import MoreTimeForm
from classroom.models import Assignment, Teacher
from classroom.web.access import teacher_page
from classroom.web.forms import form_page, posted, refusal_shown_on
from classroom.web.lookups import assignment_or_404


@teacher_page
@form_page
def more_time(request: HttpRequest, teacher: Teacher, pk: int) -> HttpResponse:
    assignment = assignment_or_404(teacher, pk)
    form = MoreTimeForm(posted(request), assignment)
    if form.is_valid():
        with refusal_shown_on(form):
            pupil = form.pupils[form.cleaned_data["pupil"]]
            give_more_time(assignment, pupil, form.cleaned_data["due_at"])
            messages.success(request, _("Saved for %(name)s.") % {"name": form.names[pupil.pk]})
            return redirect("assignment-more-time", pk)
    key_waits = assignment.key_release == Assignment.KeyRelease.AFTER_DUE
    given = {each.pupil_id: each for each in extensions_of(assignment)}
    context = {
        "assignment": assignment,
        "form": form,
        "given": [(name, given[pupil]) for pupil, name in form.names.items() if pupil in given],
        "key_waits": key_waits,
        "key_is_out": key_waits and is_key_due(assignment),
    }
    return render(request, "assignments/more_time.html", context)


@teacher_page
@require_POST
def take_back(request: HttpRequest, teacher: Teacher, pk: int, pupil_pk: int) -> HttpResponse:
    assignment_or_404(teacher, pk).extensions.filter(pupil=pupil_pk).delete()
    return redirect("assignment-more-time", pk)
