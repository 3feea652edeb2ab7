"""No teacher says the words of My climb, so a device without a voice gets nothing by ear."""

from collections.abc import Collection

from classroom.assignments.ladder_requests import LadderRequest
from classroom.kinds import KINDS, PICTURES
from classroom.models import ClimbLadder
from classroom.my_climb.rows import submission_of
from classroom.my_climb.stages import Stage
from ladders import load_lexicon
from ladders.languages import language_of


def can_be_asked(ladder: ClimbLadder, no_voice: Collection[str]) -> bool:
    """Whether a device that cannot speak these languages can ask for each of its words."""
    work = submission_of(ladder)
    kind, lexicon = work.assignment.ladder_kind, work.assignment.lexicon
    if language_of(lexicon).code not in no_voice:
        return True
    if not kind.speaks_unclued:
        return not kind.by_sound
    pictures = kind.pictures(load_lexicon(lexicon))
    clues = dict(zip(work.puzzle.key[1:], work.puzzle.clues, strict=False))
    return all(word in pictures or clues.get(word) for word in work.puzzle.key[1:])


def as_askable(stage: Stage, no_voice: Collection[str]) -> Stage:
    """Picture ladders stand in for chains, since they too need no reading."""
    language = language_of(stage.options["lexicon"])
    if language.code not in no_voice or not KINDS[stage.options["kind"]].by_sound:
        return stage
    options = {k: v for k, v in stage.options.items() if k in ("lexicon", "avoid")}
    request = LadderRequest(length=language.beginners_letters)
    return Stage(options | {"kind": PICTURES.name}, request, stage.help_level)
