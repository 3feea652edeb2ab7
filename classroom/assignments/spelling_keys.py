"""Other keys for a spelling ladder, for a swap, a repair or a deal. Each keeps her words."""

import secrets
from collections.abc import Sequence
from dataclasses import replace

from django.utils.translation import gettext as _

from classroom.assignments.keys import FoundLadder
from classroom.assignments.locks import teachers_puzzles
from classroom.assignments.spelling_sets import ladder_of
from classroom.kinds.spelling import is_word_list
from classroom.models import Assignment, Puzzle
from classroom.models.solutions import KeyTask, SearchResult
from ladders import Rules, another_spelling_ladder

VARIANTS = 4  # of one pattern, which a class shares out


def keys_of(assignment: Assignment) -> list[list[str]]:
    return list(teachers_puzzles(assignment).values_list("key", flat=True))


def without_the_sets_words(assignment: Assignment, rules: Rules, hers: Sequence[str]) -> Rules:
    """For words that she adds: their ladders must not print, or ask again, what the set has."""
    taken = {rules.identity(word) for key in keys_of(assignment) for word in key if word}
    return replace(rules, avoid={*rules.avoid, *taken.difference(map(rules.identity, hers))})


def _her_answers(rules: Rules, puzzle: Puzzle, key: Sequence[str]) -> list[str]:
    listed = set(map(rules.identity, puzzle.recipe.spelling))
    return [word for word in key[1:] if rules.identity(word) in listed]


def _another(
    rules: Rules, puzzle: Puzzle, key: Sequence[str], others: Sequence[Sequence[str]]
) -> list[str] | None:
    """Another ladder, which asks for every word of hers that this one does."""
    seed = secrets.randbelow(2**31)
    found = another_spelling_ladder(rules, key, puzzle.recipe.spelling, seed=seed, others=others)
    hers = _her_answers(rules, puzzle, key)
    return found.key if found and set(found.key[1:]).issuperset(hers) else None


def reviewed_spelling_key(assignment: Assignment, rules: Rules, puzzle: Puzzle) -> FoundLadder:
    """Where no ladder is left for her words, they become a hear-and-spell list."""
    old = puzzle.key or puzzle.result.lost_key
    swaps = puzzle.pending.task == KeyTask.SWAP
    hers = _her_answers(rules, puzzle, old)
    strict = replace(rules, avoid={*rules.avoid, *set(puzzle.recipe.without).difference(hers)})
    spared = puzzle.recipe.spared  # she listed them in spite of her avoid-list
    fit = [word for word in old if word in spared or not strict.avoids(strict.identity(word))]
    if not is_word_list(old) and (swaps or fit != old):
        if key := _another(strict, puzzle, old, keys_of(assignment)):
            return ladder_of(key)
        if fit != old:
            fit = ["", *(word for word in hers if word in fit)]
    if len(fit) < 2:
        result = SearchResult(reason="no_repair", why=[_("All its words are words to avoid.")])
        return FoundLadder(puzzle.start, puzzle.end, [], result)
    return replace(ladder_of(fit), result=SearchResult(no_other=swaps))


def spelling_keys_like(assignment: Assignment, rules: Rules, pattern: Puzzle) -> list[list[str]]:
    """A few other ladders of the pattern's length. A list is the same for every pupil."""
    keys: list[list[str]] = []
    taken = keys_of(assignment)
    for _variant in range(0 if is_word_list(pattern.key) else VARIANTS):
        key = _another(rules, pattern, pattern.key, [*taken, *keys])
        if key and key not in keys and len(key) == len(pattern.key):
            keys.append(key)
    return keys
