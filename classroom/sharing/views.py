"""The pages of sets."""

from collections import defaultdict
from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from django.views.decorators.http import require_POST, require_safe

from classroom.models import Assignment, AssignmentSet, Job, Series, Teacher
from classroom.sharing import sets
from classroom.sharing.drafts import use_soon
from classroom.sharing.forms import NameForm, OpenForm, SaveForm, UseForm
from classroom.web.access import teacher_page
from classroom.web.forms import form_page, posted, refusal_as_message, refusal_shown_on
from classroom.web.links import public_url
from classroom.web.lookups import class_or_404, number_in

NOTES_SHOWN = 8  # above the new drafts


def _her_set(teacher: Teacher, pk: int) -> AssignmentSet:
    return get_object_or_404(AssignmentSet.objects.visible_to(teacher), pk=pk)


def _class_query(request: HttpRequest) -> str:
    """Remembers the class that she came from."""
    return f"?class={pk}" if (pk := number_in(request, "class")) else ""


@teacher_page
@form_page
def index(request: HttpRequest, teacher: Teacher) -> HttpResponse:
    form = OpenForm(posted(request), request.FILES or None)
    if form.is_valid():
        with refusal_shown_on(form, "file"):
            opened = sets.open_file(teacher, sets.read_upload(form.cleaned_data["file"]))
            return redirect(opened.get_absolute_url() + _class_query(request))
    hers = AssignmentSet.objects.visible_to(teacher).filter(is_kept=True)
    context = {"form": form, "sets": hers, "query": _class_query(request)}
    return render(request, "sharing/sets.html", context)


@teacher_page
@form_page
def new_set(request: HttpRequest, teacher: Teacher, pk: int) -> HttpResponse:
    school_class = class_or_404(teacher, pk)
    by_series: dict[Series | None, list[Assignment]] = defaultdict(list)
    rows = Assignment.objects.visible_to(teacher).filter(school_class=school_class)
    for assignment in rows.prefetch_related("series").only("title", "kind", "series"):
        by_series[assignment.series].append(assignment)
    single = by_series.pop(None, [])
    asked = [each for each in by_series if each and each.pk == number_in(request, "series")]
    form = SaveForm(posted(request), initial={"name": asked[0].title if asked else ""})
    if form.is_valid():
        with refusal_shown_on(form):
            chosen = form.chosen(teacher, school_class)
            saved = sets.save_set(teacher, form.cleaned_data["name"], chosen)
            messages.success(request, _("The set is saved. It stays when its class is gone."))
            return redirect(saved)
    ticked = form.cleaned_data if form.is_bound else {"series": [each.pk for each in asked]}
    context = {
        "school_class": school_class,
        "form": form,
        "ticked": ticked,
        "single": single,
        "all_series": [(series, days[::-1]) for series, days in by_series.items()],
    }
    return render(request, "sharing/new.html", context)


def _set_page(
    request: HttpRequest, teacher: Teacher, saved: AssignmentSet, **more: Any
) -> HttpResponse:
    """What it holds, and the forms that use and keep it."""
    if "keep" in request.POST:
        with refusal_as_message(request):
            kept = sets.keep(teacher, saved)
            messages.success(request, _("It is among your sets now."))
            return redirect(kept.get_absolute_url() + _class_query(request))
        return redirect(request.get_full_path())
    contents = sets.contents_of(saved)
    form = UseForm(posted(request), teacher, contents, number_in(request, "class"))
    if form.is_valid():
        with refusal_shown_on(form, "first_day" if contents.days else None):
            job = use_soon(teacher, saved, contents, **form.cleaned_data)
            return redirect(f"{reverse('set-added', args=[job.school_class_id])}?job={job.pk}")
    context = {"set": saved, "contents": contents, "form": form, **more}
    return render(request, "sharing/set.html", context)


@teacher_page
@form_page
def detail(request: HttpRequest, teacher: Teacher, pk: int) -> HttpResponse:
    saved = _her_set(teacher, pk)
    token = saved.link_token
    link = token and public_url(request, reverse("set-shared", args=[token]))
    return _set_page(request, teacher, saved, link=link, is_hers=saved.is_kept)


@teacher_page
@form_page
def shared(request: HttpRequest, teacher: Teacher, token: str) -> HttpResponse:
    saved = AssignmentSet.objects.shared_by(token).first()
    if saved is None:
        return render(request, "sharing/link_ended.html", status=404)
    if saved.owner_id == teacher.pk:
        return redirect(saved)
    return _set_page(request, teacher, saved, giver=saved.owner)


@teacher_page
@require_safe
def download(request: HttpRequest, teacher: Teacher, pk: int) -> HttpResponse:
    return sets.file_response(_her_set(teacher, pk))


@teacher_page
@require_POST
def link(request: HttpRequest, teacher: Teacher, pk: int) -> HttpResponse:
    saved = _her_set(teacher, pk)
    if "stop" in request.POST:
        sets.stop_sharing(saved)
        messages.success(request, _("The link has stopped working. Copies that were made stay."))
    else:
        with refusal_as_message(request):
            sets.share(saved)
    return redirect(saved)


@teacher_page
@require_POST
def rename(request: HttpRequest, teacher: Teacher, pk: int) -> HttpResponse:
    saved = _her_set(teacher, pk)
    form = NameForm(request.POST)
    if form.is_valid():
        saved.name = form.cleaned_data["name"]
        saved.save(update_fields=["name"])
    else:
        messages.error(request, " ".join(map(str, form.errors["name"])))
    return redirect(saved)


@teacher_page
@require_POST
def delete(request: HttpRequest, teacher: Teacher, pk: int) -> HttpResponse:
    _her_set(teacher, pk).delete()
    messages.success(request, _("The set is deleted. Assignments that were made from it stay."))
    return redirect("sets")


@teacher_page
@require_safe
def added(request: HttpRequest, teacher: Teacher, pk: int) -> HttpResponse:
    """The progress of a set on its way into a class, and then its drafts."""
    school_class = class_or_404(teacher, pk)
    jobs = school_class.jobs.filter(kind="use_set")
    job = jobs.filter(pk=number_in(request, "job") or 0).first()
    if job is None:
        return redirect(school_class)
    if job.status != Job.Status.DONE:
        return render(request, "sharing/added.html", {"school_class": school_class, "job": job})
    made, notes = job.payload["made"], job.payload["left_out"]
    message = ngettext(
        "%(count)s draft was added. Pupils see nothing until you assign it.",
        "%(count)s drafts were added. Pupils see nothing until you assign them.",
        len(made),
    )
    messages.success(request, message % {"count": len(made)})
    if notes:
        more = " …" if len(notes) > NOTES_SHOWN else ""
        messages.warning(request, " ".join(notes[:NOTES_SHOWN]) + more)
    series = Series.objects.visible_to(teacher).filter(pk=job.payload["series"]).first()
    if series and (others := school_class.assignments.filter(pk__in=made, series=None).count()):
        message = ngettext(
            "%(count)s of them has no day, and is on the class’s page.",
            "%(count)s of them have no day, and are on the class’s page.",
            others,
        )
        messages.info(request, message % {"count": others})
    return redirect(series or school_class)
