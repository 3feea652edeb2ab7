"""The words of the open pages: whose rules apply, and what may be shown to a child."""

from collections.abc import Iterable

from django.utils.translation import gettext_noop

from classroom.models import Pupil, Viewer
from ladders import BadInput, Message, Rules, is_rude, load_lexicon

_BLOCKED = gettext_noop("We don’t use that word here. Try another.")
_UNKNOWN = gettext_noop("That is not in our word list. Check the spelling.")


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


def silent_refusal(rules: Rules, word: str) -> Message | None:
    """For a typed word that must not be repeated, a refusal that does without it.

    Besides blocked words, those are non-words that hold a rude word of any language.
    """
    if rules.is_blocked(word):
        return Message(_BLOCKED)
    unknown = rules.level_of(word) is None and not rules.allows(rules.identity(word))
    return Message(_UNKNOWN) if unknown and is_rude(word) else None


def require_repeatable(rules: Rules, *words: str) -> None:
    """Call this first: the engine's own refusals quote the word."""
    for word in words:
        if message := silent_refusal(rules, word):
            raise BadInput(message, "blocked")


def may_offer(rules: Rules, *words: str) -> bool:
    return not any(
        rules.is_blocked(word) or rules.is_sensitive(word) or rules.avoids(rules.identity(word))
        for word in words
    )


def require_offerable(rules: Rules, *words: str) -> None:
    """For words that one child hands to another."""
    require_repeatable(rules, *words)
    if any(map(rules.is_sensitive, words)):
        raise BadInput(Message(_BLOCKED), "blocked")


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
