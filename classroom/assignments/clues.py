"""Which clue a word gets: the teacher's own, else the one that is shipped."""

from collections.abc import Iterable, Mapping, Sequence

from classroom.models import Assignment, Clue, Puzzle, Teacher
from ladders.clues import clue_for

MAX_CLUE_LENGTH = 160


def language_of(assignment: Assignment) -> str:
    return assignment.lexicon[:2]


def known_clues(
    assignment: Assignment, words: Iterable[str], teacher_id: int | None = None
) -> dict[str, str]:
    """This teacher's clues come first, then those of the class's other teachers."""
    if assignment.kind != Assignment.Kind.CLUE:
        return {}
    language, words = language_of(assignment), set(words)
    clues = {word: clue_for(word, language) or "" for word in words}
    written = Clue.objects.filter(
        teacher__classes=assignment.school_class_id, language=language, word__in=words
    )
    for clue in sorted(written, key=lambda clue: clue.teacher_id == teacher_id):
        clues[clue.word] = clue.text
    return clues


def clues_of(puzzle: Puzzle) -> dict[str, str]:
    return {word: clue for word, clue in zip(puzzle.key[1:], puzzle.clues, strict=False) if clue}


def set_key(
    assignment: Assignment, puzzle: Puzzle, key: Sequence[str], clues: Mapping[str, str]
) -> None:
    """Give the puzzle this key, with the clues and the status that follow. It is not saved."""
    is_clued = assignment.kind == Assignment.Kind.CLUE
    puzzle.key = list(key)
    puzzle.clues = [clues.get(word, "") for word in key[1:]] if is_clued else []
    if not key:
        puzzle.status = Puzzle.Status.IMPOSSIBLE
    else:
        puzzle.status = Puzzle.Status.READY if all(puzzle.clues) else Puzzle.Status.UNCLUED


def remember(teacher: Teacher, language: str, word: str, text: str) -> Clue:
    return Clue.objects.update_or_create(
        teacher=teacher, language=language, word=word, defaults={"text": text}
    )[0]
