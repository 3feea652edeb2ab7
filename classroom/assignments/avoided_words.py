"""What becomes of ladders that hold a word which their class has come to avoid."""

from collections.abc import Collection
from contextlib import suppress
from dataclasses import replace
from functools import partial

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from classroom.assignments.clues import clues_of, has_spoilt_clue, words_with_spoilt_clues
from classroom.assignments.locks import lock_assignment, locked_positions, teachers_puzzles
from classroom.assignments.missed_words import withdraw_returning_words
from classroom.assignments.rules import rules_of
from classroom.assignments.solve_job import set_waiting, solve_soon
from classroom.assignments.stale_ladders import newly_avoided, withdraw
from classroom.display.tiles import as_written
from classroom.errors import Conflict
from classroom.models import Assignment, Puzzle, SchoolClass, Teacher
from classroom.models.batches import short_transaction
from classroom.models.solutions import KeyTask
from ladders import Rules
from ladders.generate.clues import avoided_in


def _holds_avoided(rules: Rules, pattern: Puzzle, puzzle: Puzzle) -> bool:
    return bool(newly_avoided(rules, pattern, puzzle.key)) or has_spoilt_clue(
        rules, pattern, puzzle
    )


def replace_avoided(teacher: Teacher | None, assignment: Assignment) -> list[int]:
    """Have a job replace the unopened ladders that hold an avoided word, and give their positions.

    They are out of the pupils' reach at once. Call it with the assignment locked.
    """
    rules, locked, positions = rules_of(assignment), locked_positions(assignment), []
    withdraw_returning_words(assignment, holding_avoided=rules)
    for pattern in teachers_puzzles(assignment):
        holds_avoided = partial(_holds_avoided, rules, pattern)
        withdrawn = withdraw(assignment, pattern, holds_avoided)
        is_spoilt = pattern.position not in locked and holds_avoided(pattern)
        if is_spoilt and pattern.status != Puzzle.Status.SOLVING:
            set_waiting(pattern, KeyTask.REPAIR)
        if withdrawn or is_spoilt:
            positions.append(pattern.position)
    if positions:
        solve_soon(assignment, teacher)
    return positions


def review_class(teacher: Teacher, school_class: SchoolClass, before: Collection[str]) -> list[str]:
    """Act on the words that the class avoids and did not `before`. Gives what to tell her."""
    added = set(school_class.avoid).difference(before)
    sentences = []
    for assignment in school_class.assignments.filter(deleted_at=None) if added else ():
        with suppress(Conflict):  # it has just been erased
            sentences += _review(teacher, assignment, added)
    return sentences


def _review(teacher: Teacher, assignment: Assignment, added: set[str]) -> list[str]:
    """Only the changes are made under a lock: a class may have hundreds of assignments."""
    with short_transaction(), lock_assignment(assignment) as fresh:
        pass  # whoever was storing ladders under the old list has finished
    rules, replaced = rules_of(fresh), []
    puzzles = list(fresh.puzzles.all())
    pattern_at = {puzzle.position: puzzle for puzzle in puzzles if puzzle.pupil_id is None}
    if any(_holds_avoided(rules, pattern_at.get(p.position, p), p) for p in puzzles):
        with short_transaction(), lock_assignment(assignment) as fresh:
            replaced = replace_avoided(teacher, fresh)
    return _report(fresh, replace(rules, avoid=added & {*rules.avoid}), replaced)


def _report(assignment: Assignment, rules: Rules, replaced: list[int]) -> list[str]:
    opened = assignment.puzzles.filter(submissions__isnull=False).distinct()
    pattern_at = {pattern.position: pattern for pattern in teachers_puzzles(assignment)}
    kept = {p.position for p in opened if _holds_avoided(rules, pattern_at.get(p.position, p), p)}
    changed, stay, partly = set(replaced) - kept, kept - set(replaced), kept & set(replaced)
    sentences = []
    if changed:
        sentence = ngettext(
            "“%(title)s”: ladder %(numbers)s held an avoided word, and is being changed.",
            "“%(title)s”: ladders %(numbers)s held an avoided word, and are being changed.",
            len(changed),
        )
        sentences.append(sentence % _names(assignment, changed))
    if stay:
        sentence = ngettext(
            "“%(title)s”: ladder %(numbers)s holds an avoided word, but stays, since pupils have "
            "started on it.",
            "“%(title)s”: ladders %(numbers)s hold an avoided word, but stay, since pupils have "
            "started on them.",
            len(stay),
        )
        sentences.append(sentence % _names(assignment, stay))
    if partly:
        sentence = ngettext(
            "“%(title)s”: ladder %(numbers)s holds an avoided word for some pupils. Those who have "
            "started keep theirs, and the others get a new one.",
            "“%(title)s”: ladders %(numbers)s hold an avoided word for some pupils. Those who have "
            "started keep theirs, and the others get new ones.",
            len(partly),
        )
        sentences.append(sentence % _names(assignment, partly))
    return sentences + clue_warnings(assignment, rules)


def _names(assignment: Assignment, positions: Collection[int]) -> dict[str, str]:
    return {"title": assignment.title, "numbers": ", ".join(map(str, sorted(positions)))}


def clue_warnings(assignment: Assignment, rules: Rules) -> list[str]:
    """A sentence for each clue of her own that holds an avoided word. Only she can rewrite it."""
    sentence = _("“%(title)s”: your clue for “%(word)s” holds “%(avoided)s”, a word to avoid.")
    return [
        sentence
        % {
            "title": assignment.title,
            "word": as_written(rules, pattern).shown(word),
            "avoided": rules.shown(avoided[0]),
        }
        for pattern in teachers_puzzles(assignment)
        for word, clue in clues_of(pattern).items()
        if (avoided := avoided_in(rules, clue))
        and word not in words_with_spoilt_clues(rules, pattern)
    ]
