"""A submission as its pupil may see it. Whatever is not built here never reaches the browser."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import dropwhile

from django.utils.translation import gettext as _

from classroom.answers.climb import climb_of
from classroom.answers.events import first_slip
from classroom.assignments.extensions import is_key_due
from classroom.display import board
from classroom.display.board import Board, BoardResult, BoardRung, BoardVerdict
from classroom.display.tiles import tiles_of
from classroom.kinds.climb import MAX_LADDER_WORDS, Climb, Miss
from classroom.models import Assignment, Entry, Pupil, Submission


class PupilsBoard(Board):
    submission: int
    revision: int
    last_id: str  # what the next event `follows`


def board_of(submission: Submission, pupil: Pupil, latest: Sequence[Entry] = ()) -> PupilsBoard:
    """The board, with a verdict on the `latest` entries: those of one request."""
    return board_with_help(submission, submission.assignment.help_level_for(pupil), latest)


def board_with_help(
    submission: Submission, help_level: str, latest: Sequence[Entry] = ()
) -> PupilsBoard:
    climb = climb_of(submission)
    task = climb.task
    rungs = _written(submission, climb)
    rungs[0]["given"] = True
    climb.complete_rungs(rungs, help_level)
    for rung, clue in zip(rungs[1:], submission.puzzle.clues, strict=False):
        rung["clue"] = clue
    next_rung, goal = climb.next_and_goal(help_level)
    if climb.shows_faults:
        _add_faults(rungs, climb)
    _hide_rude_words(rungs, climb)
    slip = first_slip(climb, latest) or _stored_slip(submission, climb)
    climb.help_with_tiles(rungs, _miss(slip) if slip else None)
    shown: PupilsBoard = {
        "submission": submission.pk,
        "revision": submission.revision,
        "last_id": submission.last_client_id,
        "rungs": rungs,
        "next": next_rung,
        "goal": goal,
        "verdict": _verdict(submission, climb, rungs, latest) if latest else None,
        "result": _result(submission, climb) if climb.finished else None,
        "key": board.written(task.rules, task.key) if may_see_key(submission) else None,
    }
    if climb.lower or (climb.has_two_ends and not climb.finished):
        shown["lower"] = _lower_part(submission, climb.part(upward=True), help_level)
    return shown


def _lower_part(submission: Submission, part: Climb, help_level: str) -> board.LowerPart:
    rungs = _written(submission, part)
    rungs[0]["given"] = True
    if part.shows_faults:
        _add_faults(rungs, part)
    _hide_rude_words(rungs, part)
    return {"rungs": rungs, "next": part.next_and_goal(help_level)[0]}


def _stored_slip(submission: Submission, climb: Climb) -> Entry | None:
    """The word that was refused last, so that it is still there to mend after a reload."""
    if not (submission.pk and climb.refused_in_a_row and climb.has_numbered_rungs):
        return None
    return submission.entries.filter(outcome=Entry.Outcome.REFUSED).last()


def _miss(slip: Entry) -> Miss:
    return Miss(slip.position, slip.word, slip.fault_codes)


def _written(submission: Submission, climb: Climb) -> list[BoardRung]:
    """Until a test is handed in, no accent, capital or marked letter tells right from wrong."""
    rules = climb.task.rules
    if climb.shows_faults:
        return board.written(rules, climb.ladder)
    start, *typed = (submission.typed.get(word, word) for word in climb.ladder)
    small = replace(rules, names=(), small=typed)
    hers: list[BoardRung] = [{"word": word, "tiles": tiles_of(word, "", small)} for word in typed]
    return [*board.written(rules, [start]), *hers]


def may_see_key(submission: Submission) -> bool:
    assignment, release = submission.assignment, Assignment.KeyRelease
    if assignment.key_release == release.NOW:
        return True
    if not submission.closed:
        return False
    if assignment.key_release == release.AFTER_DUE:
        return is_key_due(assignment)
    return assignment.key_release == release.AFTER_HAND_IN


def _add_faults(rungs: list[BoardRung], climb: Climb) -> None:
    for position, faults in enumerate(climb.faults):
        if not faults:
            continue
        before, word = climb.ladder[position - 1], climb.ladder[position]
        rung = rungs[position]
        rung["faulty"] = True
        if "not_a_word" in faults and climb.task.rules.graphemes and not climb.hides(position):
            faults = ["not_the_clue"]  # a word that is built by ear is not looked up
        rung["note"] = board.faults_in_words(climb.task.rules, before, word, faults)


def _hide_rude_words(rungs: list[BoardRung], climb: Climb) -> None:
    for position, (rung, word) in enumerate(zip(rungs, climb.ladder, strict=True)):
        if climb.hides(position):
            rung["word"] = board.HIDDEN_LETTER * len(word)
            rung["tiles"] = [{"text": letter, "changed": False} for letter in rung["word"]]


def _refusal(
    climb: Climb, rungs: list[BoardRung], slip: Entry, latest: Sequence[Entry]
) -> BoardVerdict:
    faults, asked = slip.fault_codes, climb.word_asked_at(slip.position)
    verdict = board.refusal(climb.task.rules, slip.before, slip.word, faults, asked)
    verdict["text"] = climb.miss_in_words(rungs, _miss(slip)) or verdict["text"]
    if climb.task.is_test and "blocked" not in faults:
        verdict["text"] = _("That word is too long.")
    if slip.upward:
        verdict["upward"] = True
    if climb.has_numbered_rungs:
        verdict["position"] = slip.position
    later = dropwhile(lambda entry: entry is not slip, latest)
    if any(e.kind == Entry.Kind.WORD and e.outcome == Entry.Outcome.SET_ASIDE for e in later):
        verdict["text"] += " " + _("Your words after it were set aside.")
    return verdict


def _verdict(
    submission: Submission, climb: Climb, rungs: list[BoardRung], latest: Sequence[Entry]
) -> BoardVerdict | None:
    is_test, entry = climb.task.is_test, latest[-1]
    if climb.finished:
        return None
    if slip := first_slip(climb, latest):
        return _refusal(climb, rungs, slip, latest)
    if entry.outcome == Entry.Outcome.REFUSED:
        return None  # sent again, and its rung has been filled since
    if entry.outcome == Entry.Outcome.SET_ASIDE:
        if entry.kind == Entry.Kind.HINT:
            return {"tone": "info", "text": _("No hint was given, and it cost nothing.")}
        if len(climb.ladder) + len(climb.lower) >= MAX_LADDER_WORDS:
            return {"tone": "info", "text": _("This ladder is full. Go back to an earlier word.")}
        return {"tone": "info", "text": _("That could not be done here. This is your ladder now.")}
    if entry.kind == Entry.Kind.WORD and not is_test:
        return board.praise(climb.task.rules, entry.word)
    if entry.kind == Entry.Kind.HINT:
        text = _("Hint: go on from “%(word)s”.")
    elif entry.kind == Entry.Kind.WORD:
        text = _("“%(word)s” is saved.")
    elif climb.has_numbered_rungs:
        return None
    else:
        text = _("You are back at “%(word)s”.")
    word = submission.typed.get(entry.word, entry.word)
    given = climb.task.end if entry.upward else climb.task.start
    if climb.shows_faults or entry.kind == Entry.Kind.HINT or word == given:
        word = climb.task.rules.shown(word)
    return {"tone": "info", "text": text % {"word": word}}


def _result(submission: Submission, climb: Climb) -> BoardResult:
    praise, figures = climb.summary(
        board.marks_figure(submission.final_marks, submission.full_marks)
    )
    headline = praise or _("Handed in. Good try!")
    comment = submission.comment and _("Your teacher says: %(text)s") % {"text": submission.comment}
    notes = [board.hints_note(submission.hints), comment]
    school_class = getattr(submission.assignment, "school_class", None)  # an unsaved one has none
    if school_class and school_class.simple_board:
        figures, notes = [], [comment]
    elif submission.override is not None:  # else the figure may seem to belie the headline
        given = {"marks": submission.override, "full": submission.full_marks}
        notes.insert(0, _("Your teacher’s mark: %(marks)s of %(full)s.") % given)
    note = " ".join(filter(None, notes))
    return {"solved": submission.valid, "headline": headline, "figures": figures, "note": note}
