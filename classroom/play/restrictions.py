"""Limits on free play and the tools: closed during a pupil's test, and throttled."""

from django.core.cache import cache
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from classroom.answers.work import has_open_test
from classroom.models import Pupil, Viewer
from classroom.web import throttle

WINDOW_SECONDS = 60
# One address may be a whole school's: 1,000 guests at a word every 5 seconds make 12,000 moves.
A_MINUTE = {"move": 30_000, "search": 3_000}

CLOSED = _("This page is closed until you have handed in your test.")
TOO_MANY = _("Too many requests have come from your network. Try again in a minute.")
GAVE_UP = _("The search took too long and was stopped. Try again, or try other words.")


def sits_a_test(user: Viewer) -> bool:
    return isinstance(user, Pupil) and has_open_test(user)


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
