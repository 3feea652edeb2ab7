"""Other keys for a ladder: one that repairs it, and new ones like it, for a swap or a deal."""

from collections.abc import Collection, Sequence
from dataclasses import replace

from classroom.assignments.clues import words_with_spoilt_clues, words_with_written_clues
from classroom.assignments.keys import key_holds, unpictured_in
from classroom.assignments.ladder_requests import LadderRequest, generate
from classroom.kinds import source_of_keys
from classroom.kinds.base import Focus, Kind, Pairs
from classroom.models import Assignment, Puzzle
from ladders import GaveUp, LadderError, NoPuzzle, Rules
from ladders.generate.variations import keys_containing, repair_key
from ladders.generate.walker import MAX_CHAINS, Walker


def last_key(puzzle: Puzzle) -> list[str]:
    """Its key, or the one that it had before a search found none."""
    return list(puzzle.key or puzzle.result.lost_key)


def spelling_words(rules: Rules, pattern: Puzzle, key: Sequence[str]) -> list[str]:
    """The words of the key that are on the list which the pattern was made from."""
    listed = set(map(rules.identity, pattern.recipe.spelling))
    return [word for word in key if rules.identity(word) in listed]


def her_words(rules: Rules, pattern: Puzzle) -> set[str]:
    """The pattern's words that every pupil is to meet: spelling words, and those with her clue."""
    words = {*spelling_words(rules, pattern, last_key(pattern))}
    words.update(words_with_written_clues(rules, pattern))
    return {word for word in words if not rules.avoids(rules.identity(word))}


def _focus(rules: Rules, puzzle: Puzzle) -> Focus:
    """What it was made to practise, as far as that is still taught: she may go back a lesson."""
    focus = Focus.of(puzzle.recipe)
    return replace(
        focus,
        focus=[name for name in focus.focus if name in rules.graphemes],
        practise=[name for name in focus.practise if name in rules.graphemes],
    )


def _walker(assignment: Assignment, rules: Rules, puzzle: Puzzle) -> Walker:
    return source_of_keys(assignment.ladder_kind, rules).walker(rules, _focus(rules, puzzle))


def unfit_words(assignment: Assignment, rules: Rules, puzzle: Puzzle) -> list[str]:
    """The key's words that keep the rules, but whose clue is spoilt or whose picture is gone."""
    generated = [] if puzzle.typed else last_key(puzzle)
    unpictured = unpictured_in(assignment.ladder_kind, rules, generated)
    return [*words_with_spoilt_clues(rules, puzzle), *unpictured]


def repaired_key(assignment: Assignment, rules: Rules, puzzle: Puzzle) -> list[str] | None:
    """A key of the same length that suits the rules, and differs as little as it can."""
    drop = [*puzzle.recipe.without, *unfit_words(assignment, rules, puzzle)]
    walker = _walker(assignment, rules, puzzle)
    return repair_key(rules, walker, last_key(puzzle), drop=drop, keep=her_words(rules, puzzle))


def keys_like(
    assignment: Assignment,
    rules: Rules,
    pattern: Puzzle,
    count: int,
    exclude: Pairs,
    holding: Collection[str] = (),
) -> list[list[str]]:
    """Up to `count` new keys of the pattern's length and par, each `holding` these words of it."""
    if holding:
        return _keys_holding(assignment, rules, pattern, count, exclude, holding)
    old = last_key(pattern)
    request = LadderRequest(
        length=len(rules.boxes(pattern.start)),
        steps=len(old) - 1 if old else pattern.result.par or LadderRequest.steps,
        **vars(_focus(rules, pattern)),
    )
    is_early = bool(old) and all(rules.level_of(word) == "early" for word in old)
    keys: list[list[str]] = []
    for early in (True, False) if is_early else (False,):
        if lacking := min(count - len(keys), MAX_CHAINS):
            taken = [*exclude, *((key[0], key[-1]) for key in keys)]
            asked = replace(request, early=early, count=lacking)
            keys += _as_many(assignment.ladder_kind, rules, asked, taken)
    return keys


def _keys_holding(
    assignment: Assignment,
    rules: Rules,
    pattern: Puzzle,
    count: int,
    exclude: Pairs,
    words: Collection[str],
) -> list[list[str]]:
    key: list[str] | None = last_key(pattern)
    if not key_holds(rules, last_key(pattern)) or words_with_spoilt_clues(rules, pattern):
        key = repaired_key(assignment, rules, pattern)
    if not key or not set(key).intersection(words):
        return []
    walker, set_words = _walker(assignment, rules, pattern), not assignment.ladder_kind.any_route
    return keys_containing(walker, key, words, count=count, set_words=set_words, exclude=exclude)


def _as_many(kind: Kind, rules: Rules, request: LadderRequest, exclude: Pairs) -> list[list[str]]:
    for _attempt in range(3):
        try:
            return [puzzle.key for puzzle in generate(kind, rules, request, exclude)]
        except NoPuzzle as failure:
            nearest = failure.nearest
            if not nearest or (nearest.length, nearest.steps) != (request.length, request.steps):
                break
            request = request.reshaped(nearest)
        except GaveUp:
            continue  # the next search starts from what this one has cached
        except LadderError:
            break
    return []
