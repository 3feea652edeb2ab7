"""Helpers for the views of free play and the tools: the guard, forms and links."""

from collections.abc import Callable, Iterable
from functools import wraps
from typing import TypeVar

from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import render
from django.urls import reverse
from django.utils.http import urlencode

from classroom.errors import REFUSALS, reason_for
from classroom.play import restrictions
from classroom.play.forms import OpenForm
from classroom.play.words import possible_rungs, remember_lexicon
from classroom.web.access import P, View, open_page, viewer
from ladders import GaveUp, Rules

Answer = TypeVar("Answer")
Page = Callable[[HttpRequest], HttpResponse]


def answers_page(view: View[P]) -> View[P]:
    """Guard an open page that shows answers: it is closed to a pupil whenever the solver is."""

    @wraps(view)
    def guarded(request: HttpRequest, /, *args: P.args, **kwargs: P.kwargs) -> HttpResponseBase:
        if reason := restrictions.why_closed(viewer(request)):
            return render(request, "site/closed.html", {"reason": reason}, status=403)
        return view(request, *args, **kwargs)

    return open_page(guarded)


def searching_page(view: Page) -> Callable[[HttpRequest], HttpResponseBase]:
    """Guard a page that searches: it shows answers, and is throttled."""

    @wraps(view)
    def guarded(request: HttpRequest, /) -> HttpResponse:
        if not restrictions.within_limit(request, viewer(request), "search"):
            return render(
                request, "site/closed.html", {"reason": restrictions.TOO_MANY}, status=429
            )
        response = view(request)
        remember_lexicon(request, response)
        return response

    return answers_page(guarded)


def run_form(form: OpenForm, ask: Callable[[Rules], Answer]) -> Answer | None:
    """Call `ask` with a valid form's rules. None if unsent or refused; the form then says why."""
    answer = None
    if form.is_valid():
        try:
            answer = ask(form.rules())
        except GaveUp:
            form.add_error(None, str(restrictions.GAVE_UP))
        except REFUSALS as refusal:
            form.add_error(None, reason_for(refusal))
    form.hide_rude_words()
    return answer


def pair_query(rules: Rules, start: str, end: str, avoid: str = "") -> str:
    """The query that fills in this pair on the worksheet and assignment forms."""
    accents = "0" if rules.fold_diacritics else "1"
    query = {"start": start, "end": end, "lexicon": rules.lexicon.name, "keep_accents": accents}
    return urlencode({**query, "avoid": avoid} if avoid else query)


def challenge_path(rules: Rules, start: str, end: str, avoid: Iterable[str] = ()) -> str:
    """The path of this pair's game. It accepts every real word, whatever the level of `rules`.

    A class's own avoided words stay out of the link.
    """
    query: dict[str, str | int] = {
        "start": start,
        "end": end,
        "lexicon": rules.lexicon.name,
        "keep_accents": int(not rules.fold_diacritics),
        "avoid": " ".join(possible_rungs(rules, start, avoid)),
    }
    chosen = {name: value for name, value in query.items() if value}
    return f"{reverse('play-challenge')}?{urlencode(chosen)}"
