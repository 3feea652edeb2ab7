"""A worksheet that belongs to no class. Its ladders travel in the form, as their keys."""

from collections.abc import Iterable, Iterator, Sequence
from time import thread_time
from typing import Any

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from classroom.assignments import keys
from classroom.assignments.ladder_requests import between
from classroom.assignments.library_ladders import as_found
from classroom.assignments.spelling_sets import ladder_under
from classroom.assignments.typed_ladders import read_ladder
from classroom.display.tiles import as_written
from classroom.kinds import source_of_keys
from classroom.kinds.base import Focus, Kind
from classroom.languages import say
from classroom.printing.sheet_clues import missing_clues
from classroom.printing.sheet_forms import SheetRulesForm
from classroom.printing.sheets import Sheet, Worksheet, page_options, printed_ladder
from ladders import Rules, normalize
from ladders.generate.variations import repair_key
from ladders.generate.walker import Walker
from ladders.library import ladder_between

MAX_LADDERS = 40
SEARCH_SECONDS = 5  # of the processor's time, after which no further search of a sheet begins
_TYPED = "="  # stands before a key that she typed, which the rules may not change
_HERS = "*"  # stands before a spelling word of hers; a list has nothing else
_LONGEST_KEY = keys.MAX_KEY_WORDS * 20


def check_count(ladders: Sequence[object]) -> None:
    if len(ladders) > MAX_LADDERS:
        message = _("A worksheet holds up to %(limit)s ladders.")
        raise ValidationError(message % {"limit": MAX_LADDERS})


def as_text(ladder: keys.FoundLadder) -> str:
    """The ladder as the form holds it."""
    # Only the ladder's own capitals, since any that are read back count as hers.
    written = {word: word.capitalize() for word in ladder.names}
    words = [_HERS * (word in ladder.spelling) + written.get(word, word) for word in ladder.key]
    return " ".join([_TYPED, *words] if ladder.typed else words).strip()


def read_ladders(form: SheetRulesForm, texts: Sequence[str]) -> list[keys.FoundLadder]:
    """The form's ladders, under its rules as they are now."""
    check_count(texts)
    rules, listed = form.rules(), map(_words_of, texts)
    ladders: list[keys.FoundLadder] = []
    for ladder in in_time(
        _under_rules(form, rules, words, [each.key for each in ladders if each.key])
        for words in listed
        if 2 <= len(words) - (_TYPED in words[:1]) <= keys.MAX_KEY_WORDS
    ):
        ladders.append(ladder)
    return ladders


def _words_of(text: str) -> list[str]:
    words = text[:_LONGEST_KEY].split()
    return ["", *words] if text.startswith(_HERS) else words


def in_time(ladders: Iterable[keys.FoundLadder]) -> Iterator[keys.FoundLadder]:
    """Each search has its own budget, but a sheet may ask for forty of them."""
    deadline = thread_time() + SEARCH_SECONDS
    for ladder in ladders:
        if thread_time() > deadline:
            raise ValidationError(
                _("These ladders take too long to find. Change the rules back, or remove some.")
            )
        yield ladder


def _under_rules(
    form: SheetRulesForm, rules: Rules, key: list[str], above: Sequence[list[str]]
) -> keys.FoundLadder:
    """The same key if it still holds, else one that is like it, else one between its ends."""
    kind = form.ladder_kind
    if kind.asks_her_words:
        hers = [word.removeprefix(_HERS) for word in key if word.startswith(_HERS)]
        return ladder_under(rules, [word.removeprefix(_HERS) for word in key], hers)
    if key[0] == _TYPED:
        return keys.typed_key(rules, read_ladder(rules, key[1:], exact=True))
    key = list(map(normalize, key))  # the capitals of a library ladder come back with it
    unpictured = keys.unpictured_in(kind, rules, key)
    if keys.key_holds(rules, key) and not unpictured:
        return _described(kind, rules, key)
    if not kind.any_route:
        walker = source_of_keys(kind, rules).walker(rules, Focus())
        if repaired := _repaired(rules, walker, key, above, unpictured):
            return _described(kind, rules, repaired)
    if kind.objection_to("words", ""):
        return keys.beyond_repair(key[0], key[-1])
    everyday = form.cleaned_data["prefer_everyday"]
    return between(kind, rules, key[0], key[-1], prefer_everyday=everyday)


def _repaired(
    rules: Rules, walker: Walker, key: list[str], above: Sequence[list[str]], unfit: list[str]
) -> list[str] | None:
    """The nearest key that repeats none of those above it, as far as the words allow."""
    nearest = repair_key(rules, walker, key, drop=unfit)
    if not (nearest and keys.repeats(nearest, above)):
        return nearest
    for drop in ({word for each in above for word in each}, {each[0] for each in above}):
        if other := repair_key(rules, walker, key, drop=[*drop, *unfit]):
            return other
    return nearest


def _described(kind: Kind, rules: Rules, key: list[str]) -> keys.FoundLadder:
    """Only a ladder with many routes is compared with the shortest, which takes a search."""
    if kind.any_route:
        return keys.describe_key(rules, key)
    themed = kind.has_library and ladder_between(key[0], key[-1], rules.lexicon.language)
    if themed and themed.key == key:
        return as_found(themed)
    return keys.FoundLadder(key[0], key[-1], key)


def why_missing(rules: Rules, ladders: Sequence[keys.FoundLadder]) -> list[str]:
    """The reason for each ladder that has no key."""
    reasons = []
    for ladder in ladders:
        if not ladder.key:
            words = {"start": rules.shown(ladder.start[:40]), "end": rules.shown(ladder.end[:40])}
            none = _("No ladder from “%(start)s” to “%(end)s”.") % words
            reasons.append(" ".join([none, *ladder.result.why]))
    return reasons


def free_worksheet(
    form: SheetRulesForm,
    ladders: Sequence[keys.FoundLadder],
    clues: Sequence[Sequence[str]],
    options: dict[str, Any],
) -> Worksheet:
    """`clues` are those of each ladder, and `options` those of a PageForm."""
    rules, kind_options = form.rules(), form.kind_options()
    if missing := why_missing(rules, ladders):
        raise ValidationError(missing)
    printed = tuple(
        printed_ladder(
            form.ladder_kind,
            as_written(rules, ladder),
            ladder.key,
            typed=ladder.typed,
            clues=its_clues,
            hide_end=kind_options["hide_end"],
            reading_steps=kind_options.get("reading_steps", False),
            shortest_steps=ladder.result.shortest_steps,
            shortest_count=ladder.result.count,
        )
        for ladder, its_clues in zip(ladders, clues, strict=True)
    )
    sheet = Sheet(printed, options["help_level"])
    return Worksheet((sheet,), language=rules.lexicon.language, **page_options(options))


def require_clues(worksheet: Worksheet) -> None:
    if missing := missing_clues(worksheet):
        raise ValidationError(say(missing))
