"""The pages of free play. The games themselves are played through the API."""

from typing import Any

from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from classroom.models.classes import LEXICON_CHOICES
from classroom.play import new_games, restrictions
from classroom.play.forms import ChallengeForm
from classroom.play.game import player_id
from classroom.play.pages import challenge_path, run_form, searching_page
from classroom.play.tips import solving_tips
from classroom.play.words import chosen_lexicon, open_rules, remember_lexicon
from classroom.web.access import open_page, viewer
from classroom.web.forms import form_page, posted
from classroom.web.links import public_url
from ladders import DIFFICULTIES
from ladders.languages import language_of

CARROLLS_LEXICON = "en-GB"


def _difficulties() -> dict[str, str]:
    return {"easy": _("Easy"), "medium": _("Medium"), "hard": _("Hard")}


def _game_page(request: HttpRequest, order: dict[str, Any], **context: Any) -> HttpResponse:
    """The page of a game. `order` is the new game that its script asks the API for."""
    context |= {
        "order": order,
        "keyboard": language_of(order["lexicon"]).alphabet,
        "lexicon_name": dict(LEXICON_CHOICES)[order["lexicon"]],
        "player": player_id(viewer(request)),
    }
    return render(request, "play/game.html", context)


@open_page
@require_safe
def home(request: HttpRequest) -> HttpResponse:
    context = {
        "lexicon": chosen_lexicon(request),
        "lexicons": LEXICON_CHOICES,
        "lengths": new_games.RANDOM_LENGTHS,
        "difficulties": _difficulties(),
        "player": player_id(viewer(request)),
        "closure": restrictions.closure(viewer(request)),
    }
    return render(request, "play/home.html", context)


@open_page
@require_POST
def set_lexicon(request: HttpRequest) -> HttpResponse:
    response = redirect("play")
    remember_lexicon(request, response)
    return response


@open_page
@require_safe
def daily(request: HttpRequest) -> HttpResponse:
    order = {"mode": "daily", "lexicon": chosen_lexicon(request)}
    link = public_url(request, f"{request.path}?lexicon={order['lexicon']}")
    return _game_page(request, order, title=_("Daily ladder"), daily_link=link)


@open_page
@require_safe
def random(request: HttpRequest) -> HttpResponse:
    lengths = {str(length): length for length in new_games.RANDOM_LENGTHS}
    difficulty = request.GET.get("difficulty", "")
    if difficulty not in DIFFICULTIES:
        difficulty = "easy"
    order = {
        "mode": "random",
        "lexicon": chosen_lexicon(request),
        "length": lengths.get(request.GET.get("length", ""), 4),
        "difficulty": difficulty,
    }
    return _game_page(request, order, title=_("Random ladder"), badge=_difficulties()[difficulty])


def _lexicon_for_classics(request: HttpRequest) -> str:
    lexicon = chosen_lexicon(request)
    return lexicon if language_of(lexicon).has_classics else CARROLLS_LEXICON


@searching_page
@require_safe
def classics(request: HttpRequest) -> HttpResponse:
    lexicon = _lexicon_for_classics(request)
    puzzles = new_games.classics(viewer(request), lexicon)
    for puzzle in puzzles:
        if (puzzle.start, puzzle.end) == (request.GET.get("start"), request.GET.get("end")):
            order = {
                "mode": "classic",
                "lexicon": lexicon,
                "start": puzzle.start,
                "end": puzzle.end,
            }
            return _game_page(request, order, title=_("Carroll’s classics"))
    return render(request, "play/classics.html", {"puzzles": puzzles, "lexicon": lexicon})


@searching_page
@form_page
def challenge(request: HttpRequest) -> HttpResponse:
    """The form that makes a link, and what the link opens."""
    data: QueryDict | None = posted(request)
    if data is None and request.GET.keys() & {"start", "end"}:
        data = request.GET.copy()
        data["lexicon"] = chosen_lexicon(request)
        data["keep_accents"] = "on" if data.get("keep_accents") in ("1", "on", "true") else ""
    form, user = ChallengeForm(request, data), viewer(request)
    game = run_form(
        form, lambda _rules: new_games.pair_game(user, "challenge", **form.cleaned_data)
    )
    if game is None:
        return render(request, "play/challenge.html", {"form": form})
    path = challenge_path(form.rules(), game.start, game.end, game.avoid)
    link = public_url(request, path)
    if request.method == "POST":
        context = {"form": form, "rules": form.rules(), "game": game, "link": link, "path": path}
        return render(request, "play/challenge.html", context)
    order = {name: getattr(game, name) for name in ("mode", *form.fields)}
    if not game.avoid:
        # Browsers file a game under its order's values, and hold games that lack this one.
        del order["avoid"]
    return _game_page(request, order, title=_("Challenge"), link=link)


@open_page
@require_safe
def how_to_solve(request: HttpRequest) -> HttpResponse:
    rules = open_rules(None, chosen_lexicon(request), keep_accents=True)
    return render(request, "play/how_to_solve.html", {"tips": solving_tips(rules), "rules": rules})
