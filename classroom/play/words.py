"""The words of the open pages: whose rules apply, and what may be shown to a child."""

from collections.abc import Iterable

from classroom.errors import Refusal
from classroom.models import Pupil, Viewer
from ladders import Rules, load_lexicon
from ladders.suitability import BLOCKED_WORD, silent_refusal


def open_rules(
    user: Viewer, lexicon: str, *, common_only: bool = False, keep_accents: bool = False
) -> Rules:
    """A pupil brings the words that their class avoids and allows."""
    school_class = user.school_class if isinstance(user, Pupil) else None
    return Rules(
        load_lexicon(lexicon),
        level="common" if common_only else "all",
        avoid=school_class.avoid if school_class else (),
        allowed=school_class.allowed if school_class else (),
        fold_diacritics=not keep_accents,
    )


def require_repeatable(rules: Rules, *words: str) -> None:
    """Call this first: the engine's own refusals quote the word."""
    for word in words:
        if message := silent_refusal(rules, word):
            raise Refusal(message)


def require_offerable(rules: Rules, *words: str) -> None:
    """For words that one child hands to another."""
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
