"""The words of free play and the tools: which word list and rules apply, and what is refused."""

from collections.abc import Iterable

from django.http import HttpRequest, HttpResponseBase

from classroom.classes import regions
from classroom.errors import Refusal
from classroom.languages import active_language
from classroom.models import Pupil, SchoolClass, Viewer
from classroom.web.access import viewer
from ladders import LEXICONS, Rules, load_lexicon
from ladders.suitability import BLOCKED_WORD, silent_refusal

LEXICON_KEY = "lexicon"
YEAR = 365 * 24 * 3600


def open_rules(
    user: Viewer, lexicon: str, *, common_only: bool = False, keep_accents: bool = False
) -> Rules:
    """The rules of the open pages. A pupil brings the words that their class avoids and allows."""
    school_class = user.school_class if isinstance(user, Pupil) else None
    return Rules(
        load_lexicon(lexicon),
        level="common" if common_only else "all",
        avoid=school_class.avoid if school_class else (),
        allowed=school_class.allowed if school_class else (),
        fold_diacritics=not keep_accents,
    )


def require_repeatable(rules: Rules, *words: str) -> None:
    """Refuse a rude word without quoting it. Call this before the engine, whose refusals do."""
    for word in words:
        if message := silent_refusal(rules, word):
            raise Refusal(message)


def require_offerable(rules: Rules, *words: str) -> None:
    """Refuse rude and sensitive words, where one child hands them to another."""
    require_repeatable(rules, *words)
    if any(map(rules.is_sensitive, words)):
        raise Refusal(BLOCKED_WORD)


def possible_rungs(rules: Rules, start: str, words: Iterable[str]) -> list[str]:
    """Those of the words that a ladder from `start` could hold, so that avoiding them matters."""
    length = len(rules.identity(start))
    return [
        rules.spelling(word)
        for word in words
        if len(rules.identity(word)) == length
        and rules.level_of(word)
        and not rules.is_blocked(word)
    ]


def chosen_lexicon(request: HttpRequest) -> str:
    """The word list to play with: the link's, the remembered one, the class's or the browser's."""
    user = viewer(request)
    remembered = request.session.get(LEXICON_KEY) if user else request.COOKIES.get(LEXICON_KEY)
    for name in (request.GET.get(LEXICON_KEY), remembered):
        if name and name in LEXICONS:
            return str(name)
    if isinstance(user, Pupil):
        return user.school_class.lexicon
    if newest := SchoolClass.objects.visible_to(user).order_by("-pk").first():
        return newest.lexicon
    return regions.lexicon_for(active_language(), regions.region_of(request))


def remember_lexicon(request: HttpRequest, response: HttpResponseBase) -> None:
    """Keep the posted word list. Signed in, it goes with the session, so no pupil inherits it."""
    name = request.POST.get(LEXICON_KEY, "")
    if name not in LEXICONS:
        return
    if viewer(request) is None:
        response.set_cookie(LEXICON_KEY, name, max_age=YEAR, samesite="Lax", httponly=True)
    elif request.session.get(LEXICON_KEY) != name:
        request.session[LEXICON_KEY] = name
