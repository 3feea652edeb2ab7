"""Making an assignment and changing its options. Pages and API pass the same plain values.

`Options` maps the names of the model's fields to values; "groups" and "pupils" hold rows.
A refusal is a ValidationError keyed by field.
"""

from collections.abc import Mapping
from functools import partial
from typing import Any

from django.core.exceptions import ValidationError
from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from classroom.assignments.avoided_words import clue_warnings
from classroom.assignments.ladder_requests import LadderRequest, check_request, moves_for
from classroom.assignments.lessons import remember_lesson
from classroom.assignments.locks import (
    FROZEN_RULES,
    KEY_RULES,
    lock_assignment,
    locked_positions,
    own_puzzles,
    teachers_puzzles,
)
from classroom.assignments.missed_words import withdraw_returning_words
from classroom.assignments.own_ladders import deal_soon
from classroom.assignments.rules import rules_of, usual_moves_of
from classroom.assignments.solve_job import set_waiting, solve_soon
from classroom.assignments.stale_ladders import is_spoilt, withdraw
from classroom.assignments.times import moment_of, wall_clock
from classroom.assignments.titles import default_title, follow_day, stop_naming
from classroom.errors import Conflict
from classroom.models import Assignment, Pupil, SchoolClass, Teacher
from classroom.models.solutions import KeyTask
from ladders import MOVES
from ladders.languages import ENGLISH, language_of
from ladders.phonics.registry import phonics_of
from ladders.phonics.schemes import built_in_schemes, find_lesson

Options = Mapping[str, Any]
AUDIENCE = ("groups", "pupils")


def draft_assignment(school_class: SchoolClass, options: Options) -> Assignment:
    """An unsaved draft with these options, checked. What is left out follows the class."""
    assignment = Assignment(school_class=school_class, lexicon=school_class.lexicon)
    _apply(assignment, options)
    if "keep_accents" not in options:
        assignment.keep_accents = language_of(assignment.lexicon).has_accents
    if "moves" not in options:
        assignment.moves = usual_moves_of(assignment)
    if "hints" not in options:
        assignment.hints = not assignment.is_test
    return assignment


def create_assignment(
    teacher: Teacher,
    school_class: SchoolClass,
    options: Options,
    request: LadderRequest | None = None,
) -> Assignment:
    """A draft, with a job on its way to find the ladders."""
    assignment = draft_assignment(school_class, options)
    if request:
        if "moves" not in options:
            assignment.moves += moves_for(assignment.ladder_kind, rules_of(assignment), request)
        request = check_request(assignment.ladder_kind, rules_of(assignment), request)
    assignment.title = assignment.title or default_title(assignment, request)
    with transaction.atomic():
        assignment.save()
        set_audience(assignment, options)
        remember_lesson(assignment)
        if request:
            solve_soon(assignment, teacher, request)
    return assignment


def change_options(teacher: Teacher, assignment: Assignment, options: Options) -> Assignment:
    with lock_assignment(assignment) as locked:
        if options.get("kind", locked.kind) != locked.kind:
            raise ValidationError({"kind": _("An assignment keeps its kind. Make a new one.")})
        title, lesson, before = locked.title, locked.lesson, _frozen_rules(locked)
        locked.key_release_before = usual_key_release(locked)
        day = locked.day
        _apply(locked, options)
        locked.title = locked.title or title
        follow_day(locked, day)
        changed = {name for name, value in _frozen_rules(locked).items() if value != before[name]}
        if changed and locked_positions(locked):
            raise Conflict(
                _(
                    "Pupils have started, so the words, the mode and the marks stay as they are. "
                    "To change them, copy the assignment."
                )
            )
        locked.save()
        set_audience(locked, options)
        if locked.lesson != lesson:
            remember_lesson(locked)
        if "own_ladders" in changed and locked.own_ladders:
            for puzzle in teachers_puzzles(locked):
                stop_naming(locked, puzzle)
        if "own_ladders" in changed:
            teachers_puzzles(locked).update(redealt=[])
            own_puzzles(locked).delete()
        if not locked.missed_words_return:
            withdraw_returning_words(locked)
        if changed & set(KEY_RULES):
            _review_keys(teacher, locked, may_improve=changed != {"avoid"})
        else:
            deal_soon(locked)
    return locked


def usual_key_release(assignment: Assignment) -> str:
    """When pupils may see the key, leaving aside that it may be shown just now."""
    if assignment.key_release != Assignment.KeyRelease.NOW:
        return assignment.key_release
    if assignment.key_release_before == Assignment.KeyRelease.AFTER_DUE and not assignment.due_at:
        return Assignment.KeyRelease.HIDDEN
    return assignment.key_release_before


def warnings_of(assignment: Assignment) -> list[str]:
    """What is allowed, but probably not meant."""
    return [*due_warnings(assignment), *clue_warnings(assignment, rules_of(assignment))]


def due_warnings(assignment: Assignment) -> list[str]:
    if assignment.due_at and assignment.due_at < timezone.now():
        return [_("The due time has passed, so work that is done from now on counts as late.")]
    return []


def _frozen_rules(assignment: Assignment) -> dict[str, object]:
    values = {name: getattr(assignment, name) for name in FROZEN_RULES}
    return {name: set(v) if isinstance(v, list) else v for name, v in values.items()}


def _review_keys(teacher: Teacher, assignment: Assignment, *, may_improve: bool) -> None:
    """Each pupil's own ladder stays if it still holds, and so does each key.

    With `may_improve`, one that was searched for between two words gives way to a better.
    """
    rules = rules_of(assignment)
    for puzzle in teachers_puzzles(assignment):
        withdraw(assignment, puzzle, partial(is_spoilt, rules, puzzle))
        task = KeyTask.SEARCH if may_improve and not puzzle.recipe.keeps_key else KeyTask.CHECK
        set_waiting(puzzle, KeyTask.SWAP if puzzle.pending.task == KeyTask.SWAP else task)
    solve_soon(assignment, teacher)


def _apply(assignment: Assignment, options: Options) -> None:
    """Set the options on the unsaved row, and check how they go together."""
    taught = set(assignment.graphemes)
    for name, value in options.items():
        if name not in (*AUDIENCE, "opens_at", "due_at"):
            setattr(assignment, name, value)
    if "lexicon" in options and "word_list" not in options:
        assignment.word_list = None
    if options.get("word_list"):
        assignment.lexicon = options["word_list"].language
    kind = assignment.ladder_kind
    if "lesson" not in options and taught != set(assignment.graphemes):
        assignment.lesson, assignment.blends, assignment.held_back = "", None, []
    settle_options(assignment)
    errors = _time_errors(assignment, options) | _audience_errors(assignment, options)
    errors |= kind.option_errors(assignment.lexicon, assignment.graphemes)
    errors |= _lesson_errors(assignment)
    if errors:
        raise ValidationError(errors)


def settle_options(assignment: Assignment) -> None:
    """Drop the options that the assignment's kind has no use for, and set those that it needs."""
    kind = assignment.ladder_kind
    chosen = assignment.graphemes if kind.by_sound else []
    assignment.graphemes = sorted(set(chosen), key=partial(_teaching_order, assignment.lexicon))
    assignment.moves = [move for move in MOVES if move in assignment.moves and not kind.own_moves]
    assignment.hide_end = assignment.hide_end and kind.may_hide_end
    assignment.reading_steps = assignment.reading_steps and kind.by_sound
    if kind.by_sound:  # u and ü are two sounds
        assignment.keep_accents |= language_of(assignment.lexicon).has_accents
    else:
        assignment.lesson, assignment.blends, assignment.held_back = "", None, []


def _teaching_order(lexicon: str, grapheme: str) -> int:
    known = phonics_of(lexicon).graphemes
    return known.index(grapheme) if grapheme in known else len(known)


def _lesson_errors(assignment: Assignment) -> dict[str, str]:
    found = find_lesson(assignment.lesson, built_in_schemes())
    language = found[0].language if found else ENGLISH.code  # as a teacher's own sequences are
    if assignment.lesson and language != language_of(assignment.lexicon).code:
        return {"lexicon": _("This word list is in another language. Say what has been taught.")}
    return {}


def _time_errors(assignment: Assignment, options: Options) -> dict[str, Any]:
    errors: dict[str, Any] = {}
    zone = assignment.school_class.zone
    for name in {"opens_at", "due_at"} & set(options):
        typed = options[name]
        if typed == wall_clock(getattr(assignment, name), zone):
            continue  # untouched, though it may be the other of two hours that read the same
        try:
            setattr(assignment, name, typed and moment_of(typed, zone, later=name == "due_at"))
        except ValidationError as error:
            errors[name] = error
    opens_at, due_at = assignment.opens_at, assignment.due_at
    if not errors and opens_at and due_at and due_at <= opens_at:
        errors["due_at"] = _("The due time must come after the opening time.")
    waits_for_due = assignment.key_release == Assignment.KeyRelease.AFTER_DUE
    if not errors and waits_for_due and due_at is None:
        errors["due_at"] = _("Pupils are to see the key after the due time, so set one.")
    return errors


def _audience_errors(assignment: Assignment, options: Options) -> dict[str, Any]:
    errors, gone = {}, _named_but_gone(assignment)
    for name in AUDIENCE:
        rows = [row for row in options.get(name, ()) if row not in gone]
        if any(row.school_class_id != assignment.school_class_id for row in rows):
            errors[name] = _("Choose only from this class.")
    if "group_help" in options:
        ours = {str(pk) for pk in assignment.school_class.groups.values_list("pk", flat=True)}
        if not ours.issuperset(assignment.group_help):
            errors["group_help"] = _("Choose only from this class.")
    if not assignment.whole_class and {"whole_class", *AUDIENCE} & set(options):
        kept = [name for name in AUDIENCE if assignment.pk and name not in options]
        chosen = gone or any(options.get(name) for name in AUDIENCE)
        if not chosen and not any(getattr(assignment, name).exists() for name in kept):
            errors["pupils"] = _("Tick at least one group or pupil.")
    return errors


def _named_but_gone(assignment: Assignment) -> list[Pupil]:
    """Pupils who have left or moved. No form offers them, so they stay named for their return."""
    if assignment.pk is None:
        return []
    return list(assignment.pupils.exclude(pk__in=assignment.school_class.pupils.present()))


def set_audience(assignment: Assignment, options: Options) -> None:
    if "pupils" in options:
        options = {**options, "pupils": [*options["pupils"], *_named_but_gone(assignment)]}
    for name in AUDIENCE:
        if assignment.whole_class or name in options:
            getattr(assignment, name).set([] if assignment.whole_class else options[name])
