"""Making a class, and importing or exporting its list of pupils."""

from django.contrib import messages
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import get_language, ngettext
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from classroom.classes import regions
from classroom.classes.forms import NewClassForm
from classroom.classes.membership import create_class
from classroom.classes.move_views import tell_of_new_passwords
from classroom.classes.passwords import word_passwords
from classroom.classes.rosters.forms import RosterForm
from classroom.classes.rosters.imports import Imported, import_rows, roster_file
from classroom.models import SchoolClass, Teacher
from classroom.web.access import teacher_page
from classroom.web.forms import posted, refusal_shown_on
from classroom.web.lookups import class_or_404
from classroom.web.spreadsheets import download


@teacher_page
def new_class(request: HttpRequest, teacher: Teacher) -> HttpResponse:
    region = regions.region_of(request)
    initial = {"language": get_language(), "paper": regions.paper_for(region), "time_zone": "UTC"}
    form = NewClassForm(posted(request), initial=initial)
    roster = _roster_form(request, teacher, None)
    if "HX-Request" in request.headers:
        return render(request, "classes/preview.html", {"roster": roster, "live": True})
    if form.is_valid() and _may_save(roster):
        fields = dict(form.cleaned_data)
        fields["lexicon"] = fields["lexicon"] or regions.lexicon_for(fields["language"], region)
        answers, comparison = roster.answers(), roster.comparison
        word_passwords(fields["language"])  # like comparing, too slow for the transaction
        with refusal_shown_on(roster), transaction.atomic():
            school_class = create_class(teacher, **fields)
            imported = import_rows(school_class, roster.rows, answers, teacher, (), comparison)
            messages.success(request, _("The class is ready."))
            tell_of_new_passwords(request, imported.renewed)
            return redirect("class-pupils", school_class.pk)
    return render(request, "classes/new.html", {"form": form, "roster": roster})


@teacher_page
def import_roster(request: HttpRequest, teacher: Teacher, pk: int) -> HttpResponse:
    school_class = class_or_404(teacher, pk)
    roster = _roster_form(request, teacher, school_class)
    context = {"school_class": school_class, "tab": "pupils", "roster": roster}
    if "HX-Request" in request.headers:
        return render(request, "classes/preview.html", {**context, "live": True})
    if _may_save(roster):
        if roster.rows:
            with refusal_shown_on(roster):
                answers, leavers = roster.answers(), roster.leavers()
                imported = import_rows(
                    school_class, roster.rows, answers, teacher, leavers, roster.comparison
                )
                _report(request, imported)
                return redirect("class-pupils", pk)
        else:
            roster.add_error(None, _("Paste some names, or choose a file."))
    return render(request, "classes/import.html", context)


@teacher_page
@require_safe
def export_roster(request: HttpRequest, teacher: Teacher, pk: int) -> HttpResponse:
    school_class = class_or_404(teacher, pk)
    return download(*roster_file(school_class, request.GET.get("type", "csv")))


def _roster_form(
    request: HttpRequest, teacher: Teacher, school_class: SchoolClass | None
) -> RosterForm:
    if request.method != "POST":
        return RosterForm(teacher, school_class)
    form = RosterForm(teacher, school_class, request.POST, request.FILES)
    if form.is_valid():
        with refusal_shown_on(form):
            form.read()
    return form


def _may_save(roster: RosterForm) -> bool:
    """Either no list was given, or its pupils have been shown."""
    if not roster.is_valid():
        return False
    return roster.was_previewed if roster.rows else roster.roster is None


def _report(request: HttpRequest, imported: Imported) -> None:
    added, updated, left = len(imported.added), len(imported.updated), len(imported.left)
    moved, back = len(imported.moved), len(imported.returned)
    counted = [
        (added, ngettext("%(count)s pupil added.", "%(count)s pupils added.", added)),
        (updated, ngettext("%(count)s pupil updated.", "%(count)s pupils updated.", updated)),
        (moved, ngettext("%(count)s pupil moved here.", "%(count)s pupils moved here.", moved)),
        (back, ngettext("%(count)s pupil is back.", "%(count)s pupils are back.", back)),
        (left, ngettext("%(count)s pupil has left.", "%(count)s pupils have left.", left)),
    ]
    sentences = [sentence % {"count": count} for count, sentence in counted if count]
    messages.success(request, " ".join(sentences) or _("The class was already up to date."))
    tell_of_new_passwords(request, imported.renewed)
