"""Which clue a word gets: the teacher's own, else the one that is shipped."""

from collections.abc import Iterable, Mapping, Sequence

from classroom.assignments.rules import rules_of
from classroom.assignments.spelling_keys import keys_of
from classroom.assignments.spelling_sets import built_in_clues
from classroom.display.tiles import names_for
from classroom.models import Assignment, Clue, Puzzle, Teacher
from ladders import Rules, normalize
from ladders.generate.clues import avoided_in, clue_for
from ladders.languages import language_of
from ladders.library import is_library_clue

MAX_CLUE_LENGTH = 160


def known_clues(
    assignment: Assignment, words: Iterable[str], teacher_id: int | None = None
) -> dict[str, str]:
    """This teacher's clues come first, then those of the class's other teachers.

    A clue that holds an avoided word is passed over, as is a built-in one that holds another
    word of a spelling set.
    """
    if not assignment.ladder_kind.has_clues:
        return {}
    language, words = language_of(assignment.lexicon).code, set(words)
    written = Clue.objects.filter(
        teacher__classes=assignment.school_class_id,
        language=language,
        word__in=map(normalize, words),
    )
    hers_last = sorted(written, key=lambda clue: clue.teacher_id == teacher_id)
    rules = rules_of(assignment)
    hers = {clue.word: clue.text for clue in hers_last if not avoided_in(rules, clue.text)}
    asked = []
    if assignment.ladder_kind.asks_her_words:
        asked = [*words, *(word for key in keys_of(assignment) for word in key[1:])]
    clues = built_in_clues(rules, words, asked)
    return clues | {word: hers[normalize(word)] for word in words if normalize(word) in hers}


def clues_of(puzzle: Puzzle) -> dict[str, str]:
    return {word: clue for word, clue in zip(puzzle.key[1:], puzzle.clues, strict=False) if clue}


def is_shipped(word: str, clue: str, language: str) -> bool:
    return clue == clue_for(word, language) or is_library_clue(word, clue, language)


def words_with_written_clues(rules: Rules, puzzle: Puzzle) -> list[str]:
    """The words whose clue is a teacher's."""
    language = rules.lexicon.language
    return [word for word, clue in clues_of(puzzle).items() if not is_shipped(word, clue, language)]


def words_with_spoilt_clues(rules: Rules, puzzle: Puzzle) -> list[str]:
    """The words whose clue is a built-in one that holds an avoided word."""
    return [
        word
        for word, clue in clues_of(puzzle).items()
        if avoided_in(rules, clue) and is_shipped(word, clue, rules.lexicon.language)
    ]


def lasting_clues(rules: Rules, puzzle: Puzzle) -> dict[str, str]:
    """The puzzle's clues that may go on into its next key, and into pupils' own ladders."""
    spoilt = words_with_spoilt_clues(rules, puzzle)
    return {word: clue for word, clue in clues_of(puzzle).items() if word not in spoilt}


def has_spoilt_clue(rules: Rules, pattern: Puzzle, puzzle: Puzzle) -> bool:
    """Whether a clue holds an avoided word, and is not one of hers that stands on the pattern.

    Only those can she be asked to rewrite.
    """
    hers = lasting_clues(rules, pattern)
    return any(
        avoided_in(rules, clue) and clue != hers.get(word)
        for word, clue in clues_of(puzzle).items()
    )


def set_key(
    assignment: Assignment, puzzle: Puzzle, key: Sequence[str], clues: Mapping[str, str]
) -> None:
    """Give the puzzle this key, with the clues and the status that follow. It is not saved."""
    kind = assignment.ladder_kind
    puzzle.key = list(key)
    if key:  # else they wait for the key to come back
        puzzle.names = names_for(assignment.display_rules, puzzle, key)
        puzzle.splits = {word: boxes for word, boxes in puzzle.splits.items() if word in key}
    pictured = kind.pictures(assignment.display_rules.lexicon)
    asked = key[1:] if kind.has_clues else ()
    puzzle.clues = ["" if word in pictured else clues.get(word, "") for word in asked]
    if not key:
        puzzle.status = Puzzle.Status.IMPOSSIBLE
    elif not all(puzzle.clues) and not kind.speaks_unclued:
        puzzle.status = Puzzle.Status.UNCLUED
    else:
        puzzle.status = Puzzle.Status.HELD if puzzle.unread else Puzzle.Status.READY


def remember(teacher: Teacher, language: str, word: str, text: str) -> Clue:
    return Clue.objects.update_or_create(
        teacher=teacher, language=language, word=normalize(word), defaults={"text": text}
    )[0]
