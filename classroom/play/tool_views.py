"""The pages of the open tools. Words are posted, so that no address holds them."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from classroom.display.route_picture import route_picture
from classroom.play import tools
from classroom.play.forms import CheckForm, ExploreForm, LongestForm, SolverForm
from classroom.play.pages import challenge_path, pair_query, run_form, searching_page
from classroom.web.forms import form_page, posted
from classroom.web.links import public_url
from ladders.suitability import may_offer


@searching_page
@form_page
def solver(request: HttpRequest) -> HttpResponse:
    form = SolverForm(request, posted(request))
    typed = ("start", "end", "avoid")
    solved = run_form(
        form, lambda rules: tools.solve(rules, *(form.cleaned_data[name] for name in typed))
    )
    context: dict[str, Any] = {"form": form, "solved": solved}
    if solved:
        rules = form.rules()
        shown = [list(map(rules.shown, ladder)) for ladder in solved.ladders]
        path = challenge_path(rules, solved.start, solved.end, form.cleaned_data["avoid"])
        context |= {
            "rules": rules,
            "picture": route_picture(shown) if len(shown) > 1 else None,
            "path": path,
            "link": public_url(request, path),
            "query": pair_query(rules, solved.start, solved.end, form.avoid_as_shown()),
        }
    return render(request, "play/solver.html", context)


@searching_page
@form_page
def check(request: HttpRequest) -> HttpResponse:
    form = CheckForm(request, posted(request))
    checked = run_form(form, lambda rules: tools.check(rules, form.cleaned_data["ladder"]))
    context: dict[str, Any] = {"form": form, "checked": checked}
    if checked:
        context["rules"] = form.rules()
        shown = [judged.word for judged in checked.words]
        context["rungs"] = [
            (judged, before if judged.changed else "")
            for judged, before in zip(checked.words, ["", *shown], strict=False)
        ]
    return render(request, "play/check.html", context)


@searching_page
@form_page
def explore(request: HttpRequest) -> HttpResponse:
    form = ExploreForm(request, posted(request))
    explored = run_form(form, lambda rules: tools.explore(rules, form.cleaned_data["word"]))
    context: dict[str, Any] = {"form": form, "explored": explored}
    if explored:
        rules, start = form.rules(), explored.word
        context |= {
            "rules": rules,
            "playable": may_offer(rules, start),
            "farthest": [(end, challenge_path(rules, start, end)) for end in explored.farthest],
        }
    return render(request, "play/explore.html", context)


@searching_page
@form_page
def longest(request: HttpRequest) -> HttpResponse:
    form = LongestForm(request, posted(request))
    puzzles = run_form(form, lambda rules: tools.longest(rules, form.cleaned_data["length"]))
    found = [(each, challenge_path(form.rules(), each.start, each.end)) for each in puzzles or []]
    rules = form.rules() if found else None
    context = {"form": form, "rules": rules, "found": found, "asked": puzzles is not None}
    return render(request, "play/longest.html", context)
