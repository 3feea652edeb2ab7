"""The "solve" job: it finds the ladders that were asked for, and reviews those that wait.

A payload may hold a request, as "wish". It adds "found" once its ladders are stored, "unused"
(spelling words that fit in none) and, when it fails, the "nearest" request that can be met.
A waiting puzzle's `pending` says what to do with it: see key_review.py.
"""

import secrets
from contextlib import suppress
from dataclasses import asdict, replace
from functools import partial
from typing import Any

from django.utils.translation import gettext as _

from classroom.assignments.clues import (
    clues_of,
    known_clues,
    lasting_clues,
    set_key,
)
from classroom.assignments.key_review import pairs_of, persevere, review_key, steps_of_chains
from classroom.assignments.keys import FoundLadder
from classroom.assignments.ladder_requests import MAX_LADDERS, FoundLadders, LadderRequest, find
from classroom.assignments.locks import (
    load_assignment,
    lock_assignment,
    locked_positions,
    own_puzzles,
    rules_stamp,
    teachers_puzzles,
)
from classroom.assignments.other_keys import last_key
from classroom.assignments.own_ladders import deal
from classroom.assignments.rules import rules_of
from classroom.assignments.spelling_keys import reviewed_spelling_key, without_the_sets_words
from classroom.assignments.stale_ladders import follow_key
from classroom.assignments.titles import follow_library_title, stop_naming
from classroom.assignments.typed_ladders import avoided_words
from classroom.errors import Conflict
from classroom.jobs.kinds import JobFailed, Progress
from classroom.jobs.queue import enqueue
from classroom.kinds.base import Focus
from classroom.languages import say
from classroom.models import Assignment, Job, Puzzle, Teacher
from classroom.models.solutions import KeyTask, Pending, Recipe
from ladders import LadderError, NoPuzzle, Rules

SEARCH_KINDS = ("solve", "deal")
ATTEMPTS = 5


def solve_soon(
    assignment: Assignment, teacher: Teacher | None, request: LadderRequest | None = None
) -> Job:
    payload = {}
    if request:
        seed = secrets.randbelow(2**31) if request.seed is None else request.seed
        payload["wish"] = asdict(replace(request, seed=seed))
    return enqueue("solve", payload, teacher=teacher, assignment=assignment)


def set_waiting(puzzle: Puzzle, task: KeyTask) -> None:
    """Hide the puzzle from pupils until a job has reviewed it. Lock the assignment first."""
    puzzle.status = Puzzle.Status.SOLVING
    puzzle.pending = replace(puzzle.pending, task=task)
    puzzle.save()


def solve_job(job: Job, progress: Progress) -> None:
    with suppress(Conflict):  # the assignment was erased, so there is nothing left to do
        for _attempt in range(ATTEMPTS):
            assignment = load_assignment(job.assignment_id or 0)
            if assignment is None:
                return
            if _review_waiting(assignment, job, progress) and _add_requested(assignment, job):
                deal(assignment, lambda done: progress(0.8 + 0.2 * done))
                return
        raise JobFailed(_("The assignment kept changing during the search. Try again."))


def _review_waiting(assignment: Assignment, job: Job, progress: Progress) -> bool:
    """False if something changed during a search, whose result was therefore dropped."""
    waiting = list(teachers_puzzles(assignment).filter(status=Puzzle.Status.SOLVING))
    for number, puzzle in enumerate(waiting):
        progress(0.7 * number / len(waiting))
        rules = rules_of(assignment)
        if assignment.ladder_kind.asks_her_words:
            ladder, recipe = reviewed_spelling_key(assignment, rules, puzzle), puzzle.recipe
        else:
            ladder, recipe = review_key(assignment, rules, puzzle)
        clues = known_clues(assignment, ladder.key, job.teacher_id) | lasting_clues(rules, puzzle)
        with lock_assignment(assignment) as locked:
            now = (
                teachers_puzzles(locked).filter(pk=puzzle.pk, status=Puzzle.Status.SOLVING).first()
            )
            if now is None:
                continue
            if now.solution != puzzle.solution or rules_stamp(locked) != rules_stamp(assignment):
                return False
            if now.position in locked_positions(locked):
                # An answer to an own ladder of this pattern came in, so the pattern must stay.
                ladder = FoundLadder(
                    now.start, now.end, now.key, replace(now.result, no_other=False)
                )
                clues, recipe = clues_of(now), now.recipe
            now.recipe = recipe
            _replace(locked, rules, now, ladder, clues)
    return True


def _replace(
    assignment: Assignment, rules: Rules, puzzle: Puzzle, ladder: FoundLadder, clues: dict[str, str]
) -> None:
    """Store what became of a waiting ladder, and note what its teacher did not ask for."""
    old = puzzle.key
    puzzle.typed = puzzle.typed and ladder.key in ([], last_key(puzzle))
    if (ladder.start, ladder.end) != (puzzle.start, puzzle.end):
        stop_naming(assignment, puzzle)
        follow_library_title(assignment, puzzle, ladder.start, ladder.end)
    if ladder.key != old and puzzle.pending.task == KeyTask.SWAP:
        own_puzzles(assignment).filter(position=puzzle.position).delete()
        puzzle.unread = puzzle.pending.hold and assignment.assigned_at is not None
        puzzle.previous_key, puzzle.redealt = [], []
    elif ladder.key != old:
        # The key that she last took note of is the one that may be on paper.
        first = puzzle.previous_key or old
        puzzle.previous_key = [] if first == ladder.key else first
    _store(assignment, puzzle, ladder, clues)
    follow_key(assignment, rules, puzzle, old)


def _store(
    assignment: Assignment, puzzle: Puzzle, ladder: FoundLadder, clues: dict[str, str]
) -> None:
    puzzle.result = replace(
        ladder.result,
        lost_key=[] if ladder.key else last_key(puzzle),
        par=None if ladder.key else puzzle.result.par,
    )
    puzzle.start, puzzle.end, puzzle.pending = ladder.start, ladder.end, Pending()
    if ladder.clues:
        puzzle.names = ladder.names
    set_key(assignment, puzzle, ladder.key, ladder.clues or clues)
    puzzle.save()


def _add_requested(assignment: Assignment, job: Job) -> bool:
    """Add the ladders that the job asks for, once. False if the rules changed meanwhile."""
    if "wish" not in job.payload or job.payload.get("found"):
        return True
    request = LadderRequest(**job.payload["wish"])
    found = _find(assignment, job, request)
    words = [word for ladder in found.ladders for word in ladder.key]
    clues = known_clues(assignment, words, job.teacher_id)
    with lock_assignment(assignment) as locked:
        stored = Job.objects.filter(pk=job.pk).values_list("payload", flat=True).first()
        if stored is None or stored.get("found"):
            return True
        if rules_stamp(locked) != rules_stamp(assignment):
            return False
        taken = teachers_puzzles(locked).count()
        ladders = found.ladders[: max(0, MAX_LADDERS - taken)]
        if found.ladders and not ladders:
            raise JobFailed(no_room())
        if locked.ladder_kind.asks_her_words and ladders != found.ladders:
            return False  # it was planned for more room than is left
        for position, ladder in enumerate(ladders, taken + 1):
            add_puzzle(locked, position, ladder, request, clues)
        unused = found.unused + _crowded_out(locked, request, found, ladders)
        _note(job, found=True, unused=unused)
    return True


def add_puzzle(
    locked: Assignment,
    position: int,
    ladder: FoundLadder,
    request: LadderRequest,
    clues: dict[str, str],
) -> None:
    """Store a ladder that was found for this request."""
    puzzle = Puzzle(assignment=locked, position=position)
    puzzle.recipe = _recipe_of(request)
    if ladder.typed or locked.ladder_kind.asks_her_words:
        spared = avoided_words(rules_of(locked), ladder.key)
        puzzle.recipe = replace(puzzle.recipe, spared=spared)
    puzzle.typed, puzzle.names, puzzle.splits = ladder.typed, ladder.names, ladder.splits
    puzzle.unread = request.hold and locked.assigned_at is not None
    _store(locked, puzzle, ladder, clues)


def _recipe_of(request: LadderRequest) -> Recipe:
    recipe = Recipe(keeps_key=request.source != "words")
    if request.source == "suggest":
        return replace(recipe, **vars(Focus.of(request)))
    return replace(recipe, spelling=request.words) if request.source == "spelling" else recipe


def no_room() -> str:
    return _("An assignment holds at most %(limit)s ladders.") % {"limit": MAX_LADDERS}


def _crowded_out(
    assignment: Assignment, request: LadderRequest, found: FoundLadders, kept: list[FoundLadder]
) -> list[dict[str, str]]:
    identity = rules_of(assignment).identity
    lost = {identity(word) for ladder in found.ladders[len(kept) :] for word in ladder.key}
    lost -= {identity(word) for ladder in kept for word in ladder.key}
    why = _("There was no room for a ladder with “%(word)s”.")
    return [{"word": w, "why": why % {"word": w}} for w in request.words if identity(w) in lost]


def _find(assignment: Assignment, job: Job, request: LadderRequest) -> FoundLadders:
    rules = rules_of(assignment)
    if assignment.ladder_kind.asks_her_words:
        rules = without_the_sets_words(assignment, rules, request.words)
    look = partial(
        find,
        assignment.ladder_kind,
        rules,
        request,
        prefer_everyday=assignment.prefer_everyday,
        exclude=[*pairs_of(assignment), *steps_of_chains(assignment)],
        room=MAX_LADDERS - teachers_puzzles(assignment).count(),
    )
    try:
        return persevere(look)
    except LadderError as error:
        if isinstance(error, NoPuzzle) and error.nearest:
            _note(job, nearest=asdict(request.reshaped(error.nearest)))
        raise JobFailed(say(error.message)) from error


def _note(job: Job, **notes: Any) -> None:
    job.payload = job.payload | notes
    Job.objects.filter(pk=job.pk).update(payload=job.payload)
