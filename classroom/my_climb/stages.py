"""Where a pupil's class stands in each kind of ladder that it uses."""

from collections.abc import Collection
from dataclasses import dataclass, field
from typing import Any

from classroom.assignments.ladder_requests import LadderRequest
from classroom.assignments.lessons import lesson_of_class, lesson_options, schemes_for
from classroom.assignments.rules import rules_of
from classroom.kinds import CARROLL, CLUE, PHONICS
from classroom.models import Assignment, HelpLevel, Pupil, Puzzle, SchoolClass
from classroom.my_climb.rows import OPTIONS, options_of
from ladders.languages import language_of

RECENT_ASSIGNMENTS = 10
LONGEST = 5  # longer words make few ladders


@dataclass(frozen=True)
class Stage:
    options: dict[str, Any]
    request: LadderRequest  # its length, whether its words are early ones, and its focus
    help_level: str = HelpLevel.NONE
    words: list[str] = field(default_factory=list)  # the class's spelling words


def stages_of(pupil: Pupil, secret_assignments: Collection[int]) -> list[Stage]:
    """One for each kind among her recent assignments, taken from the newest of that kind."""
    recent = list(Assignment.objects.visible_to(pupil)[:RECENT_ASSIGNMENTS])
    puzzles = Puzzle.objects.filter(assignment__in=recent, pupil=None, status=Puzzle.Status.READY)
    stages: dict[str, Stage] = {}
    for puzzle in puzzles.select_related("assignment").order_by("-assignment__created_at", "pk"):
        assignment = puzzle.assignment
        if assignment.kind not in stages:
            request, usual = _request_like(puzzle), assignment.help_level_for(pupil)
            stages[assignment.kind] = Stage(options_of(assignment), request, usual)
        if assignment.ladder_kind.asks_her_words and assignment.pk not in secret_assignments:
            stages[assignment.kind].words.extend(puzzle.recipe.spelling or puzzle.key[1:])
    return list(stages.values())


def _request_like(puzzle: Puzzle) -> LadderRequest:
    rules = rules_of(puzzle.assignment)
    early = sum(rules.level_of(word) == "early" for word in puzzle.key if word)
    length = len(rules.boxes(puzzle.start or puzzle.end))
    return LadderRequest(
        length=min(length, LONGEST),
        early=puzzle.assignment.level == "early" or (early == len(puzzle.key) and length < 4),
        focus=puzzle.recipe.focus,
    )


def usual_stages(school_class: SchoolClass) -> list[Stage]:
    """For a class with no work to go by: its settings tell roughly how old it is."""
    lexicon = school_class.lexicon
    language = language_of(lexicon).code
    if school_class.lesson or school_class.simple_board:
        lesson = lesson_of_class(school_class, schemes_for(school_class.teachers.first()))
        if lesson.language == language:
            options = {k: v for k, v in lesson_options(lesson).items() if k in OPTIONS}
            options |= {"kind": PHONICS.name, "lexicon": lexicon}
            return [Stage(options, LadderRequest(length=lesson.sounds))]
    is_young = school_class.sign_in == SchoolClass.SignIn.PICTURES
    request = LadderRequest(preset="first" if is_young else "confident")
    return [
        Stage({"kind": kind.name, "lexicon": lexicon}, request.resolved(language))
        for kind in (CLUE, CARROLL)
    ]
