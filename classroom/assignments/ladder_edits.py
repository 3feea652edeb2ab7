"""A teacher's changes to the ladders of an assignment. One that a pupil has opened is locked."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import replace

from django.core.exceptions import ValidationError
from django.db.models import Case, F, When
from django.utils.translation import gettext as _

from classroom.assignments import clues
from classroom.assignments.keys import checked_key, typed_key, with_ends
from classroom.assignments.ladder_requests import MAX_LADDERS, LadderRequest, check_request
from classroom.assignments.locks import (
    lock_assignment,
    locked_positions,
    own_puzzles,
    rules_stamp,
    teachers_puzzles,
)
from classroom.assignments.other_keys import her_words
from classroom.assignments.own_ladders import deal_soon
from classroom.assignments.rules import rules_of
from classroom.assignments.solve_job import SEARCH_KINDS, no_room, set_waiting, solve_soon
from classroom.assignments.spelling_sets import checked_word_list, in_her_case
from classroom.assignments.stale_ladders import (
    follow_key,
    follow_status,
    follow_writing,
    holds_words,
    withdraw,
)
from classroom.assignments.titles import stop_naming
from classroom.assignments.typed_ladders import avoided_words, read_splits
from classroom.display.tiles import as_written, capitalised_in
from classroom.errors import Conflict
from classroom.jobs.queue import retry
from classroom.models import Assignment, Job, Puzzle, Teacher
from classroom.models.solutions import KeyTask, Pending, SearchResult
from ladders.imports.pasted_ladders import has_capital
from ladders.languages import language_of
from ladders.library import is_library_clue

MAX_WORDS_WITHOUT = 100


def add_ladders(teacher: Teacher, assignment: Assignment, request: LadderRequest) -> Job:
    request = check_request(assignment.ladder_kind, rules_of(assignment), request)
    if teachers_puzzles(assignment).count() + request.count > MAX_LADDERS:
        raise ValidationError(no_room())
    with lock_assignment(assignment) as locked:
        return solve_soon(locked, teacher, request)


def try_again(teacher: Teacher, job: Job, *, nearest: bool = False) -> Job:
    """Run a failed job once more, or with `nearest` ask for what it said is possible."""
    if job.status != Job.Status.FAILED or job.kind not in SEARCH_KINDS or not job.assignment:
        raise Conflict(_("Only a search that has failed can be tried again."))
    if not nearest:
        retry(job)
        return Job.objects.get(pk=job.pk)
    if "nearest" not in job.payload:
        raise Conflict(_("This search found nothing near to offer."))
    successor = add_ladders(teacher, job.assignment, LadderRequest(**job.payload["nearest"]))
    dismiss(job)
    return successor


def dismiss(job: Job) -> None:
    """Stop showing a finished job's failure or notes."""
    if job.is_finished:
        Job.objects.filter(pk=job.pk).update(payload=job.payload | {"dismissed": True})


def _pattern(assignment: Assignment, puzzle_id: int) -> Puzzle:
    puzzle = teachers_puzzles(assignment).filter(pk=puzzle_id).first()
    if puzzle is None:
        raise Conflict(_("This ladder is no longer one of the assignment's."))
    return puzzle


def _refusal_to_change(position: int) -> Conflict:
    message = _("Pupils have started on ladder %(number)s, so it can no longer be changed.")
    return Conflict(message % {"number": position})


@contextmanager
def _changing(puzzle: Puzzle) -> Iterator[tuple[Assignment, Puzzle]]:
    with lock_assignment(puzzle.assignment) as assignment:
        fresh = _pattern(assignment, puzzle.pk)
        if fresh.position in locked_positions(assignment):
            raise _refusal_to_change(fresh.position)
        yield assignment, fresh


def search_again(teacher: Teacher, puzzle: Puzzle, without: Sequence[str] = ()) -> Job:
    """Look for a key that also does without these words. Given none, every word is back in."""
    with _changing(puzzle) as (assignment, fresh):
        words = sorted({*fresh.recipe.without, *without}) if without else []
        if len(words) > MAX_WORDS_WITHOUT:
            raise ValidationError(_("Give at most %(limit)s words.") % {"limit": MAX_WORDS_WITHOUT})
        fresh.recipe = replace(fresh.recipe, without=words)
        set_waiting(fresh, KeyTask.SEARCH)
        return solve_soon(assignment, teacher)


def swap(teacher: Teacher, puzzle: Puzzle, *, hold: bool = True) -> Job:
    """With `hold`, the new ladder of an assigned assignment waits to be released."""
    with _changing(puzzle) as (assignment, fresh):
        own_puzzles(assignment).filter(position=fresh.position).update(status=Puzzle.Status.SOLVING)
        fresh.pending = replace(fresh.pending, hold=hold or fresh.unread)
        set_waiting(fresh, KeyTask.SWAP)
        stop_naming(assignment, fresh)
        return solve_soon(assignment, teacher)


def choose_key(teacher: Teacher, puzzle: Puzzle, written: Sequence[str]) -> Puzzle:
    """Make her ladder the key. The puzzle's ends may be left out, or give way to others."""
    before = puzzle.assignment
    if before.ladder_kind.asks_her_words:
        return _rewrite_list(teacher, puzzle, written)
    rules = rules_of(before)
    ends = [puzzle.start, puzzle.end]
    if puzzle.names or any(map(has_capital, written)):  # else no capital is to pass for hers
        ends = list(map(as_written(rules, puzzle).shown, ends))
    hers = checked_key(rules, with_ends(rules, written, *ends), exact=True)
    ladder, key = typed_key(rules, hers, also=puzzle.result.ladders), hers.key
    known = clues.known_clues(before, key, teacher.pk)
    with _changing(puzzle) as (assignment, fresh):
        same_ends = (fresh.start, fresh.end) == (puzzle.start, puzzle.end)
        if not same_ends or rules_stamp(assignment) != rules_stamp(before):
            raise Conflict(_("This ladder has just been changed. Look at it again."))
        if (ladder.start, ladder.end) != (fresh.start, fresh.end):
            stop_naming(assignment, fresh)
        old, fresh.key, fresh.previous_key = fresh.key, key, []
        fresh.start, fresh.end = ladder.start, ladder.end
        fresh.typed, fresh.names, fresh.splits = True, hers.names, fresh.splits | hers.splits
        fresh.result, fresh.pending = ladder.result, Pending()
        spared = avoided_words(rules, key)
        fresh.recipe = replace(fresh.recipe, keeps_key=True, spared=spared, without=[])
        clues.set_key(assignment, fresh, key, known | clues.lasting_clues(rules, fresh))
        fresh.save()
        follow_key(assignment, rules, fresh, old)
        follow_writing(assignment, fresh)
        deal_soon(assignment)
    return fresh


def _rewrite_list(teacher: Teacher, puzzle: Puzzle, written: Sequence[str]) -> Puzzle:
    """Make these the words of a hear-and-spell list, as after a slip in typing."""
    rules = rules_of(puzzle.assignment)
    key = checked_word_list(rules, written)
    known = clues.known_clues(puzzle.assignment, key, teacher.pk)
    with _changing(puzzle) as (assignment, fresh):
        if fresh.start:
            raise Conflict(_("Spelling ladders are made from your words."))
        old, fresh.end, fresh.previous_key = fresh.key, key[-1], []
        fresh.key, fresh.names = key, capitalised_in(in_her_case(rules, key), key)
        fresh.result, fresh.pending = SearchResult(), Pending()
        fresh.recipe = replace(fresh.recipe, spelling=key[1:], spared=avoided_words(rules, key))
        clues.set_key(assignment, fresh, key, known | clues.lasting_clues(rules, fresh))
        fresh.save()
        follow_key(assignment, rules, fresh, old)
        deal_soon(assignment)
    return fresh


def correct_splits(puzzle: Puzzle, written: Mapping[str, str]) -> None:
    """Store her sound boxes for these words of the key. Other words keep theirs."""
    if not puzzle.assignment.ladder_kind.by_sound:
        raise Conflict(_("Only phonics chains have sound boxes."))
    rules = rules_of(puzzle.assignment)
    splits = read_splits(rules, puzzle.key, written)
    with _changing(puzzle) as (assignment, fresh):
        if fresh.key != puzzle.key:
            raise Conflict(_("This ladder has just been changed. Look at it again."))
        kept = {word: boxes for word, boxes in fresh.splits.items() if word not in written}
        fresh.splits = kept | splits
        fresh.save(update_fields=["splits"])
        follow_writing(assignment, fresh)


def release(puzzle: Puzzle) -> None:
    """Give pupils a ladder that came after the assignment was assigned."""
    with lock_assignment(puzzle.assignment) as assignment:
        fresh = _pattern(assignment, puzzle.pk)
        if not fresh.is_complete:
            message = _("Ladder %(number)s needs its key and all its clues first.")
            raise Conflict(message % {"number": fresh.position})
        fresh.unread, fresh.status = False, Puzzle.Status.READY
        fresh.save(update_fields=["unread", "status"])
        follow_status(assignment, fresh)


def dismiss_changes(assignment: Assignment) -> None:
    """Stop saying which ladders edits have changed."""
    with lock_assignment(assignment) as locked:
        teachers_puzzles(locked).update(previous_key=[], redealt=[])


def remove(puzzle: Puzzle) -> None:
    with _changing(puzzle) as (assignment, fresh):
        if assignment.assigned_at and teachers_puzzles(assignment).count() == 1:
            raise Conflict(_("Pupils need at least one ladder. Add another first."))
        stop_naming(assignment, fresh)
        assignment.puzzles.filter(position=fresh.position).delete()
        _renumber(assignment, list(teachers_puzzles(assignment)))


def move(puzzle: Puzzle, position: int) -> None:
    """A locked ladder may move too, since its answers go with it."""
    with lock_assignment(puzzle.assignment) as assignment:
        moved = _pattern(assignment, puzzle.pk)
        order = list(teachers_puzzles(assignment).exclude(pk=moved.pk))
        order.insert(max(0, position - 1), moved)
        _renumber(assignment, order)


def _renumber(assignment: Assignment, order: list[Puzzle]) -> None:
    """By way of numbers out of range, because positions are checked for clashes row by row."""
    aside = 10 * MAX_LADDERS
    puzzles = assignment.puzzles.all()
    moves = [When(position=p.position, then=aside + new) for new, p in enumerate(order, 1)]
    if moves:
        puzzles.filter(position__in=[p.position for p in order]).update(position=Case(*moves))
        puzzles.filter(position__gt=aside).update(position=F("position") - aside)


def write_clues(
    teacher: Teacher, assignment: Assignment, written: Mapping[int, Mapping[str, str]]
) -> None:
    """Store clues, by puzzle id and word, and keep the new ones for the teacher's next ladders.

    They are kept even when a pupil has just locked their ladder, which is then reported.
    """
    if not assignment.ladder_kind.has_clues:
        raise Conflict(_("Only clue ladders have clues."))
    too_late, reclued = [], False
    with lock_assignment(assignment) as locked:
        closed = locked_positions(locked)
        for puzzle in teachers_puzzles(locked).filter(pk__in=written):
            old = dict(zip(puzzle.key[1:], puzzle.clues, strict=False))
            new = {w: text for w, text in written[puzzle.pk].items() if old.get(w, text) != text}
            for word, text in new.items():
                if text and not is_library_clue(word, text, locked.lexicon):
                    clues.remember(teacher, language_of(locked.lexicon).code, word, text)
            if new and puzzle.position in closed:
                too_late.append(puzzle.position)
            elif new:
                _reclue(locked, puzzle, new)
                reclued = True
        if reclued:
            deal_soon(locked)
    if too_late:
        raise _refusal_to_change(too_late[0])


def _reclue(assignment: Assignment, pattern: Puzzle, new: Mapping[str, str]) -> None:
    was_waiting = pattern.status == Puzzle.Status.SOLVING
    clues.set_key(assignment, pattern, pattern.key, {**clues.clues_of(pattern), **new})
    if was_waiting:
        pattern.status = Puzzle.Status.SOLVING
    pattern.save(update_fields=["clues", "status"])
    # A clue that she has written is to reach every pupil.
    words = her_words(rules_of(assignment), pattern).intersection(new)
    withdraw(assignment, pattern, lambda own: not holds_words(own.key, pattern, words))
    own = own_puzzles(assignment).filter(position=pattern.position)
    written = {word: text for word, text in new.items() if text}
    changed = [puzzle for puzzle in own if written.keys() & set(puzzle.key[1:])]
    for puzzle in changed:
        clues.set_key(assignment, puzzle, puzzle.key, clues.clues_of(puzzle) | written)
    Puzzle.objects.bulk_update(changed, ["clues"])
    follow_status(assignment, pattern)
