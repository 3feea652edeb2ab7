"""Limits on free play and the tools: closed while a pupil has work to do, and throttled."""

from django.core.cache import cache
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from classroom.answers.work import has_open_test, open_puzzles
from classroom.models import Pupil, Viewer
from classroom.play.game import CHOSEN_PAIR, Game
from classroom.relays.lineups import running_team
from classroom.web import throttle
from ladders import fold

WINDOW_SECONDS = 60
# One address may be a whole school's: 1,000 guests at a word every 5 seconds make 12,000 moves.
A_MINUTE = {"move": 30_000, "search": 3_000}

CLOSED = {
    "test": _("This page is closed until you have handed in your test."),
    "work": _("This page is closed until you have finished your teacher’s ladders."),
}
TOO_MANY = _("Too many requests have come from your network. Try again in a minute.")
GAVE_UP = _("The search took too long and was stopped. Try again, or try other words.")


def closure(user: Viewer) -> str:
    """What closes the tools to this user: a key of `CLOSED`, or "" if they are open."""
    if not isinstance(user, Pupil):
        return ""
    if has_open_test(user):
        return "test"
    if not user.school_class.closes_solver:
        return ""
    return "work" if open_puzzles(user).exists() or running_team(user) else ""


def why_closed(user: Viewer) -> str:
    """Why this user may not see what would give an answer away, or "" if they may."""
    return str(CLOSED.get(closure(user), ""))


def why_game_closed(user: Viewer, game: Game) -> str:
    """A pair of the player's choice is closed with the tools, and a dealt one if it is set too."""
    reason = why_closed(user)
    if reason and isinstance(user, Pupil) and game.mode not in CHOSEN_PAIR:
        ends = {fold(game.start), fold(game.end)}
        pairs = open_puzzles(user).values_list("start", "end")
        return reason if any(set(map(fold, pair)) == ends for pair in pairs) else ""
    return reason


def within_limit(request: HttpRequest, user: Viewer, purpose: str) -> bool:
    """Count a request, and say if it is allowed. Counts are in memory, so no word is a write."""
    if user is None:
        key = throttle.address_key(purpose, request)
    else:
        key = f"{purpose}:{type(user).__name__}:{user.pk}"
    try:
        return cache.incr(key) <= A_MINUTE[purpose]
    except ValueError:  # the first request of a window
        cache.add(key, 1, WINDOW_SECONDS)
        return True
