"""Marking a word that the class calls out."""

from collections.abc import Sequence
from dataclasses import replace
from typing import TypedDict

from django.utils.translation import gettext as _

from classroom.answers.events import Event, judge
from classroom.display import board
from classroom.display.board import BoardVerdict
from classroom.display.tiles import Tile, tiles_of
from classroom.errors import Conflict
from classroom.kinds.climb import Climb
from classroom.languages import say
from classroom.models import Entry
from classroom.teaching.ladder_sets import LadderSet
from classroom.teaching.reveals import TaughtRung, taught_rungs
from ladders.hints import choose_hint
from ladders.suitability import BLOCKED_WORD, may_offer


class MarkedCall(TypedDict):
    verdict: BoardVerdict
    tiles: list[Tile]  # of a word that was not taken, if it may be shown
    rungs: list[TaughtRung] | None  # if it was taken: the whole ladder, as it now goes


def mark_call(ladder_set: LadderSet, revealed: Sequence[str], word: str) -> MarkedCall:
    """Mark `word` as the next after those `revealed` below the start of the set's one ladder."""
    (ladder,) = ladder_set.ladders
    climb = _climbed(ladder_set.climb(ladder), revealed)
    rules, entry = climb.task.rules, _judged(climb, word)
    if not _may_project(climb, entry.word):
        return {"verdict": {"tone": "error", "text": say(BLOCKED_WORD)}, "tiles": [], "rungs": None}
    if entry.faults:
        asked = climb.word_asked_at(entry.position)
        verdict = board.refusal(rules, entry.before, entry.word, entry.fault_codes, asked)
        tiles = tiles_of(verdict["word"], "", rules) if verdict["word"] else []
        return {"verdict": verdict, "tiles": tiles, "rungs": None}
    climb.place(entry.position, entry.word, [])
    if route := _way_on(climb):
        rungs = taught_rungs(ladder_set, ladder, route)
        return {"verdict": board.praise(rules, entry.word), "tiles": [], "rungs": rungs}
    text = _("“%(word)s” fits, but it is a dead end. Try another word.")
    return {
        "verdict": {"tone": "info", "text": text % {"word": rules.shown(entry.word)}},
        "tiles": tiles_of(entry.word, entry.before, rules),
        "rungs": None,
    }


def _judged(climb: Climb, word: str) -> Entry:
    entry = judge(climb, Event("", Entry.Kind.WORD, word))
    if entry.outcome == Entry.Outcome.SET_ASIDE:
        raise Conflict(_("There is no rung for that word."))
    return entry


def _may_project(climb: Climb, word: str) -> bool:
    """One child may write a sensitive word, but only her key puts one before the whole class."""
    task = climb.task
    return task.index_in(task.key, word) is not None or may_offer(task.rules, word)


def _climbed(climb: Climb, revealed: Sequence[str]) -> Climb:
    for word in revealed:
        entry = _judged(climb, word)
        if entry.faults:  # the rules have changed since, or the words are not this ladder's
            raise Conflict(_("This ladder cannot go on. Open it again."))
        climb.place(entry.position, entry.word, [])
    return climb


def _way_on(climb: Climb) -> list[str] | None:
    """The whole route: the key for as long as the class keeps to it, else the way hints lead."""
    task = climb.task
    written = [word for word in climb.ladder[1:] if word]
    follows_key = len(written) <= task.par and all(map(task.same, written, task.key[1:]))
    if climb.has_numbered_rungs or follows_key:
        return task.key
    while not climb.at_end:
        position, word = climb.position_for_word(None, may_overwrite=False), _next_word(climb)
        if not (position and word):
            return None
        climb.place(position, word, [])
    return climb.ladder


def _next_word(climb: Climb) -> str | None:
    """A hint leads back where that is shorter, but the class's word stays while any way goes on."""
    hint = climb.next_hint(None)
    if hint and hint.position == len(climb.ladder) and _may_project(climb, hint.word):
        return hint.word
    task, (*above, last) = climb.task, climb.ladder
    used = [word for word in above if not task.same(word, task.end)]
    onward = replace(task.rules, avoid={*task.rules.avoid, *used})
    return choose_hint(onward, [last], task.end, strict=True).word
