"""Which graphemes pupils put in each other's place, in phonics chains."""

from collections import Counter, defaultdict
from dataclasses import dataclass
from functools import cache

from django.db.models import Count, QuerySet

from classroom.assignments.rules import rules_of
from classroom.display.tiles import as_written
from classroom.models import Assignment, Puzzle, Submission
from classroom.reports.tries import tries_in
from ladders import confusions

PAIRS_IN_A_FOLLOW_UP = 3


@dataclass(frozen=True)
class Confusion:
    wanted: str
    given: str
    times: int
    pupil_ids: list[int]


def confusions_in(
    assignments: list[Assignment], submissions: QuerySet[Submission]
) -> tuple[list[Confusion], dict[int, list[Confusion]]]:
    """The confusions of the whole class, and each pupil's by id. The most frequent come first."""
    rules = {a.pk: rules_of(a) for a in assignments if a.ladder_kind.by_sound}
    if not rules:
        return [], {}
    faulted = tries_in(submissions.filter(assignment__in=list(rules))).exclude(faults="")
    columns = ("submission__pupil", "submission__puzzle", "position", "word")
    tries = list(faulted.values_list(*columns).annotate(Count("pk")))
    chains = Puzzle.objects.filter(assignment__in=list(rules))
    puzzles = chains.only("assignment", "key", "names", "splits").in_bulk()

    @cache
    def swaps(puzzle_id: int, position: int, word: str) -> list[tuple[str, str]]:
        puzzle = puzzles[puzzle_id]
        return confusions(
            as_written(rules[puzzle.assignment_id], puzzle), puzzle.key[position], word
        )

    pairs: dict[tuple[str, str], Counter[int]] = defaultdict(Counter)
    for pupil_id, puzzle_id, position, word, times in tries:
        for pair in swaps(puzzle_id, position, word):
            pairs[pair][pupil_id] += times
    by_pupil = defaultdict(list)
    for pair, pupils in pairs.items():
        for pupil_id, times in pupils.items():
            by_pupil[pupil_id].append(Confusion(*pair, times, [pupil_id]))
    together = [Confusion(*pair, pupils.total(), sorted(pupils)) for pair, pupils in pairs.items()]
    return _ranked(together), {pk: _ranked(own) for pk, own in by_pupil.items()}


def _ranked(confusions: list[Confusion]) -> list[Confusion]:
    return sorted(confusions, key=lambda each: (-each.times, each.wanted, each.given))


def graphemes_to_practise(confusions: list[Confusion]) -> list[str]:
    """Both sides of the most frequent confusions, since telling them apart is the lesson."""
    worst = confusions[:PAIRS_IN_A_FOLLOW_UP]
    return list(dict.fromkeys(side for each in worst for side in (each.wanted, each.given)))
