"""Reading and marking the answers to an assignment."""

from typing import Any

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from classroom.assignments.rules import rules_of
from classroom.display.tiles import as_written
from classroom.errors import REFUSALS, reason_for
from classroom.models import Assignment, Entry, Job, Teacher
from classroom.reports import marking
from classroom.reports.accepted_words import accept_soon, acceptance_by
from classroom.reports.answer_details import MarkedRung, log_lines, rungs_of
from classroom.reports.forms import MarkForm, PaperForm
from classroom.reports.lookups import answer_in, answer_or_404
from classroom.reports.misspellings import missed_words_in
from classroom.reports.refusals import refused_words
from classroom.reports.standings import LadderWork, Standing, dealt_standings, standings
from classroom.web.access import teacher_page
from classroom.web.forms import posted, refusal_as_message
from classroom.web.lookups import assignment_or_404, number_in, submission_or_404
from ladders import Rules

PUPILS_A_PAGE = 50
ENTRIES_A_PAGE = 200
WORDS_A_LIST = 100


def _page_of_ladders(
    request: HttpRequest, assignment: Assignment, everyone: list[Standing]
) -> dict[str, Any]:
    page = Paginator(everyone, PUPILS_A_PAGE).get_page(request.GET.get("page"))
    rules = rules_of(assignment)
    return {
        "assignment": assignment,
        "tab": "answers",
        "page": page,
        "rows": [(each, [(a, _rungs(a, rules)) for a in each.answers]) for each in page],
    }


def _rungs(answer: LadderWork, rules: Rules) -> list[MarkedRung]:
    if not (answer.submission and answer.started):
        return []
    return rungs_of(answer.submission, as_written(rules, answer.puzzle))


def _answers_page(request: HttpRequest, assignment: Assignment, **more: Any) -> HttpResponse:
    is_spelling = assignment.ladder_kind.asks_her_words
    refused = refused_words(assignment)
    decent = [word for word in refused if not word.blocked]
    context = {
        **_page_of_ladders(request, assignment, standings(assignment)),
        "missed": missed_words_in(assignment.submissions.all()) if is_spelling else [],
        "acceptable": [word for word in decent if word.acceptable][:WORDS_A_LIST],
        "missteps": [word for word in decent if not word.acceptable][:WORDS_A_LIST],
        "blocked": [word for word in refused if word.blocked][:WORDS_A_LIST],
    }
    return render(request, "reports/answers.html", context | more)


@teacher_page
@require_safe
def answers(request: HttpRequest, teacher: Teacher, pk: int) -> HttpResponse:
    assignment = assignment_or_404(teacher, pk)
    jobs = assignment.jobs.filter(kind="accept")
    job = jobs.filter(pk=number_in(request, "accepted") or 0).first() or jobs.unfinished().first()
    is_done = job is not None and job.status == Job.Status.DONE
    accepted = acceptance_by(job) if job and is_done else None
    return _answers_page(request, assignment, accepted=accepted, job=None if is_done else job)


@teacher_page
def accept_word(request: HttpRequest, teacher: Teacher, pk: int) -> HttpResponse:
    """Answers with the Answers tab, and on it what changed."""
    assignment = assignment_or_404(teacher, pk)
    if request.method != "POST":
        return redirect("assignment-answers", pk)
    word, for_class = request.POST.get("word", ""), "for_class" in request.POST
    try:
        accepted = accept_soon(teacher, assignment, word, for_class=for_class)
    except REFUSALS as error:
        messages.error(request, reason_for(error))
        return redirect("assignment-answers", pk)
    if isinstance(accepted, Job):
        return redirect(reverse("assignment-answers", args=[pk], query={"accepted": accepted.pk}))
    return _answers_page(request, assignment, accepted=accepted)


@teacher_page
def submission(request: HttpRequest, teacher: Teacher, pk: int) -> HttpResponse:
    found = submission_or_404(teacher, pk)
    return _answer_page(request, answer_in(found), standings(found.assignment))


@teacher_page
def answer(
    request: HttpRequest, teacher: Teacher, pk: int, pupil_pk: int, position: int
) -> HttpResponse:
    """The same page, for a ladder that the pupil may never have opened."""
    everyone = dealt_standings(assignment_or_404(teacher, pk))
    return _answer_page(request, answer_or_404(everyone, pupil_pk, position), everyone)


def _answer_page(
    request: HttpRequest, answer: LadderWork, everyone: list[Standing]
) -> HttpResponse:
    work = answer.submission
    around = _neighbours(answer, everyone)
    initial = {"override": work.override, "comment": work.comment} if work else {}
    form = MarkForm(posted(request), initial=initial)
    form.fields["override"].widget.attrs["max"] = answer.full_marks
    if form.is_valid():
        try:
            if form.has_changed():
                marking.give_mark(answer, **form.cleaned_data)
                messages.success(request, _("Saved for %(name)s.") % {"name": around["name"]})
        except REFUSALS as error:
            form.add_error("override", reason_for(error))
        else:
            return redirect(("then_next" in request.POST and around["next"]) or answer)
    rules = as_written(rules_of(answer.assignment, answer.puzzle.key), answer.puzzle)
    entries = work.entries.all() if work else Entry.objects.none()
    page = Paginator(entries, ENTRIES_A_PAGE).get_page(request.GET.get("page"))
    context = {
        **around,
        "assignment": answer.assignment,
        "tab": "answers",
        "answer": answer,
        "submission": work,
        "rules": rules,
        "rungs": _rungs(answer, rules),
        "page": page,
        "log": log_lines(page, rules),
        "form": form,
    }
    return render(request, "reports/submission.html", context)


def _neighbours(answer: LadderWork, everyone: list[Standing]) -> dict[str, Any]:
    """The pupil's other ladders, and this ladder of the pupils before and after."""
    around: dict[str, Any] = {"name": answer.pupil.full_name, "next": None}
    for at, standing in enumerate(everyone):
        if standing.pupil.pk == answer.pupil.pk:
            around.update(name=standing.name, ladders=standing.answers)
            for side, other in (("previous", at - 1), ("next", at + 1)):
                if 0 <= other < len(everyone):
                    around[side] = everyone[other].answer_at(answer.position)
    return around


@teacher_page
@require_POST
def reopen(request: HttpRequest, teacher: Teacher, pk: int) -> HttpResponse:
    found = submission_or_404(teacher, pk)
    with refusal_as_message(request):
        if "undo" in request.POST:
            marking.undo_reopen(found)
            messages.success(request, _("The ladder is closed again."))
        else:
            marking.reopen(found)
            messages.success(request, _("The pupil can now go on with this ladder."))
    return redirect(found)


@teacher_page
@require_POST
def paper_answer(
    request: HttpRequest, teacher: Teacher, pk: int, pupil_pk: int, position: int
) -> HttpResponse:
    """Marks one ladder that is typed whole, and answers with its verdicts."""
    assignment = assignment_or_404(teacher, pk)
    answer = answer_or_404(dealt_standings(assignment), pupil_pk, position)
    form = PaperForm(request.POST)
    context: dict[str, Any] = {}
    if not form.is_valid():
        context["problem"] = form.errors["words"][0]
    else:
        try:
            typed = form.cleaned_data
            work = marking.type_in(answer, typed["words"], replace=typed["replace"])
            answer = LadderWork(assignment, answer.pupil, answer.puzzle, work)
        except marking.WouldReplaceOnlineWork:
            context["must_confirm"] = True
        except REFUSALS as error:
            context["problem"] = reason_for(error)
    context.update(answer=answer, rungs=_rungs(answer, rules_of(assignment)))
    return render(request, "reports/paper_verdict.html", context)
