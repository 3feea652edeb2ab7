"""From draft to pupils, to another class, to the bin and back."""

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from classroom.assignments.avoided_words import replace_avoided
from classroom.assignments.locks import (
    FROZEN_RULES,
    LESSON_FIELDS,
    lock_assignment,
    teachers_puzzles,
)
from classroom.assignments.options import usual_key_release
from classroom.assignments.own_ladders import deal_soon
from classroom.assignments.rules import rules_of
from classroom.assignments.solve_job import set_waiting, solve_soon
from classroom.assignments.titles import unlike_others
from classroom.errors import Conflict
from classroom.models import Assignment, Puzzle, SchoolClass, Teacher
from classroom.models.solutions import KeyTask

COPIED = (
    "title",
    "note",
    "kind",
    "hints",
    "help_level",
    "missed_words_return",
    *FROZEN_RULES,
    *LESSON_FIELDS,
)


def obstacle(assignment: Assignment) -> str | None:
    """Why pupils cannot be given this draft yet."""
    if assignment.school_class.archived_at:
        return _("This class is archived, so its pupils cannot sign in.")
    puzzles = list(teachers_puzzles(assignment))
    is_searching = assignment.jobs.unfinished().filter(kind="solve").exists()
    if is_searching or any(puzzle.status == Puzzle.Status.SOLVING for puzzle in puzzles):
        return _("The search for ladders has not finished yet.")
    problems: dict[str, str] = {
        Puzzle.Status.IMPOSSIBLE: _("Ladder %(number)s has no key. Swap it or remove it."),
        Puzzle.Status.UNCLUED: _("Ladder %(number)s still lacks a clue."),
    }
    for puzzle in puzzles:
        if puzzle.status in problems:
            return problems[puzzle.status] % {"number": puzzle.position}
    return None if puzzles else _("Add a ladder first.")


def assign(teacher: Teacher, assignment: Assignment) -> Assignment:
    with lock_assignment(assignment) as locked:
        if locked.assigned_at:
            return locked
        if reason := obstacle(locked):
            raise Conflict(reason)
        if not replace_avoided(teacher, locked):
            locked.assigned_at = timezone.now()
            locked.save(update_fields=["assigned_at"])
            deal_soon(locked)
            return locked
    raise Conflict(
        _("A key held a word that the class now avoids. Look at the new key, then assign it.")
    )


@transaction.atomic
def copy(teacher: Teacher, assignment: Assignment, school_class: SchoolClass) -> Assignment:
    """A draft for the whole class, without times or answers.

    A job checks each key against the words that this class avoids, and replaces it if need be.
    """
    duplicate = unchecked_copy(assignment, school_class)
    for puzzle in teachers_puzzles(duplicate):
        set_waiting(puzzle, KeyTask.CHECK)
    solve_soon(duplicate, teacher)
    return duplicate


def unchecked_copy(
    assignment: Assignment, school_class: SchoolClass, copy_of: Assignment | None = None
) -> Assignment:
    """A draft with the same keys. Call it in a transaction."""
    duplicate = Assignment(school_class=school_class, copy_of=copy_of)
    for name in COPIED:
        setattr(duplicate, name, getattr(assignment, name))
    duplicate.allowed = still_allowed(duplicate, assignment.allowed)
    duplicate.key_release = key_release_of_copy(assignment)
    duplicate.title = unlike_others(duplicate, assignment.title)
    duplicate.save()
    for puzzle in teachers_puzzles(assignment):
        puzzle.pk, puzzle.assignment = None, duplicate
        puzzle.unread, puzzle.previous_key, puzzle.redealt = False, [], []
        if puzzle.status == Puzzle.Status.HELD:
            puzzle.status = Puzzle.Status.READY
        puzzle.save()
    return duplicate


def still_allowed(duplicate: Assignment, words: list[str]) -> list[str]:
    """For a copy that allows no word yet. A rude word that one class had is no gift to another."""
    rules = rules_of(duplicate)
    return [w for w in words if not (rules.avoids(rules.identity(w)) or rules.is_blocked(w))]


def key_release_of_copy(assignment: Assignment) -> str:
    """A key that was shown to one class, or waited for its due time, starts hidden."""
    usual = usual_key_release(assignment)
    return usual if usual == Assignment.KeyRelease.AFTER_HAND_IN else Assignment.KeyRelease.HIDDEN


def delete(assignment: Assignment) -> None:
    """Into the bin, answers and all."""
    Assignment.objects.filter(pk=assignment.pk).update(deleted_at=timezone.now())


def restore(assignment: Assignment) -> None:
    """The class may have come to avoid a word while it was in the bin."""
    with lock_assignment(assignment) as locked:
        Assignment.objects.filter(pk=assignment.pk).update(deleted_at=None)
        replace_avoided(None, locked)
    assignment.deleted_at = None
    deal_soon(assignment)
