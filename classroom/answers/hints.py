"""Hints and help on an assigned ladder."""

from classroom.answers.climb import Climb, Task
from classroom.assignments.rules import rules_of
from ladders import Rules, StepHelp, key_help
from ladders.hints import choose_hint, choose_step_help


def _ways(task: Task, ladder: list[str]) -> list[tuple[Rules, list[str]]]:
    """The rules to look for a next word by, each with the key to follow, the best first.

    A word that the class has come to avoid is offered only where no other way leads on.
    """
    key = task.puzzle.key
    ways = [(task.rules, key)]
    without = rules_of(task.assignment, [*ladder, task.puzzle.end])
    if not any(without.avoids(without.identity(word)) for word in key):
        return ways
    return [(without, []), *ways]


def next_hint(climb: Climb, wanted: int | None) -> tuple[int, str] | None:
    """The position that a hint writes on, and its word."""
    task, key = climb.task, climb.task.puzzle.key
    if task.assignment.has_set_words:
        position = wanted if wanted in task.asked else next(iter(climb.unanswered), None)
        if position is None or (climb.ladder[position] and not task.assignment.is_test):
            return None
        return position, key[position]
    # In a test the ladder may hold faults; a hint goes on from the last word before them.
    sound = next((i for i, faults in enumerate(climb.faults) if faults), len(climb.ladder))
    ladder = climb.ladder[:sound]
    if task.same(ladder[-1], task.puzzle.end):
        return None
    for rules, followed in _ways(task, ladder):
        found = choose_hint(rules, ladder, task.puzzle.end, followed)
        if found.word:
            return (len(ladder) if found.back_to is None else found.back_to), found.word
    return 0, ladder[0]  # from the start, the key always leads on


def help_with_next_word(climb: Climb) -> StepHelp | None:
    task, key = climb.task, climb.task.puzzle.key
    for rules, followed in _ways(task, climb.ladder):
        if found := choose_step_help(rules, climb.ladder, task.puzzle.end, followed):
            return found
    if task.assignment.is_test and len(climb.ladder) < len(key):
        # Help that vanished would tell the pupil of a slip, so it goes on as it does on paper.
        return key_help(task.rules, key)[len(climb.ladder) - 1]
    return None
