"""Finding a ladder's key, checking a typed one, and what a teacher should know about it."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from itertools import pairwise

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from classroom.assignments.typed_ladders import (
    FAMILIAR,
    TypedLadder,
    avoided_words,
    blocked_in,
    read_ladder,
    unusual_in,
)
from classroom.kinds.base import Kind
from classroom.languages import say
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
from ladders.imports.pasted_ladders import box_readings
from ladders.library import is_library_key
from ladders.nonsense import is_nonsense, with_nonsense
from ladders.phonics.boxes import spell
from ladders.rules import familiar_first
from ladders.solving import read_ends
from ladders.special_steps import special_step

MAX_KEY_WORDS = 40
OTHER_KEYS_KEPT = 50


@dataclass(frozen=True)
class FoundLadder:
    """Two words and their key. Without a key, `result.why` says why there is none."""

    start: str
    end: str
    key: list[str] = field(default_factory=list)
    result: SearchResult = field(default_factory=SearchResult)
    names: list[str] = field(default_factory=list)
    splits: dict[str, list[str]] = field(default_factory=dict)
    typed: bool = False
    spelling: list[str] = field(default_factory=list)  # its answers that are her spelling words
    clues: dict[str, str] = field(default_factory=dict)  # by word, if it comes with its own

    @property
    def par(self) -> int | None:
        return len(self.key) - 1 if self.key else None


@dataclass(frozen=True)
class KeyNotes:
    unfamiliar: list[str]  # rungs above the everyday level
    risky: list[str]  # words whose half-filled form invites a blocked word
    sensitive: list[str]  # words better not offered to a child, or that the class has come to avoid
    unusual: list[str]  # sentences, on what the rules would not accept from a pupil
    nonsense: list[str]
    unpictured: list[str] = field(default_factory=list)  # in a picture ladder


def key_notes(rules: Rules, key: Sequence[str], *, typed: bool = False) -> KeyNotes:
    nonsense = [word for word in key if is_nonsense(rules, word)]
    rungs = [
        word for word in dict.fromkeys(key[1:-1]) if not (rules.is_name(word) or word in nonsense)
    ]
    avoided = [] if typed else avoided_words(rules, key)  # `unusual` names those that she typed
    # The library's hard words are there to be learnt, and help never fills in a risky rung.
    is_ours = is_library_key(key, rules.lexicon.language)
    return KeyNotes(
        unfamiliar=[] if is_ours else [w for w in rungs if rules.level_of(w) not in FAMILIAR],
        risky=[] if is_ours else risky_rungs(rules, key),
        sensitive=[w for w in dict.fromkeys(key) if rules.is_sensitive(w) or w in avoided],
        unusual=unusual_in(rules, key) if typed else [],
        nonsense=nonsense,
    )


def unpictured_in(kind: Kind, rules: Rules, words: Sequence[str]) -> list[str]:
    """Those of a picture ladder's words that have none: typed ones, or another word list's."""
    distinct = dict.fromkeys(words if kind.has_pictures else ())
    return [word for word in distinct if word not in kind.pictures(rules.lexicon)]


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
    familiar = shortest_chain(narrowed, found.start, found.end) if rules.graphemes else None
    return describe_key(rules, familiar or choose_key(rules, found), also=found.ladders)


def describe_key(rules: Rules, key: Sequence[str], also: Iterable[list[str]] = ()) -> FoundLadder:
    """A key that is already known, with the shortest ladders that it competes with."""
    count, steps, others = 0, len(key) - 1, list(also)
    # The key stands even if the solver gives up, or cannot use a word that the class allows.
    with suppress(LadderError):
        shortest = _solve(rules, key[0], key[-1])
        if shortest.steps is not None and shortest.steps < len(key):
            count, steps = shortest.count, shortest.steps
            others += [ladder for ladder in shortest.ladders if ladder not in others]
    others = others[:OTHER_KEYS_KEPT]
    return FoundLadder(key[0], key[-1], list(key), SearchResult(count, steps, others))


def beyond_repair(start: str, end: str) -> FoundLadder:
    why = _("The words that are left make no ladder of this length.")
    return FoundLadder(start, end, [], SearchResult(reason="no_repair", why=[why]))


def checked_ends(rules: Rules, start: str, end: str) -> tuple[str, str]:
    """Both words in the dictionary's spelling, or a ValidationError that names the cause."""
    try:
        read_ends(rules, start, end)
    except BadInput as error:
        raise ValidationError(say(error.message)) from error
    return rules.spelling(start), rules.spelling(end)


def checked_key(rules: Rules, written: Sequence[str], *, exact: bool = False) -> TypedLadder:
    """A ladder of hers, or a ValidationError for its size, a blocked word or what is no word."""
    if not 2 <= len(written) <= MAX_KEY_WORDS:
        message = _("Type a ladder of 2 to %(limit)s words.") % {"limit": MAX_KEY_WORDS}
        if written:
            message += " " + _("The one that begins with “%(word)s” has %(count)s.") % {
                "word": written[0][:40],
                "count": len(written),
            }
        raise ValidationError(message)
    ladder = read_ladder(rules, written, exact=exact)
    if blocked := blocked_in(rules, ladder.key):
        raise ValidationError(blocked)
    return ladder


def typed_key(rules: Rules, ladder: TypedLadder, also: Iterable[list[str]] = ()) -> FoundLadder:
    """Her ladder as it stands. It has no key only if one of its words has come to be blocked."""
    key = ladder.key
    if why := blocked_in(rules, key):
        return FoundLadder(key[0], key[-1], [], SearchResult(reason="blocked", why=why))
    found = describe_key(rules, key, [k for k in also if (k[0], k[-1]) == (key[0], key[-1])])
    return replace(found, names=ladder.names, splits=ladder.splits, typed=True)


def with_ends(
    rules: Rules, written: Sequence[str], start: str, end: str, *, always: bool = False
) -> list[str]:
    """Put in the ends that she left out. Unless `always`, only those that one step leads to."""
    if not written:
        return [start, end]

    def lacks(given: str, typed: str, *, is_start: bool) -> bool:
        word = spell(box_readings(typed)[0])
        if rules.identity(word) == rules.identity(given):
            return False
        return always or not special_step(rules, *((given, word) if is_start else (word, given)))

    before = [start] if lacks(start, written[0], is_start=True) else []
    return [*before, *written, *([end] if lacks(end, written[-1], is_start=False) else [])]


def repeats(key: Sequence[str], others: Iterable[Sequence[str]]) -> bool:
    """Whether most of its steps are in one of the others, as when little of two keys is left."""
    steps = set(pairwise(key))
    return any(2 * len(steps.intersection(pairwise(other))) > len(steps) for other in others)


def key_holds(rules: Rules, key: Sequence[str]) -> bool:
    return len(key) > 1 and mark(with_nonsense(rules, key), key, par=len(key) - 1).valid
