"""Which words are fit to show a child: those we may offer, and those we may repeat."""

from collections.abc import Sequence
from difflib import SequenceMatcher

from ladders.errors import Message, gettext_noop
from ladders.grades import is_rude
from ladders.rules import Rules

BLOCKED_WORD = Message(gettext_noop("We don’t use that word here. Try another."))
UNKNOWN_WORD = Message(gettext_noop("That is not in our word list. Check the spelling."))
NEAR_MISS = 0.7  # how alike two words are, from 0 to 1, if one is an honest try at the other


def may_offer(rules: Rules, *words: str) -> bool:
    """Whether a child may be shown these words unasked: none is blocked, sensitive or avoided."""
    return not any(
        rules.is_blocked(word) or rules.is_sensitive(word) or rules.avoids(rules.identity(word))
        for word in words
    )


def is_unrepeatable(word: str, faults: Sequence[str], asked: str = "") -> bool:
    """Whether a typed word with these faults must not be shown again, even to its writer.

    That is a blocked word, or a non-word that holds a rude word of any language. A near miss of
    the word that was `asked` for may hold what that word does: “embarass”, “dificult”.
    """
    is_near = SequenceMatcher(None, word.lower(), asked.lower()).ratio() >= NEAR_MISS
    is_made_up = "not_a_word" in faults or "misspelt" in faults
    return "blocked" in faults or (is_made_up and is_rude(word, asked if is_near else ""))


def silent_refusal(rules: Rules, word: str) -> Message | None:
    """For a typed word that is unrepeatable, a refusal that does not quote it."""
    if rules.is_blocked(word):
        return BLOCKED_WORD
    is_known = rules.level_of(word) is not None or rules.allows(rules.identity(word))
    return UNKNOWN_WORD if is_unrepeatable(word, [] if is_known else ["not_a_word"]) else None
