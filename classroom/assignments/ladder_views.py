"""An assignment's Ladders tab, and what its buttons do."""

from itertools import chain
from typing import Any

from django import forms
from django.contrib import messages
from django.core.exceptions import ValidationError
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.html import format_html
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe
from django_htmx.http import reswap, retarget

from classroom.assignments import ladder_edits, lifecycle, overview
from classroom.assignments.forms import more_ladders_form, typed_clues
from classroom.assignments.ladder_requests import MAX_LADDERS
from classroom.assignments.lessons import lesson_title, taught_line
from classroom.assignments.locks import teachers_puzzles
from classroom.assignments.options import warnings_of
from classroom.assignments.own_ladders import deal_soon
from classroom.assignments.rules import rules_of
from classroom.assignments.several_classes import assign_to_classes
from classroom.assignments.solve_job import SEARCH_KINDS
from classroom.assignments.spelling_overview import spelling_overview
from classroom.assignments.typed_ladders import MAX_WRITTEN
from classroom.assignments.views import (
    PAGE_SIZE,
    assignment_with_clues_kept,
    keep_clues,
    warn,
)
from classroom.models import Assignment, HelpLevel, Job, Puzzle, SchoolClass, Series, Teacher
from classroom.web.access import teacher_page
from classroom.web.forms import checked_words, refusal_as_message, refusal_shown_on
from classroom.web.links import is_loopback, local_target, public_url
from classroom.web.lookups import assignment_or_404
from ladders.imports.pasted_ladders import split_ladders
from ladders.languages import language_of


def _context(request: HttpRequest, teacher: Teacher, assignment: Assignment) -> dict[str, Any]:
    # The jobs first: one that ends between the two looks must not leave a page that never polls.
    searches = overview.searches(assignment)
    rules = rules_of(assignment)
    cards = overview.cards(assignment, rules, teachers_puzzles(assignment))
    school_class = assignment.school_class
    return {
        "assignment": assignment,
        "school_class": school_class,
        "tab": "ladders",
        "rules": rules,
        "cards": cards,
        "changes": overview.changes(assignment, rules, [card.puzzle for card in cards]),
        "spelling": spelling_overview(assignment, rules, [card.puzzle for card in cards]),
        "searches": searches,
        "state": overview.state_of(assignment),
        "obstacle": None if assignment.assigned_at else lifecycle.obstacle(assignment),
        "lacks_clues": any(card.puzzle.status == Puzzle.Status.UNCLUED for card in cards),
        "has_model_clues": assignment.ladder_kind.has_clues
        and language_of(rules.lexicon.language).has_clues
        and (not assignment.ladder_kind.has_pictures or any(c.notes.unpictured for c in cards)),
        "fills_in": HelpLevel.FILL in (assignment.help_level, *assignment.group_help.values()),
        "shared": overview.shared_ladders(assignment),
        "pupil_count": assignment.audience().count(),
        "word_list_name": assignment.word_list_id and rules.lexicon.name,
        "lesson": lesson_title(assignment, teacher),
        "taught": taught_line(assignment.graphemes),
        "classes": SchoolClass.objects.visible_to(teacher).in_use(),
        "copies": Assignment.objects.visible_to(teacher)
        .filter(copy_of=assignment)
        .select_related("school_class"),
        "join_address": public_url(request, reverse("join")).rstrip("/"),
        "this_computer_only": is_loopback(public_url(request)),
        "join_url": public_url(request, reverse("join-class", args=[school_class.code])),
        "has_room": len(cards) < MAX_LADDERS,
        "form": more_ladders_form(None, teacher, assignment),
    }


def _page(
    request: HttpRequest, teacher: Teacher, assignment: Assignment, **extra: Any
) -> HttpResponse:
    context = _context(request, teacher, assignment) | extra
    return render(request, "assignments/ladders.html", context)


@teacher_page
@require_safe
def ladders(request: HttpRequest, teacher: Teacher, pk: int) -> HttpResponse:
    return _page(request, teacher, assignment_or_404(teacher, pk))


@teacher_page
@require_safe
def progress(request: HttpRequest, teacher: Teacher, pk: int) -> HttpResponse:
    """Polled by htmx. Only the bar is replaced until the search is over."""
    assignment = assignment_or_404(teacher, pk)
    searches = overview.searches(assignment)
    if searches.running:
        context = {"assignment": assignment, "searches": searches}
        return render(request, "assignments/progress.html", context)
    context = _context(request, teacher, assignment)
    response = render(request, "assignments/ladders_found.html", context)
    return reswap(retarget(response, "#found"), "outerHTML")


@teacher_page
@require_safe
def own_ladders(request: HttpRequest, teacher: Teacher, pk: int) -> HttpResponse:
    """Each pupil's ladders. The page asks for those that are missing, and polls while they come."""
    assignment = assignment_or_404(teacher, pk)
    if not assignment.own_ladders:
        return redirect(assignment)
    is_dealing = overview.searches(assignment).running is not None
    rules = rules_of(assignment)
    page = Paginator(assignment.audience(), PAGE_SIZE).get_page(request.GET.get("page"))
    hands = overview.hands(assignment, rules, list(page))
    is_poll = "HX-Request" in request.headers
    if not (is_dealing or is_poll or all(hand.is_complete for hand in hands)):
        deal_soon(assignment)
        is_dealing = True
    context = {
        "assignment": assignment,
        "tab": "ladders",
        "rules": rules,
        "page": page,
        "hands": hands,
        "is_dealing": is_dealing,
    }
    return render(request, "assignments/own_ladders.html", context)


@teacher_page
@require_POST
def add(request: HttpRequest, teacher: Teacher, pk: int) -> HttpResponse:
    assignment = assignment_with_clues_kept(request, teacher, pk)
    form = more_ladders_form(request.POST, teacher, assignment)
    if form.is_valid():
        with refusal_shown_on(form):
            ladder_edits.add_ladders(teacher, assignment, form.ladder_request())
            return redirect(assignment)
    return _page(request, teacher, assignment, form=form)


@teacher_page
@require_POST
def save_clues(request: HttpRequest, teacher: Teacher, pk: int) -> HttpResponse:
    """Then go on to `next`, a link that she followed with clues unsaved."""
    assignment = assignment_or_404(teacher, pk)
    with refusal_as_message(request):
        ladder_edits.write_clues(teacher, assignment, typed_clues(request.POST))
        messages.success(request, _("The clues are saved, and kept for your next ladders."))
        return redirect(local_target(request, assignment.get_absolute_url()))
    return redirect(assignment)


def ticked_classes(request: HttpRequest, teacher: Teacher) -> list[SchoolClass]:
    ticked = request.POST.getlist("also")
    classes = [each for each in SchoolClass.objects.visible_to(teacher) if str(each.pk) in ticked]
    if len(classes) < len(set(ticked)):
        messages.warning(request, _("One of the classes that you ticked is gone."))
    return classes


def report_copy(request: HttpRequest, copy: Assignment | Series, problem: str) -> None:
    names = {"name": copy.school_class.name, "problem": problem}
    if problem:
        text = _("Not yet assigned to %(name)s. %(problem)s") % names
        link = copy.get_absolute_url(), _("Open its draft")
        messages.warning(request, format_html('{} <a href="{}">{}</a>', text, *link))
    else:
        messages.success(request, _("Also assigned to %(name)s.") % names)


@teacher_page
@require_POST
def assign(request: HttpRequest, teacher: Teacher, pk: int) -> HttpResponse:
    assignment, classes = assignment_or_404(teacher, pk), ticked_classes(request, teacher)
    with refusal_as_message(request):
        keep_clues(request, teacher, assignment)
        for outcome in assign_to_classes(teacher, assignment, classes):
            report_copy(request, outcome.assignment, outcome.problem)
        warn(request, warnings_of(assignment))
    return redirect(assignment)


@teacher_page
@require_POST
def dismiss_changes(request: HttpRequest, teacher: Teacher, pk: int) -> HttpResponse:
    assignment = assignment_with_clues_kept(request, teacher, pk)
    ladder_edits.dismiss_changes(assignment)
    return redirect(assignment)


@teacher_page
@require_POST
def answer_search(request: HttpRequest, teacher: Teacher, pk: int, job_id: int) -> HttpResponse:
    assignment = assignment_with_clues_kept(request, teacher, pk)
    jobs = Job.objects.visible_to(teacher).filter(assignment=assignment, kind__in=SEARCH_KINDS)
    job = get_object_or_404(jobs, pk=job_id)
    with refusal_as_message(request):
        if "dismiss" in request.POST:
            ladder_edits.dismiss(job)
        else:
            ladder_edits.try_again(teacher, job, nearest="nearest" in request.POST)
    return redirect(assignment)


def _typed_key(puzzle: Puzzle, text: str) -> list[str]:
    """In a hear-and-spell list, a hyphen is part of its word."""
    return list(chain.from_iterable(split_ladders(text))) if puzzle.start else text.split()


def _typed_splits(data: QueryDict, puzzle: Puzzle) -> dict[str, str]:
    fields = {word: f"split-{word}" for word in puzzle.key}
    return {word: data.get(name, "")[:MAX_WRITTEN] for word, name in fields.items() if name in data}


@teacher_page
@require_POST
def change_ladder(request: HttpRequest, teacher: Teacher, pk: int) -> HttpResponse:
    """The name of the button that was pressed says what to do."""
    puzzles = Puzzle.objects.visible_to(teacher).select_related("assignment__school_class")
    puzzle = get_object_or_404(puzzles, pk=pk)
    assignment, data = puzzle.assignment, request.POST
    text = forms.CharField(max_length=1000, required=False)
    try:
        keep_clues(request, teacher, assignment)
        if "position" in data:
            ladder_edits.move(
                puzzle, forms.IntegerField(max_value=MAX_LADDERS).clean(data["position"])
            )
        elif "remove" in data:
            ladder_edits.remove(puzzle)
        elif "release" in data:
            ladder_edits.release(puzzle)
        elif "swap" in data:
            ladder_edits.swap(teacher, puzzle)
        elif "key" in data:
            ladder_edits.choose_key(teacher, puzzle, _typed_key(puzzle, text.clean(data["key"])))
        elif "splits" in data:
            ladder_edits.correct_splits(puzzle, _typed_splits(data, puzzle))
        else:
            ladder_edits.search_again(
                teacher, puzzle, checked_words(text.clean(data.get("without")))
            )
    except ValidationError as refusal:
        if "key" in data:
            typed = {"puzzle_id": puzzle.pk, "text": data["key"], "errors": refusal.messages}
            return _page(request, teacher, assignment, typed_key=typed)
        if "splits" in data:
            boxes = list(_typed_splits(data, puzzle).items())
            typed = {"puzzle_id": puzzle.pk, "boxes": boxes, "errors": refusal.messages}
            return _page(request, teacher, assignment, typed_splits=typed)
        messages.error(request, " ".join(refusal.messages))
        return redirect(assignment)
    return redirect(f"{assignment.get_absolute_url()}#ladder-{puzzle.pk}")
