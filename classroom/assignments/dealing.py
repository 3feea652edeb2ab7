"""A different ladder of equal length and par for each pupil."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace

from django.db import IntegrityError
from django.utils.translation import gettext as _

from classroom.assignments.clues import known_clues, set_key
from classroom.assignments.keys import described
from classroom.assignments.locking import Conflict, current, held, rules_stamp
from classroom.assignments.rules import rules_of
from classroom.assignments.wishes import Pairs, Wish, generate, has_shipped_clues
from classroom.jobs.kinds import JobFailed, Progress
from classroom.jobs.queue import enqueue
from classroom.models import Assignment, Job, Puzzle, SchoolClass
from ladders import GaveUp, LadderError, NoPuzzle, Rules
from ladders.chains import MAX_CHAINS

ATTEMPTS = 8


@dataclass(frozen=True)
class _Table:
    """Everything that a deal depends on. If it changed meanwhile, the deal is made again."""

    rules: list[object]
    pupil_ids: list[int]
    puzzles: list[tuple[object, ...]]


def _look(assignment: Assignment) -> tuple[_Table, list[Puzzle]]:
    puzzles = list(Puzzle.objects.filter(assignment=assignment))
    table = _Table(
        [*rules_stamp(assignment), assignment.own_ladders],
        list(assignment.audience().values_list("pk", flat=True)),
        [(p.pk, p.position, p.status, p.key, p.clues) for p in puzzles],
    )
    return table, puzzles


def deal(assignment: Assignment, progress: Progress = lambda done: None) -> None:
    """Give each pupil of the audience the own ladders that are still missing.

    Safe to call at any time, and from several processes at once, but not inside a transaction.
    """
    for _attempt in range(ATTEMPTS):
        fresh = current(assignment.pk)
        if fresh is None or not fresh.own_ladders:
            return
        table, puzzles = _look(fresh)
        missing = _missing_puzzles(fresh, table.pupil_ids, puzzles, progress)
        if not missing:
            return
        # Either error means that a pupil or the assignment has just been erased.
        with suppress(IntegrityError, Conflict), held(fresh) as locked:
            if _look(locked)[0] == table:
                Puzzle.objects.bulk_create(missing)
                return
    raise JobFailed(_("The assignment kept changing while ladders were dealt. Try again."))


def _missing_puzzles(
    assignment: Assignment, pupil_ids: list[int], puzzles: list[Puzzle], progress: Progress
) -> list[Puzzle]:
    ready = [p for p in puzzles if p.pupil_id is None and p.status == Puzzle.Status.READY]
    everything = list(puzzles)
    for number, pattern in enumerate(ready):
        progress(number / len(ready))
        served = {p.pupil_id for p in puzzles if p.position == pattern.position}
        if waiting := [pk for pk in pupil_ids if pk not in served]:
            everything += _deal_position(assignment, pattern, waiting, everything)
    return everything[len(puzzles) :]


def _deal_position(
    assignment: Assignment, pattern: Puzzle, waiting: list[int], others: list[Puzzle]
) -> list[Puzzle]:
    rules = rules_of(assignment)
    exclude = list({(puzzle.start, puzzle.end) for puzzle in others})
    # Where the teacher writes every clue, only her own ladders have any.
    lacks_clues = assignment.kind == Assignment.Kind.CLUE and not has_shipped_clues(rules)
    keys = [] if lacks_clues else keys_like(assignment, pattern, len(waiting), exclude)
    clues = known_clues(assignment, (word for key in keys for word in key[1:]))
    dealt = []
    for pupil_id, key in zip(waiting, keys, strict=False):
        puzzle = Puzzle(start=key[0], end=key[-1], solution=described(rules, key).solution)
        set_key(assignment, puzzle, key, clues)
        dealt.append(_copy_for(pupil_id, puzzle, pattern))
    if len(dealt) < len(waiting):
        dealt += _reuse(rules, pattern, waiting[len(dealt) :], [*others, *dealt])
    return dealt


def _copy_for(pupil_id: int, puzzle: Puzzle, pattern: Puzzle) -> Puzzle:
    return Puzzle(
        assignment_id=pattern.assignment_id,
        pupil_id=pupil_id,
        position=pattern.position,
        status=Puzzle.Status.READY,
        start=puzzle.start,
        end=puzzle.end,
        key=puzzle.key,
        clues=puzzle.clues,
        solution={name: puzzle.solution.get(name, 0) for name in ("count", "shortest_steps")},
    )


def _reuse(
    rules: Rules, pattern: Puzzle, waiting: list[int], others: list[Puzzle]
) -> Iterator[Puzzle]:
    """Once the words run out: the ladder that fewest classmates have, and this pupil has not."""
    length = len(rules.boxes(pattern.start))
    stock = {(pattern.start, pattern.end): pattern}
    uses: Counter[tuple[str, str]] = Counter()
    hands = defaultdict(set)
    for puzzle in others:
        pair = puzzle.start, puzzle.end
        hands[puzzle.pupil_id].add(pair)
        if puzzle.pupil_id and puzzle.position == pattern.position:
            uses[pair] += 1
        is_alike = puzzle.par == pattern.par and len(rules.boxes(puzzle.start)) == length
        is_clean = not any(rules.avoids(rules.key(word)) for word in puzzle.key)
        if is_alike and is_clean and puzzle.status == Puzzle.Status.READY:
            stock.setdefault(pair, puzzle)
    for pupil_id in waiting:
        pair = min(stock, key=lambda pair: (pair in hands[pupil_id], uses[pair]))
        uses[pair] += 1
        yield _copy_for(pupil_id, stock[pair], pattern)


def keys_like(
    assignment: Assignment, pattern: Puzzle, count: int, exclude: Pairs
) -> list[list[str]]:
    """Up to `count` new keys of the pattern's length and par, on words as easy if there are any."""
    rules = rules_of(assignment)
    clued = assignment.kind == Assignment.Kind.CLUE
    wish = Wish(
        length=len(rules.boxes(pattern.start)),
        steps=pattern.par or pattern.solution.get("par", Wish.steps),
        aim=pattern.solution.get("aim", ""),
        practise=pattern.solution.get("practise", []),
    )
    is_early = bool(pattern.key) and all(rules.level_of(word) == "early" for word in pattern.key)
    keys: list[list[str]] = []
    for early in (True, False) if is_early else (False,):
        if lacking := min(count - len(keys), MAX_CHAINS):
            taken = [*exclude, *((key[0], key[-1]) for key in keys)]
            keys += _as_many(rules, replace(wish, early=early, count=lacking), clued, taken)
    return keys


def _as_many(rules: Rules, wish: Wish, clued: bool, exclude: Pairs) -> list[list[str]]:
    for _attempt in range(3):
        try:
            return [puzzle.key for puzzle in generate(rules, wish, clued=clued, exclude=exclude)]
        except NoPuzzle as failure:
            nearest = failure.nearest
            if not nearest or (nearest.length, nearest.steps) != (wish.length, wish.steps):
                break
            wish = wish.reshaped(nearest)
        except GaveUp:
            continue  # the next search starts from what this one has cached
        except LadderError:
            break
    return []


def deal_job(job: Job, progress: Progress) -> None:
    if job.assignment_id and (assignment := current(job.assignment_id)):
        deal(assignment, progress)


def deal_soon(assignment: Assignment) -> None:
    """Ask for a deal, if pupils are to get own ladders."""
    if assignment.own_ladders and assignment.assigned_at:
        enqueue("deal", assignment=assignment)


def deal_later(school_class: SchoolClass) -> None:
    """Call this when pupils have joined the class or changed groups."""
    assignments = school_class.assignments.filter(own_ladders=True, deleted_at=None)
    for assignment in assignments.exclude(assigned_at=None):
        deal_soon(assignment)
