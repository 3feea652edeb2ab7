"""A class's pupils and groups, and one pupil's page."""

from typing import Any

from django.contrib import messages
from django.db.models import Count, Q
from django.forms import model_to_dict
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from classroom.classes import membership, passwords
from classroom.classes.forms import GroupForm, PupilForm
from classroom.classes.membership import RosterPupil
from classroom.classes.passwords import locked_pupil_ids
from classroom.errors import REFUSALS, reason_for
from classroom.models import Group, Pupil, SchoolClass, Teacher
from classroom.models.ordering import FilingKey
from classroom.names.labels import distinct_names, short_names
from classroom.web.access import teacher_page
from classroom.web.forms import posted, refusal_shown_on
from classroom.web.links import is_loopback, local_target, public_url
from classroom.web.lookups import class_or_404, pupil_or_404


@teacher_page
def pupils(request: HttpRequest, teacher: Teacher, pk: int) -> HttpResponse:
    school_class = class_or_404(teacher, pk)
    form = PupilForm(posted(request))
    if form.is_valid():
        with refusal_shown_on(form):
            [added] = membership.add_pupils(school_class, [RosterPupil(**form.cleaned_data)])
            messages.success(request, _("%(name)s is in the class.") % {"name": added.full_name})
            return redirect("class-pupils", pk)
    everyone = list(school_class.pupils.prefetch_related("groups"))
    present = [pupil for pupil in everyone if pupil.left_at is None]
    names = distinct_names(everyone)
    size = Count("pupils", filter=Q(pupils__left_at=None))
    context = {
        **_page(teacher, school_class),
        **_joining(request, school_class),
        "rows": _rows(present, names),
        "leavers": [(pupil, names[pupil.pk]) for pupil in everyone if pupil.left_at],
        "sharing": [
            ", ".join(names[pupil.pk] for pupil in sharing)
            for sharing in passwords.sharing_a_password(present, school_class)
        ],
        "groups": school_class.groups.annotate(size=size).order_by(FilingKey("name"), "pk"),
        "has_assignments": school_class.assignments.filter(deleted_at=None).exists(),
        "form": form,
    }
    return render(request, "classes/pupils.html", context)


@teacher_page
@require_safe
def join_board(request: HttpRequest, teacher: Teacher, pk: int) -> HttpResponse:
    """The way in, without the passwords that the Pupils tab shows: safe to project."""
    school_class = class_or_404(teacher, pk)
    context = {"school_class": school_class, **_joining(request, school_class)}
    return render(request, "classes/board.html", context)


@teacher_page
def pupil_details(request: HttpRequest, teacher: Teacher, pk: int) -> HttpResponse:
    pupil = pupil_or_404(teacher, pk)
    form = PupilForm(posted(request), initial=model_to_dict(pupil, PupilForm.base_fields))
    if form.is_valid():
        with refusal_shown_on(form):
            membership.change_pupil(pupil, **form.cleaned_data)
            messages.success(request, _("The name is saved."))
            return redirect("pupil", pk)
    everyone = list(pupil.school_class.pupils.all())
    listed = [each for each in everyone if each.left_at is None or each == pupil]
    rows = _rows(listed, distinct_names(everyone))
    row = next((row for row in rows if row["pupil"] == pupil), None)
    if row is None:  # erased or moved this very moment
        raise Http404
    context = {**_page(teacher, pupil.school_class), "row": row, "form": form}
    return render(request, "classes/pupil.html", context)


@teacher_page
@require_POST
def reset_sign_in(request: HttpRequest, teacher: Teacher, pk: int) -> HttpResponse:
    pupil = pupil_or_404(teacher, pk)
    passwords.reset_sign_in(pupil)
    sentence = _("%(name)s has a new password. The old card no longer works.")
    messages.success(request, sentence % {"name": pupil.full_name})
    return redirect("pupil", pk)


@teacher_page
@require_POST
def unlock(request: HttpRequest, teacher: Teacher, pk: int) -> HttpResponse:
    pupil = pupil_or_404(teacher, pk)
    passwords.unlock(pupil)
    messages.success(request, _("%(name)s can try again.") % {"name": pupil.full_name})
    return redirect(local_target(request, reverse("class-pupils", args=[pupil.school_class_id])))


@teacher_page
def new_group(request: HttpRequest, teacher: Teacher, pk: int) -> HttpResponse:
    return _group_page(request, Group(school_class=class_or_404(teacher, pk)), [])


@teacher_page
def edit_group(request: HttpRequest, teacher: Teacher, pk: int) -> HttpResponse:
    group = get_object_or_404(Group.objects.visible_to(teacher), pk=pk)
    return _group_page(request, group, [pupil.pk for pupil in group.pupils.all()])


@teacher_page
@require_POST
def delete_group(request: HttpRequest, teacher: Teacher, pk: int) -> HttpResponse:
    group = get_object_or_404(Group.objects.visible_to(teacher), pk=pk)
    try:
        membership.delete_group(group)
    except REFUSALS as error:
        messages.error(request, reason_for(error))
        return redirect("group", pk)
    messages.success(request, _("The group is deleted. Its pupils stay in the class."))
    return redirect("class-pupils", group.school_class_id)


def _group_page(request: HttpRequest, group: Group, members: list[int]) -> HttpResponse:
    form = GroupForm(
        posted(request),
        initial={"name": group.name, "pupils": members},
        pupils=list(group.school_class.pupils.present()),
    )
    if form.is_valid():
        with refusal_shown_on(form, "name"):
            group.name = form.cleaned_data["name"]
            membership.save_group(group, form.cleaned_data["pupils"])
            messages.success(request, _("The group is saved."))
            return redirect("class-pupils", group.school_class_id)
    context = {"school_class": group.school_class, "tab": "pupils", "group": group, "form": form}
    return render(request, "classes/group.html", context)


def _page(teacher: Teacher, school_class: SchoolClass) -> dict[str, Any]:
    others = SchoolClass.objects.visible_to(teacher).in_use().exclude(pk=school_class.pk)
    return {"school_class": school_class, "tab": "pupils", "other_classes": others}


def _joining(request: HttpRequest, school_class: SchoolClass) -> dict[str, Any]:
    address = public_url(request, reverse("join"))
    return {
        "join_address": address.rstrip("/"),
        "join_link": public_url(request, reverse("join-class", args=[school_class.code])),
        "this_computer_only": is_loopback(address),
    }


def _rows(listed: list[Pupil], names: dict[int, str]) -> list[dict[str, Any]]:
    listed_as, locked = short_names(listed), locked_pupil_ids(listed)
    return [
        {
            "pupil": pupil,
            "name": names[pupil.pk],
            "listed_as": listed_as[pupil.pk],
            "pictures": passwords.picture_password_of(pupil),
            "locked": pupil.pk in locked,
        }
        for pupil in listed
    ]
