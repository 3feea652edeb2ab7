"""Finding a ladder's key, checking a typed one, and what a teacher should know about it."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from itertools import pairwise

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from classroom.languages import fault_name, say
from classroom.models.solutions import SearchResult
from ladders import (
    BadInput,
    LadderError,
    Rules,
    Solution,
    choose_key,
    mark,
    risky_rungs,
    solve,
)
from ladders.generate.variations import shortest_chain
from ladders.moves import keeps_sound_rule
from ladders.rules import familiar_first
from ladders.solving import read_ends

MAX_KEY_WORDS = 40
OTHER_KEYS_KEPT = 50
FAMILIAR = ("early", "everyday")


@dataclass(frozen=True)
class FoundLadder:
    """Two words and their key. Without a key, `result.why` says why there is none."""

    start: str
    end: str
    key: list[str] = field(default_factory=list)
    result: SearchResult = field(default_factory=SearchResult)

    @property
    def par(self) -> int | None:
        return len(self.key) - 1 if self.key else None


@dataclass(frozen=True)
class KeyNotes:
    unfamiliar: list[str]  # rungs above the everyday level
    risky: list[str]  # words whose half-filled form invites a blocked word
    sensitive: list[str]  # words better not offered to a child, or that the class has come to avoid


def key_notes(rules: Rules, key: Sequence[str]) -> KeyNotes:
    return KeyNotes(
        unfamiliar=[word for word in key[1:-1] if rules.level_of(word) not in FAMILIAR],
        risky=risky_rungs(rules, key),
        sensitive=[w for w in key if rules.is_sensitive(w) or rules.avoids(rules.identity(w))],
    )


def _solve(rules: Rules, start: str, end: str, *, prefer_everyday: bool = False) -> Solution:
    """Rare words are accepted from pupils, but serve in a key only where no others do."""
    for attempt in familiar_first(rules):
        solution = solve(attempt, start, end, prefer_everyday=prefer_everyday)
        if solution.ladders:
            break
    return solution


def search(
    rules: Rules, start: str, end: str, *, prefer_everyday: bool = True, without: Iterable[str] = ()
) -> FoundLadder:
    """Find a key. The words in `without` stay out of it, though pupils may still use them."""
    narrowed = replace(rules, avoid={*rules.avoid, *without})
    try:
        found = _solve(narrowed, start, end, prefer_everyday=prefer_everyday)
    except LadderError as error:
        reason = error.code if isinstance(error, BadInput) else "gave_up"
        return FoundLadder(start, end, [], SearchResult(reason=reason, why=[say(error.message)]))
    if not found.ladders:
        why = [say(message) for message in found.explanation]
        result = SearchResult(reason=found.reason, why=why, wider_level=found.wider_level)
        return FoundLadder(found.start, found.end, [], result)
    key = _chain(narrowed, found) if rules.graphemes else choose_key(rules, found)
    if not key:
        why = [_("No chain joins them in which every step changes one sound.")]
        return FoundLadder(found.start, found.end, [], SearchResult(reason="sounds", why=why))
    return describe_key(rules, key, also=found.ladders)


def _chain(rules: Rules, found: Solution) -> list[str]:
    """The solver goes by graphemes, one of which may make two sounds."""
    sound = [ladder for ladder in found.ladders if not _unsound_steps(rules, ladder)]
    familiar = shortest_chain(rules, found.start, found.end)
    return familiar or choose_key(rules, replace(found, ladders=sound))


def _unsound_steps(rules: Rules, key: Sequence[str]) -> list[tuple[str, str]]:
    return [pair for pair in pairwise(key) if not keeps_sound_rule(rules, *pair)]


def describe_key(rules: Rules, key: Sequence[str], also: Iterable[list[str]] = ()) -> FoundLadder:
    """A key that is already known, with the shortest ladders that it competes with."""
    count, steps, others = 0, len(key) - 1, list(also)
    # The key stands even if the solver gives up, or cannot use a word that the class allows.
    with suppress(LadderError):
        shortest = _solve(rules, key[0], key[-1])
        if shortest.steps is not None and shortest.steps < len(key):
            count, steps = shortest.count, shortest.steps
            others += [ladder for ladder in shortest.ladders if ladder not in others]
    others = [k for k in others if not _unsound_steps(rules, k)][:OTHER_KEYS_KEPT]
    return FoundLadder(key[0], key[-1], list(key), SearchResult(count, steps, others))


def checked_ends(rules: Rules, start: str, end: str) -> tuple[str, str]:
    """Both words in the dictionary's spelling, or a ValidationError that names the cause."""
    try:
        read_ends(rules, start, end)
    except BadInput as error:
        raise ValidationError(say(error.message)) from error
    return rules.spelling(start), rules.spelling(end)


def checked_key(
    rules: Rules, words: Sequence[str], start: str | None = None, end: str | None = None
) -> list[str]:
    """A typed key in the dictionary's spelling. Its given ends may be left out."""
    words = list(words)
    if start and (not words or rules.identity(words[0]) != rules.identity(start)):
        words.insert(0, start)
    if end and rules.identity(words[-1]) != rules.identity(end):
        words.append(end)
    if not 2 <= len(words) <= MAX_KEY_WORDS:
        raise ValidationError(
            _("Type a ladder of 2 to %(limit)s words.") % {"limit": MAX_KEY_WORDS}
        )
    verdict = mark(rules, words, par=len(words) - 1)
    problems = [
        _("“%(word)s” does not fit: %(faults)s.")
        % {"word": each.word[:40], "faults": ", ".join(map(fault_name, each.faults))}
        for each in verdict.words
        if each.faults
    ]
    problems = problems or [
        _("“%(before)s” to “%(word)s” changes more than one sound.") % {"before": old, "word": new}
        for old, new in _unsound_steps(rules, words)
    ]
    if problems:
        raise ValidationError(problems)
    checked_ends(rules, words[0], words[-1])
    return [each.word for each in verdict.words]


def key_holds(rules: Rules, key: Sequence[str]) -> bool:
    return len(key) > 1 and mark(rules, key, par=len(key) - 1).valid
