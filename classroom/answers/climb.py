"""From stored rows to a ladder in progress, and how each entry of the log moves it."""

from classroom.assignments.rules import rules_of
from classroom.display.tiles import as_written
from classroom.kinds.climb import Climb, FirstTry, Task
from classroom.models import Assignment, Entry, Puzzle, Submission


def _task(assignment: Assignment, puzzle: Puzzle) -> Task:
    par = len(puzzle.key) - 1
    return Task(
        puzzle.start,
        puzzle.end,
        puzzle.key,
        lambda spared: as_written(rules_of(assignment, spared), puzzle),
        seed=puzzle.pk,
        typed=puzzle.typed,
        is_test=assignment.is_test,
        gives_hints=assignment.hints,
        shows_end=assignment.ladder_kind.shows_end(hide_end=assignment.hide_end, par=par),
        reading_steps=assignment.reading_steps,
        keep_accents=assignment.keep_accents,
        strict_marks=assignment.strict_marks,
        marks_per_word=assignment.marks_per_word,
    )


def begin_climb(assignment: Assignment, puzzle: Puzzle) -> Climb:
    return assignment.ladder_kind.climb.begin(_task(assignment, puzzle))


def climb_of(submission: Submission) -> Climb:
    return submission.assignment.ladder_kind.climb(
        _task(submission.assignment, submission.puzzle),
        list(submission.ladder),
        list(submission.faults),
        list(submission.first_tries),
        submission.hints,
        submission.refused_in_a_row,
        submission.closed,
        submission.hint_detour,
        list(submission.lower),
        list(submission.lower_faults),
    )


def apply_entry(climb: Climb, entry: Entry) -> None:
    """Follow one entry. Its verdict is taken as stored, so no word list is read."""
    if entry.outcome == Entry.Outcome.SET_ASIDE:
        return
    if entry.kind == Entry.Kind.HINT:
        climb.note_try(entry.position, FirstTry.HINT)
    elif entry.kind == Entry.Kind.WORD:
        climb.note_try(entry.position, FirstTry.WRONG if entry.faults else FirstTry.RIGHT)
    if entry.outcome == Entry.Outcome.REFUSED:
        climb.refused_in_a_row += 1
        return
    climb.refused_in_a_row = 0
    if entry.kind == Entry.Kind.REOPEN and entry.on_paper:  # a sheet replaces all before it
        climb.hints, climb.first_tries = 0, [""] * len(climb.first_tries)
        climb.hint_detour, climb.lower, climb.lower_faults = 0, [], []
    part = climb.part(upward=entry.upward)
    if entry.kind in (Entry.Kind.HAND_IN, Entry.Kind.REOPEN):
        climb.finished = entry.kind == Entry.Kind.HAND_IN
        climb.join(by_a_step=True)
    elif entry.kind == Entry.Kind.BACK:
        part.go_back(entry.position)
        climb.keep(part)
    else:
        climb.hints += entry.kind == Entry.Kind.HINT
        climb.hint_detour = max(climb.hint_detour, entry.hint_detour)
        part.place(entry.position, entry.word, entry.fault_codes)
        climb.keep(part)
        # Until a test is handed in, parts that joined by themselves would tell that a step is good.
        climb.join(by_a_step=not climb.task.is_test)
        # In a test, and on paper, only the hand-in ends a ladder. In practice, a reopened sheet
        # stays open while it has a fault left to mend.
        climb.finished = climb.valid and not (climb.task.is_test or entry.on_paper)
