"""What the front of the room shows of a ladder: each rung before and after it is revealed."""

from collections.abc import Sequence
from typing import NotRequired, TypedDict

from django.utils import translation

from classroom.display import board
from classroom.display.board import BoardRung
from classroom.kinds.climb import Climb
from classroom.teaching.ladder_sets import Ladder, LadderSet


class TaughtRung(BoardRung):
    shown: str  # the word with its capital
    asked: NotRequired[BoardRung]  # the rung while it waits; a word that is given has none


class TaughtLadder(TypedDict):
    ladder: str  # sealed
    rungs: list[TaughtRung]


class TaughtSet(TypedDict):
    title: str
    kind: str
    lexicon: str
    ladders: list[TaughtLadder]


def taught_set(ladder_set: LadderSet) -> TaughtSet:
    with translation.override(ladder_set.language):
        ladders: list[TaughtLadder] = [
            {"ladder": ladder_set.seal(each), "rungs": taught_rungs(ladder_set, each, each.key)}
            for each in ladder_set.ladders
        ]
    return {
        "title": ladder_set.title,
        "kind": ladder_set.assignment.kind,
        "lexicon": ladder_set.assignment.lexicon,
        "ladders": ladders,
    }


def taught_rungs(ladder_set: LadderSet, ladder: Ladder, route: Sequence[str]) -> list[TaughtRung]:
    """The rungs of one way up the ladder, found by climbing it as a pupil would."""
    climb, help_level = ladder_set.climb(ladder), ladder_set.assignment.help_level
    rules = climb.task.rules
    rungs: list[TaughtRung] = [
        {"word": word, "shown": rules.shown(word), "tiles": rung["tiles"]}
        for word, rung in zip(route, board.written(rules, route), strict=True)
    ]
    rungs[0]["given"], rungs[-1]["given"] = True, climb.task.shows_end
    for position, word in enumerate(route[1:], 1):
        if climb.position_for_word(position, may_overwrite=False) is None:
            continue
        asked = rungs[position]["asked"] = _waiting(climb, position, help_level)
        if clue := "".join(ladder.clues[position - 1 : position]):
            asked["clue"] = clue
        climb.place(position, word, [])
    return rungs


def _waiting(climb: Climb, position: int, help_level: str) -> BoardRung:
    rules = climb.task.rules
    rungs = board.written(rules, climb.ladder)
    climb.complete_rungs(rungs, help_level)
    if climb.has_numbered_rungs:
        return rungs[position]
    # A typed key may pass its end word on the way, and the board has no empty rung there.
    return climb.next_and_goal(help_level)[0] or board.waiting(len(rules.boxes(climb.ladder[-1])))
