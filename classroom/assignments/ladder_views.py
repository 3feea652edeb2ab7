"""An assignment's Ladders tab, and what its buttons do."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django import forms
from django.contrib import messages
from django.core.exceptions import ValidationError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe
from django_htmx.http import reswap, retarget

from classroom.access import teacher_page
from classroom.assignments import editing, lifecycle, overview
from classroom.assignments.forms import MoreLaddersForm, show_refusal, typed_clues
from classroom.assignments.rules import rules_of
from classroom.assignments.solving import SEARCH_KINDS
from classroom.assignments.views import her_assignment
from classroom.assignments.wishes import MAX_LADDERS
from classroom.forms import checked_words
from classroom.links import is_loopback, public_url
from classroom.models import Assignment, HelpLevel, Job, Puzzle, SchoolClass, Teacher
from ladders import split_words


def _context(request: HttpRequest, teacher: Teacher, assignment: Assignment) -> dict[str, Any]:
    # The jobs first: one that ends between the two looks must not leave a page that never polls.
    searches = overview.searches(assignment)
    rules = rules_of(assignment)
    cards = overview.cards(assignment, rules)
    school_class = assignment.school_class
    return {
        "assignment": assignment,
        "school_class": school_class,
        "tab": "ladders",
        "rules": rules,
        "cards": cards,
        "searches": searches,
        "state": overview.state_of(assignment),
        "obstacle": None if assignment.assigned_at else lifecycle.obstacle(assignment),
        "lacks_clues": any(card.puzzle.status == Puzzle.Status.UNCLUED for card in cards),
        "has_model_clues": assignment.kind == Assignment.Kind.CLUE
        and rules.lexicon.language == "en",
        "fills_in": HelpLevel.FILL in (assignment.help_level, *assignment.group_help.values()),
        "shared": overview.shared_ladders(assignment),
        "pupil_count": assignment.audience().count(),
        "word_list_name": assignment.word_list_id and rules.lexicon.name,
        "classes": SchoolClass.objects.visible_to(teacher).in_use(),
        "join_address": public_url(request, reverse("join")).rstrip("/"),
        "this_computer_only": is_loopback(public_url(request)),
        "join_url": public_url(request, reverse("join-class", args=[school_class.code])),
        "has_room": len(cards) < MAX_LADDERS,
        "form": MoreLaddersForm(initial={"kind": assignment.kind, "count": 1}),
    }


def _page(
    request: HttpRequest, teacher: Teacher, assignment: Assignment, **extra: Any
) -> HttpResponse:
    context = _context(request, teacher, assignment) | extra
    return render(request, "assignments/ladders.html", context)


@contextmanager
def _refusal_as_message(request: HttpRequest) -> Iterator[None]:
    try:
        yield
    except ValidationError as refusal:
        messages.error(request, " ".join(refusal.messages))


def _keep_clues(request: HttpRequest, teacher: Teacher, assignment: Assignment) -> None:
    """On a page of clue ladders every button brings the clues along, so that none is lost."""
    if clues := typed_clues(request.POST):
        editing.write_clues(teacher, assignment, clues)


@teacher_page
@require_safe
def ladders(request: HttpRequest, teacher: Teacher, pk: int) -> HttpResponse:
    return _page(request, teacher, her_assignment(teacher, pk))


@teacher_page
@require_safe
def progress(request: HttpRequest, teacher: Teacher, pk: int) -> HttpResponse:
    """Polled by htmx. Only the bar is replaced until the search is over."""
    assignment = her_assignment(teacher, pk)
    searches = overview.searches(assignment)
    if searches.running:
        context = {"assignment": assignment, "searches": searches}
        return render(request, "assignments/progress.html", context)
    context = _context(request, teacher, assignment)
    response = render(request, "assignments/ladders_found.html", context)
    return reswap(retarget(response, "#found"), "outerHTML")


@teacher_page
@require_POST
def add(request: HttpRequest, teacher: Teacher, pk: int) -> HttpResponse:
    assignment = her_assignment(teacher, pk)
    with _refusal_as_message(request):
        _keep_clues(request, teacher, assignment)
    form = MoreLaddersForm(request.POST)
    if form.is_valid():
        try:
            editing.add_ladders(teacher, assignment, form.wish())
        except ValidationError as refusal:
            show_refusal(form, refusal)
        else:
            return redirect(assignment)
    return _page(request, teacher, assignment, form=form)


@teacher_page
@require_POST
def save_clues(request: HttpRequest, teacher: Teacher, pk: int) -> HttpResponse:
    assignment = her_assignment(teacher, pk)
    with _refusal_as_message(request):
        editing.write_clues(teacher, assignment, typed_clues(request.POST))
        messages.success(request, _("The clues are saved, and kept for your next ladders."))
    return redirect(assignment)


@teacher_page
@require_POST
def assign(request: HttpRequest, teacher: Teacher, pk: int) -> HttpResponse:
    assignment = her_assignment(teacher, pk)
    with _refusal_as_message(request):
        _keep_clues(request, teacher, assignment)
        lifecycle.assign(teacher, assignment)
    return redirect(assignment)


@teacher_page
@require_POST
def answer_search(request: HttpRequest, teacher: Teacher, pk: int, job_id: int) -> HttpResponse:
    assignment = her_assignment(teacher, pk)
    jobs = Job.objects.visible_to(teacher).filter(assignment=assignment, kind__in=SEARCH_KINDS)
    job = get_object_or_404(jobs, pk=job_id)
    with _refusal_as_message(request):
        if "dismiss" in request.POST:
            editing.dismiss(job)
        else:
            editing.try_again(teacher, job, nearest="nearest" in request.POST)
    return redirect(assignment)


@teacher_page
@require_POST
def change_ladder(request: HttpRequest, teacher: Teacher, pk: int) -> HttpResponse:
    """The name of the button that was pressed says what to do."""
    puzzles = Puzzle.objects.visible_to(teacher).select_related("assignment__school_class")
    puzzle = get_object_or_404(puzzles, pk=pk)
    assignment, data = puzzle.assignment, request.POST
    text = forms.CharField(max_length=1000, required=False)
    try:
        _keep_clues(request, teacher, assignment)
        if "position" in data:
            editing.move(puzzle, forms.IntegerField(max_value=MAX_LADDERS).clean(data["position"]))
        elif "remove" in data:
            editing.remove(puzzle)
        elif "swap" in data:
            editing.swap(teacher, puzzle)
        elif "key" in data:
            editing.choose_key(teacher, puzzle, split_words(text.clean(data["key"])))
        else:
            editing.search_again(teacher, puzzle, checked_words(text.clean(data.get("without"))))
    except ValidationError as refusal:
        if "key" in data:
            typed = {"puzzle_id": puzzle.pk, "text": data["key"], "errors": refusal.messages}
            return _page(request, teacher, assignment, typed_key=typed)
        messages.error(request, " ".join(refusal.messages))
        return redirect(assignment)
    return redirect(f"{assignment.get_absolute_url()}#ladder-{puzzle.pk}")
