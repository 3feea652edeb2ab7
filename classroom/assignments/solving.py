"""The "solve" job: it finds the ladders that were wished for, and settles those that wait.

A job's payload may hold a "wish". The job adds "found" once its ladders are stored, "unused"
(spelling words that fit in none) and, when it fails, the "nearest" wish that can be met.
A waiting puzzle's `solution["task"]` says what to do with it.
"""

import secrets
from collections.abc import Callable
from contextlib import suppress
from dataclasses import asdict, replace
from functools import partial
from typing import Any

from django.utils.translation import gettext as _

from classroom.assignments.clues import clues_of, known_clues, set_key
from classroom.assignments.dealing import deal, keys_like
from classroom.assignments.keys import Ladder, described, key_holds, search
from classroom.assignments.locking import (
    Conflict,
    current,
    dealt,
    held,
    locked_positions,
    patterns,
    rules_stamp,
)
from classroom.assignments.rules import rules_of
from classroom.assignments.wishes import MAX_LADDERS, Found, Wish, find
from classroom.jobs.kinds import JobFailed, Progress
from classroom.jobs.queue import enqueue
from classroom.models import Assignment, Job, Puzzle, Teacher
from classroom.wording import say
from ladders import GaveUp, LadderError, NoPuzzle

SEARCH = "search"  # a new key between the same words
CHECK = "check"  # the same key if it still holds, else a new one
SWAP = "swap"  # other words, of the same length and par
SEARCH_KINDS = ("solve", "deal")
ATTEMPTS = 5
SEARCHES = 5  # of one question, before the job gives up too


def solve_soon(assignment: Assignment, teacher: Teacher | None, wish: Wish | None = None) -> Job:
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
            assignment = current(job.assignment_id or 0)
            if assignment is None:
                return
            if _settle_waiting(assignment, job, progress) and _grant(assignment, job):
                if assignment.assigned_at:
                    deal(assignment, lambda done: progress(0.8 + 0.2 * done))
                return
        raise JobFailed(_("The assignment kept changing during the search. Try again."))


def _persevere(look: Callable[[], Found]) -> Found:
    """The engine gives up in time for a page. A job can wait, and go on from what was cached."""
    for _search in range(SEARCHES - 1):
        with suppress(GaveUp):
            found = look()
            if all(ladder.solution.get("reason") != "gave_up" for ladder in found.ladders):
                return found
    return look()


def _pairs(assignment: Assignment) -> list[tuple[str, str]]:
    puzzles = Puzzle.objects.filter(assignment=assignment).order_by()
    return list(puzzles.values_list("start", "end").distinct())


def _settle_waiting(assignment: Assignment, job: Job, progress: Progress) -> bool:
    """False if something changed during a search, whose result was therefore dropped."""
    waiting = list(patterns(assignment).filter(status=Puzzle.Status.SOLVING))
    for number, puzzle in enumerate(waiting):
        progress(0.7 * number / len(waiting))
        ladder = _settled(assignment, puzzle)
        clues = known_clues(assignment, ladder.key, job.teacher_id) | clues_of(puzzle)
        with held(assignment) as locked:
            now = patterns(locked).filter(pk=puzzle.pk, status=Puzzle.Status.SOLVING).first()
            if now is None:
                continue
            if now.solution != puzzle.solution or rules_stamp(locked) != rules_stamp(assignment):
                return False
            if now.position in locked_positions(locked):
                # An answer to an own ladder of this pattern came in, so the pattern must stay.
                ladder = Ladder(now.start, now.end, now.key)
            _store(locked, now, ladder, clues)
    return True


def _settled(assignment: Assignment, puzzle: Puzzle) -> Ladder:
    rules, task = rules_of(assignment), puzzle.solution.get("task", SEARCH)
    marks: dict[str, Any]
    if task == SWAP and (keys := keys_like(assignment, puzzle, 1, _pairs(assignment))):
        ladder, marks = described(rules, keys[0]), {"without": [], "set": True}
    elif task != SEARCH and key_holds(rules, puzzle.key):
        ladder, marks = described(rules, puzzle.key), {"no_other": task == SWAP}
    else:
        look = partial(
            search,
            rules,
            puzzle.start,
            puzzle.end,
            prefer_everyday=assignment.prefer_everyday,
            without=puzzle.solution.get("without", ()),
        )
        (ladder,) = _persevere(lambda: Found([look()])).ladders
        marks = {"set": False, "no_other": task == SWAP}
    return replace(ladder, solution=ladder.solution | marks)


def _store(assignment: Assignment, puzzle: Puzzle, ladder: Ladder, clues: dict[str, str]) -> None:
    passing = ("task", "reason", "why", "wider_level", "no_other")
    lasting = {name: value for name, value in puzzle.solution.items() if name not in passing}
    if ladder.key != puzzle.key:
        if puzzle.pk:
            dealt(assignment).filter(position=puzzle.position).delete()
        if puzzle.key and not ladder.key:
            lasting["par"] = puzzle.par  # so that it can still be swapped for one like it
    puzzle.start, puzzle.end = ladder.start, ladder.end
    puzzle.solution = lasting | ladder.solution
    set_key(assignment, puzzle, ladder.key, clues)
    puzzle.save()


def _grant(assignment: Assignment, job: Job) -> bool:
    """Add the ladders that the job's wish asks for, once. False if the rules changed meanwhile."""
    if "wish" not in job.payload or job.payload.get("found"):
        return True
    wish = Wish(**job.payload["wish"])
    found = _find(assignment, job, wish)
    words = [word for ladder in found.ladders for word in ladder.key]
    clues = known_clues(assignment, words, job.teacher_id)
    # "set": the key was made or typed with its ends, so it stays for as long as it holds.
    recipe = {"set": wish.source != "words", "aim": wish.aim, "practise": wish.practise}
    if wish.source == "spelling":
        recipe["spelling"] = wish.words
    with held(assignment) as locked:
        stored = Job.objects.filter(pk=job.pk).values_list("payload", flat=True).first()
        if stored is None or stored.get("found"):
            return True
        if rules_stamp(locked) != rules_stamp(assignment):
            return False
        taken = patterns(locked).count()
        ladders = found.ladders[: max(0, MAX_LADDERS - taken)]
        if found.ladders and not ladders:
            raise JobFailed(no_room())
        for position, ladder in enumerate(ladders, taken + 1):
            puzzle = Puzzle(assignment=locked, position=position, solution=recipe)
            _store(locked, puzzle, ladder, clues)
        unused = found.unused + _crowded_out(locked, wish, found, ladders)
        _note(job, found=True, unused=unused)
    return True


def no_room() -> str:
    return _("An assignment holds at most %(limit)s ladders.") % {"limit": MAX_LADDERS}


def _crowded_out(
    assignment: Assignment, wish: Wish, found: Found, kept: list[Ladder]
) -> list[dict[str, str]]:
    identity = rules_of(assignment).key
    lost = {identity(word) for ladder in found.ladders[len(kept) :] for word in ladder.key}
    lost -= {identity(word) for ladder in kept for word in ladder.key}
    why = _("There was no room for a ladder with “%(word)s”.")
    return [{"word": w, "why": why % {"word": w}} for w in wish.words if identity(w) in lost]


def _find(assignment: Assignment, job: Job, wish: Wish) -> Found:
    rules = rules_of(assignment)
    if wish.source == "typed" and not key_holds(rules, wish.words):
        wish = Wish("words", start=wish.words[0], end=wish.words[-1])  # the rules have changed
    look = partial(
        find,
        rules,
        wish,
        clued=assignment.kind == Assignment.Kind.CLUE,
        prefer_everyday=assignment.prefer_everyday,
        exclude=_pairs(assignment),
    )
    try:
        return _persevere(look)
    except LadderError as error:
        if isinstance(error, NoPuzzle) and error.nearest:
            _note(job, nearest=asdict(wish.reshaped(error.nearest)))
        raise JobFailed(say(error.message)) from error


def _note(job: Job, **notes: Any) -> None:
    job.payload = job.payload | notes
    Job.objects.filter(pk=job.pk).update(payload=job.payload)
