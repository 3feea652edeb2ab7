"""Taking back those of the pupils' own ladders that an edit touches, and no others.

The next deal fills the gaps. Call these functions with the assignment locked.
"""

from collections.abc import Callable, Sequence

from classroom.assignments.clues import has_spoilt_clue
from classroom.assignments.keys import key_holds, unpictured_in
from classroom.assignments.locks import own_puzzles
from classroom.assignments.other_keys import her_words, last_key
from classroom.assignments.typed_ladders import avoided_words
from classroom.display.tiles import names_for
from classroom.models import Assignment, Puzzle
from ladders import Rules


def withdraw(assignment: Assignment, pattern: Puzzle, is_touched: Callable[[Puzzle], bool]) -> bool:
    """Delete such of the pattern's own ladders as nobody has opened, and note whose they were."""
    unopened = own_puzzles(assignment).filter(position=pattern.position, submissions=None)
    touched = list(filter(is_touched, unopened))
    if touched:
        unopened.filter(pk__in=[own.pk for own in touched]).delete()
        pattern.redealt = sorted({*pattern.redealt, *(own.pupil_id for own in touched)})
        pattern.save(update_fields=["redealt"])
    return bool(touched)


def newly_avoided(rules: Rules, pattern: Puzzle, key: Sequence[str]) -> list[str]:
    """The key's words to avoid, but for those that she typed or listed all the same."""
    is_hers = pattern.typed or pattern.recipe.spelling
    spared = pattern.recipe.spared if is_hers and key == last_key(pattern) else []
    return [word for word in avoided_words(rules, key) if word not in spared]


def stands_as_typed(rules: Rules, pattern: Puzzle) -> bool:
    """Whether she typed its key, and no word of it has been blocked or avoided since."""
    key = last_key(pattern)
    is_stopped = any(map(rules.is_blocked, key)) or newly_avoided(rules, pattern, key)
    return pattern.typed and not is_stopped


def is_spoilt(rules: Rules, pattern: Puzzle, puzzle: Puzzle) -> bool:
    """Whether the rules have come to refuse the puzzle's key, or a clue that she cannot rewrite.

    So too if it has lost a picture, through a change of word list.
    """
    unpictured = unpictured_in(pattern.assignment.ladder_kind, rules, puzzle.key)
    if set(unpictured).difference(pattern.key if pattern.typed else ()):
        return True
    is_hers = puzzle.key == pattern.key and stands_as_typed(rules, pattern)
    return not (is_hers or key_holds(rules, puzzle.key)) or has_spoilt_clue(rules, pattern, puzzle)


def holds_words(key: Sequence[str], pattern: Puzzle, words: set[str]) -> bool:
    """Whether the key holds these words of the pattern, with a clue where they have one there."""
    clued = words.intersection(pattern.key[1:]) if pattern.clues else set()
    return words.issubset(key) and clued.issubset(key[1:])


def follow_key(assignment: Assignment, rules: Rules, pattern: Puzzle, old: Sequence[str]) -> None:
    """The pattern's key was `old`. Own ladders stay unless they were copies or no longer match."""
    words = her_words(rules, pattern)
    if pattern.key != old:
        is_unusual = pattern.typed and not key_holds(rules, pattern.key)
        withdraw(
            assignment,
            pattern,
            lambda own: (
                own.key == old
                or is_unusual
                or own.par != pattern.par
                or not holds_words(own.key, pattern, words)
            ),
        )
    follow_status(assignment, pattern)


def follow_writing(assignment: Assignment, pattern: Puzzle) -> None:
    """Own ladders show a word with the capital and the boxes that it has in their pattern."""
    own = own_puzzles(assignment).filter(position=pattern.position, submissions=None)
    own.update(splits=pattern.splits)
    puzzles, rules = list(own.only("key")), assignment.display_rules
    for puzzle in puzzles:
        puzzle.names = names_for(rules, pattern, puzzle.key)
    Puzzle.objects.bulk_update(puzzles, ["names"])


def follow_status(assignment: Assignment, pattern: Puzzle) -> None:
    """Own ladders reach pupils when their pattern would."""
    if pattern.status != Puzzle.Status.SOLVING:
        own = own_puzzles(assignment).filter(position=pattern.position, submissions=None)
        own.update(status=pattern.status)
