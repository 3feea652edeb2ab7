"""The ladders that a class found, as far as they are fit to be shown to all of it."""

from dataclasses import dataclass, replace

from classroom.assignments.locks import teachers_puzzles
from classroom.assignments.rules import rules_of
from classroom.display.tiles import as_written
from classroom.models import Assignment
from classroom.reports.standings import standings
from ladders.suitability import may_offer


@dataclass(frozen=True)
class ClassRoutes:
    positions: list[int]
    position: int
    still_answering: int  # pupils who have yet to hand in a test; while there are any, no ladders
    ladders: list[list[str]]
    shown: list[list[str]]  # the same, with their capitals


def class_routes(assignment: Assignment, position: int | None = None) -> ClassRoutes:
    """The right answers to one ladder of the assignment: the first, unless another is asked for."""
    everyone = standings(assignment)
    # A hear-and-spell list is no route, and a pupil's missed words are nobody else's business.
    answers = [a for standing in everyone for a in standing.answers if a.puzzle.start]
    positions = sorted({answer.position for answer in answers})
    if position is None or position not in positions:
        position = min(positions, default=1)
    # Late work is kept, so the due time does not end a test. The last hand-in or mark does.
    in_class = [a for a in answers if a.pupil.is_in(assignment.school_class_id)]
    if assignment.is_test and (waiting := {a.pupil.pk for a in in_class if a.may_change}):
        return ClassRoutes(positions, position, len(waiting), [], [])

    # Accepting a blocked word from one pupil is no reason to put it on the wall.
    pattern = teachers_puzzles(assignment).filter(position=position).first()
    spared = pattern.recipe.spared if pattern and pattern.typed else ()
    rules = replace(rules_of(assignment, spared), allowed=())
    ladders = [
        answer.submission.ladder
        for answer in answers
        if answer.position == position and answer.submission and answer.submission.valid
    ]
    fit = [ladder for ladder in ladders if may_offer(rules, *ladder[1:-1])]
    fit.sort(key=lambda ladder: (len(ladder), ladder))  # the class list's order would name them
    shown = (as_written(rules, pattern) if pattern else rules).shown
    return ClassRoutes(positions, position, 0, fit, [list(map(shown, ladder)) for ladder in fit])
