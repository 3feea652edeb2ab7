"""Hints and help on an assigned ladder."""

from contextlib import suppress

from classroom.answers.climb import Climb
from ladders import GaveUp, StepHelp, hint, key_help, step_help
from ladders.rules import familiar_first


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
    if len(ladder) < len(key) and all(map(task.same, ladder, key)):
        return len(ladder), key[len(ladder)]
    for rules in familiar_first(task.rules):
        with suppress(GaveUp):
            found = hint(rules, ladder, task.puzzle.end)
            if found.word:
                return (len(ladder) if found.back_to is None else found.back_to), found.word
    return 0, ladder[0]  # from the start, the key always leads on


def help_with_next_word(climb: Climb) -> StepHelp | None:
    task, key = climb.task, climb.task.puzzle.key
    for rules in familiar_first(task.rules):
        with suppress(GaveUp):
            if found := step_help(rules, climb.ladder, task.puzzle.end, key):
                return found
    if task.assignment.is_test and len(climb.ladder) < len(key):
        # Help that vanished would tell the pupil of a slip, so it goes on as it does on paper.
        return key_help(task.rules, key)[len(climb.ladder) - 1]
    return None
