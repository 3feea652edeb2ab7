"""A submission as its pupil may see it. Whatever is not built here never reaches the browser."""

from collections.abc import Sequence
from itertools import dropwhile

from django.utils import timezone
from django.utils.translation import gettext as _

from classroom.answers.climb import Climb, Task
from classroom.answers.events import MAX_LADDER_WORDS, first_slip
from classroom.answers.hints import help_with_next_word
from classroom.display import board
from classroom.display.board import Board, BoardResult, BoardRung, BoardVerdict
from classroom.display.tiles import tiles_of
from classroom.models import Assignment, Entry, HelpLevel, Pupil, Submission
from ladders import key_help, offered_tiles


class PupilsBoard(Board):
    submission: int
    revision: int
    last_id: str  # what the next event `follows`


def board_of(submission: Submission, pupil: Pupil, latest: Sequence[Entry] = ()) -> PupilsBoard:
    """The board, with a verdict on the `latest` entries: those of one request."""
    climb = Climb.of(submission)
    task = climb.task
    help_level = task.assignment.help_level_for(pupil)
    rungs = _written(submission, climb)
    rungs[0]["given"] = True
    climbing = not (task.assignment.has_set_words or climb.at_end)
    if task.assignment.has_set_words:
        _add_set_rungs(rungs, climb, help_level)
    elif climb.at_end and climb.finished:
        rungs[-1]["given"] = True
    if climb.shows_faults:
        _add_faults(rungs, climb)
    _hide_rude_words(rungs, climb)
    return {
        "submission": submission.pk,
        "revision": submission.revision,
        "last_id": submission.last_client_id,
        "rungs": rungs,
        "next": _next_rung(climb, help_level) if climbing and not climb.finished else None,
        "goal": board.written(task.rules, [task.puzzle.end])[0] if climbing else None,
        "verdict": _verdict(submission, climb, latest) if latest else None,
        "result": _result(submission) if climb.finished else None,
        "key": board.written(task.rules, task.puzzle.key) if may_see_key(submission) else None,
    }


def _written(submission: Submission, climb: Climb) -> list[BoardRung]:
    """Until a test is handed in, neither added accents nor marked letters tell right from wrong."""
    rules = climb.task.rules
    if climb.shows_faults:
        return board.written(rules, climb.ladder)
    typed = (submission.typed.get(word, word) for word in climb.ladder)
    return [{"word": word, "tiles": tiles_of(word, "", rules)} for word in typed]


def may_see_key(submission: Submission) -> bool:
    assignment, release = submission.assignment, Assignment.KeyRelease
    if assignment.key_release == release.NOW:
        return True
    if not submission.closed:
        return False
    if assignment.key_release == release.AFTER_DUE:
        return assignment.due_at is not None and assignment.due_at < timezone.now()
    return assignment.key_release == release.AFTER_HAND_IN


def _next_rung(climb: Climb, help_level: str) -> BoardRung:
    rules = climb.task.rules
    size = len(rules.boxes(climb.ladder[-1 if rules.moves else 0]))
    help_ = None if help_level == HelpLevel.NONE else help_with_next_word(climb)
    return board.waiting(size, help_, fill=help_level == HelpLevel.FILL)


def _add_set_rungs(rungs: list[BoardRung], climb: Climb, help_level: str) -> None:
    task, rules, key = climb.task, climb.task.rules, climb.task.puzzle.key
    helps = key_help(rules, key) if help_level != HelpLevel.NONE else None
    dictated = task.assignment.kind == Assignment.Kind.PHONICS and not climb.finished
    for position in task.asked:
        if not climb.ladder[position]:
            size, help_ = len(rules.boxes(key[position])), helps and helps[position - 1]
            rungs[position] = board.waiting(size, help_ or None, fill=help_level == HelpLevel.FILL)
        if dictated:
            offered = offered_tiles(rules, key[position - 1], key[position], seed=task.puzzle.pk)
            rungs[position]["offered"] = offered
    if dictated and climb.unanswered:
        rungs[climb.unanswered[0]]["speak"] = key[climb.unanswered[0]]
    if task.shows_end:
        tiles = tiles_of(key[-1], climb.ladder[-2] if climb.finished else "", rules)
        rungs[-1] = {"word": key[-1], "tiles": tiles, "given": True}
    for rung, clue in zip(rungs[1:], task.puzzle.clues, strict=False):
        rung["clue"] = clue


def _add_faults(rungs: list[BoardRung], climb: Climb) -> None:
    for position, faults in enumerate(climb.faults):
        if not faults:
            continue
        before, word = climb.ladder[position - 1], climb.ladder[position]
        rung = rungs[position]
        rung["faulty"] = True
        rung["note"] = board.faults_in_words(climb.task.rules, before, word, faults)


def _hide_rude_words(rungs: list[BoardRung], climb: Climb) -> None:
    for position, (rung, word) in enumerate(zip(rungs, climb.ladder, strict=True)):
        if climb.hides(position):
            rung["word"] = board.HIDDEN_LETTER * len(word)
            rung["tiles"] = [{"text": letter, "changed": False} for letter in rung["word"]]


def _refusal(climb: Climb, slip: Entry, latest: Sequence[Entry]) -> BoardVerdict:
    assignment, faults = climb.task.assignment, slip.fault_codes
    verdict = board.refusal(climb.task.rules, slip.before, slip.word, faults)
    if assignment.is_test and "blocked" not in faults:
        verdict["text"] = _("That word is too long.")
    if assignment.has_set_words:
        verdict["position"] = slip.position
    later = dropwhile(lambda entry: entry is not slip, latest)
    if any(e.kind == Entry.Kind.WORD and e.outcome == Entry.Outcome.SET_ASIDE for e in later):
        verdict["text"] += " " + _("Your words after it were set aside.")
    return verdict


def _verdict(submission: Submission, climb: Climb, latest: Sequence[Entry]) -> BoardVerdict | None:
    is_test, entry = climb.task.assignment.is_test, latest[-1]
    if climb.finished:
        return None
    if slip := first_slip(climb, latest):
        return _refusal(climb, slip, latest)
    if entry.outcome == Entry.Outcome.REFUSED:
        return None  # sent again, and its rung has been filled since
    if entry.outcome == Entry.Outcome.SET_ASIDE:
        if entry.kind == Entry.Kind.HINT:
            return {"tone": "info", "text": _("No hint was given, and it cost nothing.")}
        if len(climb.ladder) >= MAX_LADDER_WORDS:
            return {"tone": "info", "text": _("This ladder is full. Go back to an earlier word.")}
        return {"tone": "info", "text": _("That could not be done here. This is your ladder now.")}
    if entry.kind == Entry.Kind.WORD and not is_test:
        return board.praise(entry.word)
    if entry.kind == Entry.Kind.HINT:
        text = _("Hint: go on from “%(word)s”.")
    elif entry.kind == Entry.Kind.WORD:
        text = _("“%(word)s” is saved.")
    elif climb.task.assignment.has_set_words:
        return None
    else:
        text = _("You are back at “%(word)s”.")
    return {"tone": "info", "text": text % {"word": submission.typed.get(entry.word, entry.word)}}


def _result(submission: Submission) -> BoardResult:
    task = Task.of(submission)
    figures = [board.marks_figure(submission.final_marks, submission.full_marks)]
    headline = _("Handed in. Good try!")
    if task.assignment.has_set_words:
        at_once, asked = submission.right_at_first_try, len(task.asked)
        figures.append({"label": _("Right at the first try"), "value": f"{at_once} / {asked}"})
        if at_once == asked:
            headline = _("Every word is right. Well done!")
        elif submission.valid:
            headline = _("You made it!")
    elif submission.valid:
        headline = board.headline(submission.steps, task.par)
        figures = board.step_figures(submission.steps, task.par) + figures
    comment = submission.comment and _("Your teacher says: %(text)s") % {"text": submission.comment}
    notes = [board.hints_note(submission.hints), comment]
    if submission.override is not None:  # else the figure may seem to belie the headline
        given = {"marks": submission.override, "full": submission.full_marks}
        notes.insert(0, _("Your teacher’s mark: %(marks)s of %(full)s.") % given)
    note = " ".join(filter(None, notes))
    return {"solved": submission.valid, "headline": headline, "figures": figures, "note": note}
