"""Which key a waiting ladder gets, by its `pending.task`. Nothing here is stored."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial
from itertools import pairwise
from typing import NamedTuple

from django.utils.translation import gettext as _

from classroom.assignments.clues import words_with_spoilt_clues, words_with_written_clues
from classroom.assignments.keys import (
    FoundLadder,
    beyond_repair,
    describe_key,
    key_holds,
    key_notes,
    repeats,
    search,
)
from classroom.assignments.ladder_requests import FoundLadders
from classroom.assignments.library_ladders import as_found, original_of, others_like, pairs_had
from classroom.assignments.locks import own_puzzles, teachers_puzzles
from classroom.assignments.other_keys import (
    keys_like,
    last_key,
    repaired_key,
    spelling_words,
    unfit_words,
)
from classroom.assignments.stale_ladders import newly_avoided, stands_as_typed
from classroom.assignments.typed_ladders import avoided_words, blocked_in
from classroom.models import Assignment, Puzzle
from classroom.models.solutions import KeyTask, Recipe, SearchResult
from ladders import GaveUp, Rules

SEARCHES = 5  # of one question, before the job gives up too


class ReviewedKey(NamedTuple):
    ladder: FoundLadder
    recipe: Recipe


def persevere(look: Callable[[], FoundLadders]) -> FoundLadders:
    """The engine gives up in time for a page. A job can wait, and go on from what was cached."""
    for _search in range(SEARCHES - 1):
        with suppress(GaveUp):
            found = look()
            if all(ladder.result.reason != "gave_up" for ladder in found.ladders):
                return found
    return look()


def pairs_of(assignment: Assignment, *, own: bool = True) -> list[tuple[str, str]]:
    puzzles = assignment.puzzles.all() if own else teachers_puzzles(assignment)
    return list(puzzles.order_by().values_list("start", "end").distinct())


def steps_of_chains(assignment: Assignment) -> list[tuple[str, str]]:
    """The steps that its chains take, which further ones go round while they can."""
    if not assignment.ladder_kind.by_sound:
        return []
    keys = teachers_puzzles(assignment).values_list("key", flat=True)
    return [pair for key in keys for pair in pairwise(key)]


def _review_typed(rules: Rules, puzzle: Puzzle) -> FoundLadder | None:
    """Her ladder as it is, or no key until she has seen to it. None if it is treated as any other.

    That is one which keeps the rules but for a word that she has since asked to do without.
    """
    key, task = last_key(puzzle), puzzle.pending.task
    is_plain = key_holds(replace(rules, avoid=()), key)
    if puzzle.recipe.without or (is_plain and task == KeyTask.SEARCH and not puzzle.recipe.spared):
        return None
    if stands_as_typed(rules, puzzle):
        found = describe_key(rules, key)
        return replace(found, result=replace(found.result, no_other=task == KeyTask.SWAP))
    if is_plain:
        return None
    sentence = _(
        "Your ladder holds “%(word)s”, a word to avoid. Change it, or use it again as it is."
    )
    blocked = blocked_in(rules, key)
    why = blocked or [
        sentence % {"word": rules.shown(word)} for word in newly_avoided(rules, puzzle, key)
    ]
    result = SearchResult(reason="blocked" if blocked else "avoided", why=why)
    return FoundLadder(puzzle.start, puzzle.end, [], result)


def review_key(assignment: Assignment, rules: Rules, puzzle: Puzzle) -> ReviewedKey:
    task = puzzle.pending.task
    if other := _other_library_ladder(assignment, rules, puzzle):
        return other
    if task == KeyTask.SWAP and (other := _other_words(assignment, rules, puzzle)):
        return other
    if puzzle.typed and (hers := _review_typed(rules, puzzle)):
        return ReviewedKey(hers, puzzle.recipe)
    review = _search_again if assignment.ladder_kind.any_route or not last_key(puzzle) else _repair
    ladder, recipe = same = review(assignment, rules, puzzle)
    if task in (KeyTask.CHECK, KeyTask.REPAIR) and puzzle.key:
        # Pupils' own ladders match the pattern's par, so with another they would all have to go.
        upsets_own = ladder.par != puzzle.par and own_puzzles(assignment).exists()
        if upsets_own or (task == KeyTask.REPAIR and not ladder.key):
            return _other_words(assignment, rules, puzzle) or same
    result = replace(ladder.result, no_other=task == KeyTask.SWAP)
    return ReviewedKey(replace(ladder, result=result), recipe)


def _other_library_ladder(
    assignment: Assignment, rules: Rules, puzzle: Puzzle
) -> ReviewedKey | None:
    """For one of the library's that is swapped, or holds an avoided word: a patch has no theme."""
    original = original_of(assignment.ladder_kind, assignment.lexicon, puzzle)
    if original is None:
        return None
    is_spoilt = avoided_words(rules, puzzle.key) or words_with_spoilt_clues(rules, puzzle)
    is_untouched = puzzle.key == original.key and not words_with_written_clues(rules, puzzle)
    if puzzle.pending.task != KeyTask.SWAP and not (is_spoilt and is_untouched):
        return None
    # Without the memory, a second swap would bring the first ladder back.
    passed = [*puzzle.recipe.passed_over, [puzzle.start, puzzle.end]]
    unwanted = pairs_had(assignment.school_class) | {(start, end) for start, end in passed}
    other = next(others_like(rules, original, unwanted), None)
    if other is None:
        passed, other = passed[-1:], next(others_like(rules, original, pairs_of(assignment)), None)
    recipe = Recipe(keeps_key=True, passed_over=passed)
    return ReviewedKey(as_found(other), recipe) if other else None


def _spelling_to_keep(rules: Rules, puzzle: Puzzle) -> set[str]:
    words = set(spelling_words(rules, puzzle, last_key(puzzle)))
    words.difference_update(puzzle.recipe.without)
    return {word for word in words if not rules.avoids(rules.identity(word))}


def _other_words(assignment: Assignment, rules: Rules, puzzle: Puzzle) -> ReviewedKey | None:
    """Another ladder of the same length and par, with the same spelling words."""
    words = _spelling_to_keep(rules, puzzle)
    # Few ladders hold a given word, and the pupils may have been dealt them all.
    keys = keys_like(assignment, rules, puzzle, 1, pairs_of(assignment, own=not words), words)
    recipe = replace(puzzle.recipe, without=[], keeps_key=True)
    return ReviewedKey(describe_key(rules, keys[0]), recipe) if keys else None


def _old_key_holds(rules: Rules, puzzle: Puzzle) -> bool:
    old, without = last_key(puzzle), set(map(rules.identity, puzzle.recipe.without))
    return key_holds(rules, old) and without.isdisjoint(map(rules.identity, old))


def _repaired(assignment: Assignment, rules: Rules, puzzle: Puzzle) -> ReviewedKey | None:
    key = repaired_key(assignment, rules, puzzle)
    recipe = replace(puzzle.recipe, keeps_key=True)
    return ReviewedKey(describe_key(rules, key), recipe) if key else None


def _repair(assignment: Assignment, rules: Rules, puzzle: Puzzle) -> ReviewedKey:
    """The old key if it will do, else the one that differs least from it."""
    holds = _old_key_holds(rules, puzzle)
    is_sound = holds and not unfit_words(assignment, rules, puzzle)
    if not is_sound and (repaired := _repaired(assignment, rules, puzzle)):
        others = teachers_puzzles(assignment).exclude(pk=puzzle.pk).values_list("key", flat=True)
        if repeats(repaired.ladder.key, others):
            return _other_words(assignment, rules, puzzle) or repaired
        return repaired
    ladder = (
        describe_key(rules, last_key(puzzle)) if holds else beyond_repair(puzzle.start, puzzle.end)
    )
    return ReviewedKey(ladder, puzzle.recipe)


def _search_again(assignment: Assignment, rules: Rules, puzzle: Puzzle) -> ReviewedKey:
    """The old key if it will do, else the best one between the same words."""
    old, holds, recipe = last_key(puzzle), _old_key_holds(rules, puzzle), puzzle.recipe
    if holds and puzzle.pending.task != KeyTask.SEARCH:
        return ReviewedKey(describe_key(rules, old), recipe)
    look = partial(
        search,
        rules,
        puzzle.start,
        puzzle.end,
        prefer_everyday=assignment.prefer_everyday,
        without=recipe.without,
    )
    (found,) = persevere(lambda: FoundLadders([look()])).ladders
    if holds and _effort(rules, old) == _effort(rules, found.key):
        return ReviewedKey(describe_key(rules, old, also=found.result.ladders), recipe)
    lacks_spelling = not _spelling_to_keep(rules, puzzle).issubset(found.key)
    if lacks_spelling and (repaired := _repaired(assignment, rules, puzzle)):
        return repaired
    return ReviewedKey(found, replace(recipe, keeps_key=False))


def _effort(rules: Rules, key: list[str]) -> tuple[int, int]:
    return len(key), len(key_notes(rules, key).unfamiliar)
