"""Steps that the rules do not allow, and that a ladder from a teacher's book may still take."""

from dataclasses import replace

from ladders.marking import check_word
from ladders.moves import sound_alike
from ladders.rules import Rules

STEP_FAULTS = ("wrong_length", "no_change", "rearranged", "many_changes")


def special_step(rules: Rules, before: str, after: str) -> str | None:
    """What is unusual about the step, or None if the rules allow it.

    That is "same_word", "same_sounds", "longer", "shorter", "rearranged" or "many_changes".
    """
    faults = [fault for fault in check_word(rules, [before], after).faults if fault in STEP_FAULTS]
    if not faults:
        return None
    if rules.identity(before) == rules.identity(after):
        return "same_word"
    if "no_change" in faults or sound_alike(replace(rules, splits={}), before, after):
        return "same_sounds"
    if growth := len(rules.boxes(after)) - len(rules.boxes(before)):
        return "longer" if growth > 0 else "shorter"
    return "rearranged" if "rearranged" in faults else "many_changes"
