"""The "solve" job: it finds the ladders that were wished for, and settles those that wait.

A job's payload may hold a "wish". The job adds "found" once its ladders are stored, "unused"
(spelling words that fit in none) and, when it fails, the "nearest" wish that can be met.
A waiting puzzle's `solution["task"]` says what to do with it: see settling.py.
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
from classroom.assignments.key_review import SWAP, pairs_of, persevere, settled
from classroom.assignments.keys import FoundLadder, key_holds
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
from classroom.assignments.stale_ladders import follow_key
from classroom.assignments.titles import stop_naming
from classroom.errors import Conflict
from classroom.jobs.kinds import JobFailed, Progress
from classroom.jobs.queue import enqueue
from classroom.languages import say
from classroom.models import Assignment, Job, Puzzle, Teacher
from ladders import LadderError, NoPuzzle, Rules

SEARCH_KINDS = ("solve", "deal")
ATTEMPTS = 5


def solve_soon(
    assignment: Assignment, teacher: Teacher | None, wish: LadderRequest | None = None
) -> Job:
    payload = {}
    if wish:
        seed = secrets.randbelow(2**31) if wish.seed is None else wish.seed
        payload["wish"] = asdict(replace(wish, seed=seed))
    return enqueue("solve", payload, teacher=teacher, assignment=assignment)


def set_waiting(puzzle: Puzzle, task: str, **solution: Any) -> None:
    """Hide the puzzle from pupils until a job has settled it. Call it with the assignment held."""
    puzzle.status = Puzzle.Status.SOLVING
    puzzle.solution = {**puzzle.solution, **solution, "task": task}
    puzzle.save()


def solve_job(job: Job, progress: Progress) -> None:
    with suppress(Conflict):  # the assignment was erased, so there is nothing left to do
        for _attempt in range(ATTEMPTS):
            assignment = load_assignment(job.assignment_id or 0)
            if assignment is None:
                return
            if _settle_waiting(assignment, job, progress) and _grant(assignment, job):
                deal(assignment, lambda done: progress(0.8 + 0.2 * done))
                return
        raise JobFailed(_("The assignment kept changing during the search. Try again."))


def _settle_waiting(assignment: Assignment, job: Job, progress: Progress) -> bool:
    """False if something changed during a search, whose result was therefore dropped."""
    waiting = list(teachers_puzzles(assignment).filter(status=Puzzle.Status.SOLVING))
    for number, puzzle in enumerate(waiting):
        progress(0.7 * number / len(waiting))
        rules = rules_of(assignment)
        ladder = settled(assignment, rules, puzzle)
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
                ladder, clues = FoundLadder(now.start, now.end, now.key), clues_of(now)
            _replace(locked, rules, now, ladder, clues)
    return True


def _replace(
    assignment: Assignment, rules: Rules, puzzle: Puzzle, ladder: FoundLadder, clues: dict[str, str]
) -> None:
    """Store what became of a waiting ladder, and note what its teacher did not ask for."""
    old = puzzle.key
    if (ladder.start, ladder.end) != (puzzle.start, puzzle.end):
        stop_naming(assignment, puzzle)
    if ladder.key != old and puzzle.solution.get("task") == SWAP:
        own_puzzles(assignment).filter(position=puzzle.position).delete()
        puzzle.unread = puzzle.solution.get("hold", False) and assignment.assigned_at is not None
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
    passing = ("task", "hold", "reason", "why", "wider_level", "no_other", "lost_key")
    lasting = {name: value for name, value in puzzle.solution.items() if name not in passing}
    if not ladder.key and (lost := last_key(puzzle)):
        lasting["lost_key"] = lost  # so that it can still be swapped, or come back
    puzzle.start, puzzle.end = ladder.start, ladder.end
    puzzle.solution = lasting | ladder.solution
    set_key(assignment, puzzle, ladder.key, clues)
    puzzle.save()


def _grant(assignment: Assignment, job: Job) -> bool:
    """Add the ladders that the job's wish asks for, once. False if the rules changed meanwhile."""
    if "wish" not in job.payload or job.payload.get("found"):
        return True
    wish = LadderRequest(**job.payload["wish"])
    found = _find(assignment, job, wish)
    words = [word for ladder in found.ladders for word in ladder.key]
    clues = known_clues(assignment, words, job.teacher_id)
    # "set": the key was made or typed with its ends, so it stays for as long as it holds.
    recipe: dict[str, Any] = {"set": wish.source != "words"}
    if wish.source == "suggest":
        recipe |= {"aim": wish.aim, "practise": wish.practise}
    if wish.source == "spelling":
        recipe["spelling"] = wish.words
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
        for position, ladder in enumerate(ladders, taken + 1):
            puzzle = Puzzle(assignment=locked, position=position, solution=recipe)
            puzzle.unread = wish.hold and locked.assigned_at is not None
            _store(locked, puzzle, ladder, clues)
        unused = found.unused + _crowded_out(locked, wish, found, ladders)
        _note(job, found=True, unused=unused)
    return True


def no_room() -> str:
    return _("An assignment holds at most %(limit)s ladders.") % {"limit": MAX_LADDERS}


def _crowded_out(
    assignment: Assignment, wish: LadderRequest, found: FoundLadders, kept: list[FoundLadder]
) -> list[dict[str, str]]:
    identity = rules_of(assignment).identity
    lost = {identity(word) for ladder in found.ladders[len(kept) :] for word in ladder.key}
    lost -= {identity(word) for ladder in kept for word in ladder.key}
    why = _("There was no room for a ladder with “%(word)s”.")
    return [{"word": w, "why": why % {"word": w}} for w in wish.words if identity(w) in lost]


def _find(assignment: Assignment, job: Job, wish: LadderRequest) -> FoundLadders:
    rules = rules_of(assignment)
    if wish.source == "typed" and not key_holds(rules, wish.words):
        wish = LadderRequest(
            "words", start=wish.words[0], end=wish.words[-1]
        )  # the rules have changed
    look = partial(
        find,
        rules,
        wish,
        clued=assignment.kind == Assignment.Kind.CLUE,
        prefer_everyday=assignment.prefer_everyday,
        exclude=pairs_of(assignment),
    )
    try:
        return persevere(look)
    except LadderError as error:
        if isinstance(error, NoPuzzle) and error.nearest:
            _note(job, nearest=asdict(wish.reshaped(error.nearest)))
        raise JobFailed(say(error.message)) from error


def _note(job: Job, **notes: Any) -> None:
    job.payload = job.payload | notes
    Job.objects.filter(pk=job.pk).update(payload=job.payload)
