"""Which key a waiting ladder gets, by its `solution["task"]`. Nothing here is stored."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import Any

from django.utils.translation import gettext as _

from classroom.assignments.clues import words_with_spoilt_clues
from classroom.assignments.keys import FoundLadder, described, key_holds, key_notes, search
from classroom.assignments.ladder_requests import FoundLadders
from classroom.assignments.locks import own_puzzles, teachers_puzzles
from classroom.assignments.other_keys import keys_like, last_key, repaired_key, spelling_words
from classroom.models import Assignment, Puzzle
from ladders import GaveUp, Rules

SEARCH = "search"  # the best key between the same words; a chain or clue ladder is checked
CHECK = "check"  # the same key if it still holds, else a new one
REPAIR = "repair"  # as CHECK, but other words rather than no key
SWAP = "swap"  # other words, of the same length and par
SEARCHES = 5  # of one question, before the job gives up too


def persevere(look: Callable[[], FoundLadders]) -> FoundLadders:
    """The engine gives up in time for a page. A job can wait, and go on from what was cached."""
    for _search in range(SEARCHES - 1):
        with suppress(GaveUp):
            found = look()
            if all(ladder.solution.get("reason") != "gave_up" for ladder in found.ladders):
                return found
    return look()


def pairs_of(assignment: Assignment, *, own: bool = True) -> list[tuple[str, str]]:
    puzzles = assignment.puzzles.all() if own else teachers_puzzles(assignment)
    return list(puzzles.order_by().values_list("start", "end").distinct())


def settled(assignment: Assignment, rules: Rules, puzzle: Puzzle) -> FoundLadder:
    task = puzzle.solution.get("task", SEARCH)
    if task == SWAP and (other := _other_words(assignment, rules, puzzle)):
        return other
    ladder = _same_words(assignment, rules, puzzle, task)
    if task in (CHECK, REPAIR) and puzzle.key:
        # Pupils' own ladders match the pattern's par, so with another they would all have to go.
        upsets_own = ladder.par != puzzle.par and own_puzzles(assignment).exists()
        if upsets_own or (task == REPAIR and not ladder.key):
            ladder = _other_words(assignment, rules, puzzle) or ladder
    return _marked(ladder, no_other=task == SWAP)


def _marked(ladder: FoundLadder, **marks: Any) -> FoundLadder:
    return replace(ladder, solution=ladder.solution | marks)


def _spelling_to_keep(rules: Rules, puzzle: Puzzle) -> set[str]:
    words = set(spelling_words(rules, puzzle, last_key(puzzle)))
    words.difference_update(puzzle.solution.get("without", ()))
    return {word for word in words if not rules.avoids(rules.identity(word))}


def _other_words(assignment: Assignment, rules: Rules, puzzle: Puzzle) -> FoundLadder | None:
    """Another ladder of the same length and par, with the same spelling words."""
    words = _spelling_to_keep(rules, puzzle)
    # Few ladders hold a given word, and the pupils may have been dealt them all.
    keys = keys_like(assignment, rules, puzzle, 1, pairs_of(assignment, own=not words), words)
    return _marked(described(rules, keys[0]), without=[], set=True) if keys else None


def _same_words(assignment: Assignment, rules: Rules, puzzle: Puzzle, task: str) -> FoundLadder:
    """The old key if it will do, else the nearest to it."""
    old, without = last_key(puzzle), puzzle.solution.get("without", ())
    holds = key_holds(rules, old) and set(map(rules.identity, without)).isdisjoint(
        map(rules.identity, old)
    )
    if assignment.has_set_words and old:
        is_sound = holds and not words_with_spoilt_clues(rules, puzzle)
        if not is_sound and (key := repaired_key(assignment, rules, puzzle)):
            return _marked(described(rules, key), set=True)
        return described(rules, old) if holds else _beyond_repair(puzzle)
    if holds and task != SEARCH:
        return described(rules, old)
    look = partial(
        search,
        rules,
        puzzle.start,
        puzzle.end,
        prefer_everyday=assignment.prefer_everyday,
        without=without,
    )
    (found,) = persevere(lambda: FoundLadders([look()])).ladders
    if holds and _effort(rules, old) == _effort(rules, found.key):
        return described(rules, old, also=found.solution["ladders"])
    lacks_spelling = not _spelling_to_keep(rules, puzzle).issubset(found.key)
    if lacks_spelling and (key := repaired_key(assignment, rules, puzzle)):
        return _marked(described(rules, key), set=True)
    return _marked(found, set=False)


def _effort(rules: Rules, key: list[str]) -> tuple[int, int]:
    return len(key), len(key_notes(rules, key).unfamiliar)


def _beyond_repair(puzzle: Puzzle) -> FoundLadder:
    why = _("The words that are left make no ladder of this length.")
    return FoundLadder(puzzle.start, puzzle.end, [], {"reason": "no_repair", "why": [why]})
