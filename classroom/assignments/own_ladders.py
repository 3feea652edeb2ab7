"""A different ladder of equal length and par for each pupil."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from contextlib import suppress
from datetime import timedelta

from django.db import IntegrityError
from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext as _

from classroom.assignments.clues import known_clues, lasting_clues, set_key
from classroom.assignments.keys import describe_key, key_holds
from classroom.assignments.library_ladders import as_puzzle, original_of, others_like, pairs_had
from classroom.assignments.locks import (
    load_assignment,
    lock_assignment,
    rules_stamp,
    teachers_puzzles,
)
from classroom.assignments.other_keys import her_words, keys_like, repaired_key
from classroom.assignments.rules import rules_of
from classroom.assignments.spelling_keys import spelling_keys_like
from classroom.assignments.stale_ladders import holds_words, is_spoilt, stands_as_typed
from classroom.display.tiles import names_for
from classroom.errors import Conflict
from classroom.jobs.kinds import JobFailed, Progress
from classroom.jobs.queue import enqueue
from classroom.models import Assignment, Job, Puzzle, SchoolClass
from classroom.models.batches import batches, short_transaction
from classroom.models.solutions import SearchResult
from ladders import Rules
from ladders.generate.giveaways import Exposure, pick_least_clashing
from ladders.library import is_library_clue

ATTEMPTS = 8  # at one position
PAUSE_BETWEEN_DEALS = timedelta(seconds=10)  # that pupils ask for, should one have failed


def deal(assignment: Assignment, progress: Progress = lambda done: None) -> None:
    """Give each pupil of the audience the own ladders that are still missing.

    Each position is stored as soon as it is dealt, so that the class can begin on the first.
    Safe to call at any time, and from several processes at once, but not inside a transaction.
    """
    setbacks: Counter[int] = Counter()
    while (fresh := load_assignment(assignment.pk)) and fresh.own_ladders:
        puzzles = list(fresh.puzzles.all())
        pupil_ids = list(fresh.audience().values_list("pk", flat=True))
        served = {(puzzle.position, puzzle.pupil_id) for puzzle in puzzles}
        ready = [puzzle for puzzle in puzzles if puzzle.pupil_id is None and puzzle.is_complete]
        unserved = [p for p in ready if any((p.position, pk) not in served for pk in pupil_ids)]
        if not unserved:
            return
        pattern = unserved[0]
        if setbacks[pattern.position] == ATTEMPTS:
            raise JobFailed(_("The assignment kept changing while ladders were dealt. Try again."))
        progress(1 - len(unserved) / len(ready))
        waiting = [pk for pk in pupil_ids if (pattern.position, pk) not in served]
        ladders = _deal_position(fresh, pattern, waiting, puzzles)
        if not all(_store(fresh, pattern, batch) for batch in batches(ladders)):
            setbacks[pattern.position] += 1


def _store(assignment: Assignment, pattern: Puzzle, ladders: Sequence[Puzzle]) -> bool:
    """False, and nothing is stored, if what the ladders were dealt for has changed meanwhile."""
    pupil_ids = [puzzle.pupil_id for puzzle in ladders if puzzle.pupil_id]
    # An IntegrityError means that another deal was quicker, or that a pupil has just been erased.
    with (
        suppress(IntegrityError, Conflict),
        short_transaction(),
        lock_assignment(assignment) as locked,
    ):
        now = teachers_puzzles(locked).filter(pk=pattern.pk).first()
        if (
            now is None
            or _stamp(locked, now) != _stamp(assignment, pattern)
            or locked.audience().filter(pk__in=pupil_ids).count() < len(ladders)
        ):
            return False
        Puzzle.objects.bulk_create(ladders)
        return True
    return False


def _stamp(assignment: Assignment, pattern: Puzzle) -> list[object]:
    ladder = [pattern.position, pattern.status, pattern.key, pattern.clues, pattern.splits]
    return [*rules_stamp(assignment), assignment.own_ladders, *ladder, pattern.names]


def _deal_position(
    assignment: Assignment, pattern: Puzzle, waiting: list[int], others: list[Puzzle]
) -> list[Puzzle]:
    rules = rules_of(assignment)
    if stands_as_typed(rules, pattern) and not key_holds(rules, pattern.key):
        return [_copy_for(pk, pattern, pattern) for pk in waiting]  # no generator makes its like
    exclude = list({(puzzle.start, puzzle.end) for puzzle in others})
    # Where the teacher writes every clue, only her own ladders have any.
    lacks_clues = assignment.ladder_kind.needs_written_clues(rules)
    words = her_words(rules, pattern)
    if assignment.ladder_kind.asks_her_words:
        keys = spelling_keys_like(assignment, rules, pattern)
        stock = _puzzles_of(assignment, rules, pattern, keys)
        stock = [puzzle for puzzle in stock if holds_words(puzzle.key, pattern, words)]
        return list(_reuse([*stock, pattern], pattern, waiting, others))
    original = original_of(assignment.ladder_kind, assignment.lexicon, pattern)
    if original and original.key == pattern.key and not words:
        alike = others_like(rules, original, pairs_had(assignment.school_class))
        stock = [as_puzzle(ladder) for ladder in alike if ladder.par == pattern.par]
        return list(_reuse([pattern, *stock], pattern, waiting, others))
    keys = (
        [] if lacks_clues else keys_like(assignment, rules, pattern, len(waiting), exclude, words)
    )
    puzzles = _puzzles_of(assignment, rules, pattern, keys)
    hands = defaultdict(list)
    for other in others:
        if other.key:
            hands[other.pupil_id].append(Exposure.of_puzzle(other))
    served = waiting[: len(puzzles)]
    dealt = [_copy_for(pk, pick_least_clashing(puzzles, hands[pk]), pattern) for pk in served]
    if len(dealt) < len(waiting):
        stock = _stock(assignment, rules, pattern, [*others, *dealt])
        dealt += _reuse(stock, pattern, waiting[len(dealt) :], [*others, *dealt])
    return dealt


def _puzzles_of(
    assignment: Assignment, rules: Rules, pattern: Puzzle, keys: list[list[str]]
) -> list[Puzzle]:
    """Unsaved ladders for those keys whose clues are all known. The pattern's clues come first."""
    clues = known_clues(assignment, (word for key in keys for word in key[1:]))
    for word, clue in lasting_clues(rules, pattern).items():
        # One from the library may speak of its own ladder's theme.
        if word not in clues or not is_library_clue(word, clue, assignment.lexicon):
            clues[word] = clue
    puzzles = []
    for key in keys:
        puzzle = Puzzle(start=key[0], end=key[-1])
        if not assignment.ladder_kind.asks_her_words:
            puzzle.result = describe_key(rules, key).result
        set_key(assignment, puzzle, key, clues)
        puzzles.append(puzzle)
    return [puzzle for puzzle in puzzles if puzzle.is_complete]


def _copy_for(pupil_id: int, puzzle: Puzzle, pattern: Puzzle) -> Puzzle:
    own = Puzzle(
        assignment_id=pattern.assignment_id,
        pupil_id=pupil_id,
        position=pattern.position,
        status=pattern.status,
        start=puzzle.start,
        end=puzzle.end,
        key=puzzle.key,
        clues=puzzle.clues,
        typed=puzzle.typed,
        names=puzzle.names or names_for(pattern.assignment.display_rules, pattern, puzzle.key),
        splits=puzzle.splits | pattern.splits,
    )
    own.result = SearchResult(puzzle.result.count, puzzle.result.shortest_steps)
    return own


def _stock(
    assignment: Assignment, rules: Rules, pattern: Puzzle, others: list[Puzzle]
) -> list[Puzzle]:
    """The ladders that may stand in for the pattern once the words run out."""
    length, words = len(rules.boxes(pattern.start)), her_words(rules, pattern)

    def may_borrow(puzzle: Puzzle) -> bool:
        return puzzle.status == Puzzle.Status.READY and not words

    stock = [
        puzzle
        for puzzle in [pattern, *others]
        if (puzzle.position == pattern.position or may_borrow(puzzle))
        and (puzzle.par, len(rules.boxes(puzzle.start))) == (pattern.par, length)
        and holds_words(puzzle.key, pattern, words)
        and not is_spoilt(rules, pattern, puzzle)
    ]
    # A pattern cannot change once a pupil has started, though it may hold an avoided word.
    if not stock and (key := repaired_key(assignment, rules, pattern)):
        stock = _puzzles_of(assignment, rules, pattern, [key])
    return stock or [pattern]


def _reuse(
    stock: list[Puzzle], pattern: Puzzle, waiting: list[int], others: list[Puzzle]
) -> Iterator[Puzzle]:
    """For each pupil, the ladder that fewest classmates have, and this pupil has not."""
    by_ends = {(puzzle.start, puzzle.end): puzzle for puzzle in stock}
    uses: Counter[tuple[str, str]] = Counter()
    hands = defaultdict(set)
    for puzzle in others:
        pair = puzzle.start, puzzle.end
        hands[puzzle.pupil_id].add(pair)
        if puzzle.pupil_id and puzzle.position == pattern.position:
            uses[pair] += 1
    for pupil_id in waiting:
        pair = min(by_ends, key=lambda pair: (pair in hands[pupil_id], uses[pair]))
        uses[pair] += 1
        yield _copy_for(pupil_id, by_ends[pair], pattern)


def deal_job(job: Job, progress: Progress) -> None:
    if job.assignment_id and (assignment := load_assignment(job.assignment_id)):
        deal(assignment, progress)


def deal_soon(assignment: Assignment) -> None:
    """Ask for a deal, if pupils are to get own ladders. A draft's are dealt for her to read."""
    if assignment.own_ladders:
        enqueue("deal", assignment=assignment)


def ask_for_missing_deal(assignment: Assignment) -> None:
    """For a pupil who lacks a ladder. However many ask, one deal is queued."""
    recent = Q(finished_at=None) | Q(finished_at__gt=timezone.now() - PAUSE_BETWEEN_DEALS)
    deals = assignment.jobs.filter(recent, kind="deal")
    if not deals.exists():
        with suppress(Conflict), lock_assignment(assignment) as locked:
            if not deals.exists():
                deal_soon(locked)


def deal_later(school_class: SchoolClass) -> None:
    """Call this when pupils have joined the class or changed groups."""
    for assignment in school_class.assignments.filter(own_ladders=True, deleted_at=None):
        deal_soon(assignment)
