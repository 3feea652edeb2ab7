"""A class's assignments, and the pages that make, change, copy and delete one."""

from collections.abc import Iterable
from typing import Any
from urllib.parse import urlencode

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from classroom.assignments import ladder_edits, lifecycle
from classroom.assignments.agenda import SECTIONS, agenda, lines_of
from classroom.assignments.forms import NewAssignmentForm, OptionsForm, typed_clues
from classroom.assignments.last_choices import last_choices, remember_choices
from classroom.assignments.locks import locked_positions
from classroom.assignments.options import (
    change_options,
    create_assignment,
    due_warnings,
    usual_key_release,
    warnings_of,
)
from classroom.kinds import KINDS
from classroom.models import Assignment, SchoolClass, Series, Teacher, WordList
from classroom.web.access import teacher_page
from classroom.web.forms import form_page, posted, refusal_as_message, refusal_shown_on
from classroom.web.lookups import assignment_or_404, class_or_404
from ladders import LEXICONS
from ladders.languages import ENGLISH, language_of

PAGE_SIZE = 50
LINES_A_SECTION = 6
PREFILLED = ("start", "end", "lexicon", "classics", "keep_accents", "avoid")


def warn(request: HttpRequest, sentences: Iterable[str]) -> None:
    for sentence in sentences:
        messages.warning(request, sentence)


def keep_clues(request: HttpRequest, teacher: Teacher, assignment: Assignment) -> None:
    """On a page of clue ladders every button brings the clues along, so that none is lost."""
    if clues := typed_clues(request.POST):
        ladder_edits.write_clues(teacher, assignment, clues)


def assignment_with_clues_kept(request: HttpRequest, teacher: Teacher, pk: int) -> Assignment:
    """For a button whose own work goes ahead even if a clue is refused."""
    assignment = assignment_or_404(teacher, pk)
    with refusal_as_message(request):
        keep_clues(request, teacher, assignment)
    return assignment


@teacher_page
@require_safe
def class_assignments(request: HttpRequest, teacher: Teacher, pk: int) -> HttpResponse:
    """The first lines of each section; `?show=earlier` and the like page through one."""
    school_class = class_or_404(teacher, pk)
    sections, show, page = agenda(school_class), request.GET.get("show", ""), None
    if sections.get(show):
        page = Paginator(sections[show], PAGE_SIZE).get_page(request.GET.get("page"))
    first = [item for items in sections.values() for item in items[:LINES_A_SECTION]]
    lines = lines_of(school_class, list(page or first))
    ours = {"school_class": school_class}
    binned_series = Series.objects.visible_to(teacher, deleted=True).filter(**ours)
    binned = Assignment.objects.visible_to(teacher, deleted=True).filter(**ours)
    context = {
        "school_class": school_class,
        "tab": "assignments",
        "page": page,
        "sections": [
            {"name": name, "label": SECTIONS[name], "count": len(items), "lines": its}
            for name, items in sections.items()
            if (its := [line for line in lines if line.section == name])
        ],
        "has_pupils": school_class.pupils.present().exists(),
        "binned_series": binned_series,
        "binned": binned.exclude(series__in=binned_series).order_by("-deleted_at"),
    }
    return render(request, "assignments/list.html", context)


def _languages_of_lists(teacher: Teacher) -> dict[str, str]:
    own = WordList.objects.visible_to(teacher).values_list("pk", "language")
    return {name: name for name in LEXICONS} | {f"list-{pk}": code for pk, code in own}


def _prefilled(request: HttpRequest, languages: dict[str, str]) -> dict[str, Any]:
    """What the solver, the classics or a word list's page has handed over."""
    asked = request.GET
    initial: dict[str, Any] = {name: asked.get(name, "")[:40] for name in ("start", "end")}
    if language := languages.get(asked.get("lexicon", "")):
        initial |= {"lexicon": asked["lexicon"], "keep_accents": language_of(language).has_accents}
    if asked.get("kind") in KINDS:
        initial["kind"] = asked["kind"]
    if "avoid" in asked:
        initial["avoid"] = asked["avoid"]
    if "keep_accents" in asked:
        initial["keep_accents"] = asked["keep_accents"] in ("1", "on", "true")
    if initial["start"] or initial["end"]:
        initial["source"] = "words"
    elif asked.get("classics"):
        initial["source"] = "classics"
    return initial


@teacher_page
@form_page
def new_assignment(request: HttpRequest, teacher: Teacher, pk: int) -> HttpResponse:
    school_class = class_or_404(teacher, pk)
    languages = _languages_of_lists(teacher)
    is_handed_over = any(name in request.GET for name in PREFILLED)
    starts_afresh = is_handed_over or "afresh" in request.GET or posted(request) is not None
    remembered = {} if starts_afresh else last_choices(teacher, school_class, set(languages))
    initial = remembered | _prefilled(request, languages)
    blank = Assignment(school_class=school_class, lexicon=school_class.lexicon)
    if initial.get("source") == "classics" and not language_of(blank.lexicon).has_classics:
        blank.lexicon = ENGLISH.code
    form = NewAssignmentForm(posted(request), teacher, blank, initial=initial)
    if form.is_valid():
        with refusal_shown_on(form):
            assignment = create_assignment(
                teacher, school_class, form.options(), form.ladder_request()
            )
            if not is_handed_over:
                remember_choices(teacher, school_class, form.cleaned_data)
            warn(request, due_warnings(assignment))
            return redirect(assignment)
    context = {"school_class": school_class, "form": form, "is_remembered": bool(remembered)}
    return render(request, "assignments/new.html", context)


@teacher_page
@require_safe
def choose_class(request: HttpRequest, teacher: Teacher) -> HttpResponse:
    query = urlencode({name: request.GET[name] for name in PREFILLED if name in request.GET})
    classes = list(SchoolClass.objects.visible_to(teacher).in_use())
    if len(classes) == 1:
        return redirect(f"{reverse('assignment-new', args=[classes[0].pk])}?{query}")
    return render(request, "assignments/choose_class.html", {"classes": classes, "query": query})


@teacher_page
@form_page
def options(request: HttpRequest, teacher: Teacher, pk: int) -> HttpResponse:
    assignment = assignment_or_404(teacher, pk)
    # A form goes by how it was shown, so that a change which came too late is refused, not lost.
    frozen = "frozen" in request.POST if posted(request) else bool(locked_positions(assignment))
    form = OptionsForm(posted(request), teacher, assignment, frozen=frozen)
    if form.is_valid():
        with refusal_shown_on(form):
            changed = change_options(teacher, assignment, form.options())
            messages.success(request, _("The options are saved."))
            warn(request, warnings_of(changed))
            return redirect(assignment)
    context = {"assignment": assignment, "tab": "ladders", "form": form}
    return render(request, "assignments/options.html", context)


@teacher_page
@require_POST
def release_key(request: HttpRequest, teacher: Teacher, pk: int) -> HttpResponse:
    assignment = assignment_with_clues_kept(request, teacher, pk)
    release = usual_key_release(assignment) if "hide" in request.POST else Assignment.KeyRelease.NOW
    with refusal_as_message(request):
        change_options(teacher, assignment, {"key_release": release})
    return redirect(assignment)


@teacher_page
@require_POST
def copy(request: HttpRequest, teacher: Teacher, pk: int) -> HttpResponse:
    assignment = assignment_with_clues_kept(request, teacher, pk)
    chosen = request.POST.get("school_class", "")
    if not (chosen.isascii() and chosen.isdigit() and len(chosen) < 19):
        raise Http404
    school_class = class_or_404(teacher, int(chosen))
    duplicate = lifecycle.copy(teacher, assignment, school_class)
    message = _("This is the copy. Keys that held a word which %(name)s avoids are replaced.")
    messages.success(request, message % {"name": school_class.name})
    return redirect(duplicate)


@teacher_page
@require_POST
def delete(request: HttpRequest, teacher: Teacher, pk: int) -> HttpResponse:
    assignment = assignment_with_clues_kept(request, teacher, pk)
    lifecycle.delete(assignment)
    message = _("“%(title)s” is in the bin. You can restore it for 30 days.")
    messages.success(request, message % {"title": assignment.title})
    return redirect(assignment.school_class)


@teacher_page
@require_POST
def restore(request: HttpRequest, teacher: Teacher, pk: int) -> HttpResponse:
    assignment = assignment_or_404(teacher, pk, deleted=True)
    lifecycle.restore(assignment)
    messages.success(request, _("“%(title)s” is back.") % {"title": assignment.title})
    return redirect(assignment.school_class)
