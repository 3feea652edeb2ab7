"""How each set word went at a pupil's first try: the evidence for words, graphemes and patterns.

It is read from what submissions cache and from the wrong entries, in four queries for any class.
docs/reports.md says what counts, and why.
"""

import json
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime, timedelta
from enum import StrEnum
from functools import cache, cached_property, lru_cache
from typing import NamedTuple

from django.db.models import F, Q, QuerySet, TextField
from django.db.models.functions import Cast
from django.utils import timezone

from classroom.display.tiles import with_names
from classroom.kinds import KINDS
from classroom.kinds.climb import FirstTry
from classroom.models import Assignment, Entry, Puzzle, SchoolClass, Submission
from ladders import Rules, load_lexicon, normalize
from ladders.credit import Credit, SetWord
from ladders.languages import language_of
from ladders.reading import is_read
from ladders.suitability import is_unrepeatable

WORDS_REMEMBERED, CREDITS_REMEMBERED = 8_000, 24_000
Words = tuple[str, ...]


class Outcome(StrEnum):
    RIGHT = "right"
    WRONG = "wrong"
    HINT = "hint"  # taken before any try
    EMPTY = "empty"  # when the ladder was handed in


class Miss(NamedTuple):
    word: str
    faults: str


@dataclass(frozen=True)
class WordTry:
    """One way in which a rung went. Pupils who did the same share it."""

    puzzle: Puzzle
    position: int
    outcome: Outcome
    miss: Miss | None = None

    @cached_property
    def word(self) -> str:
        return normalize(self.puzzle.key[self.position])

    @cached_property
    def language(self) -> str:
        return language_of(self.puzzle.assignment.lexicon).code

    @cached_property
    def was_read(self) -> bool:
        return self.puzzle.assignment.reading_steps and is_read(self.position)

    @cached_property
    def shown(self) -> str:
        puzzle = self.puzzle
        rules = with_names(puzzle.assignment.display_rules, puzzle.key, puzzle.names)
        return rules.shown(puzzle.key[self.position])

    @cached_property
    def written(self) -> str:
        """What she wrote in its place, unless that is rude."""
        if self.miss and not is_unrepeatable(self.miss.word, self.miss.faults.split(), self.word):
            return self.miss.word
        return ""

    @cached_property
    def credit(self) -> Credit:
        assignment, key, splits = self.puzzle.assignment, self.puzzle.key, self.puzzle.splits
        if self.was_read or not (self.outcome == Outcome.RIGHT or self._is_misspelling):
            return Credit()
        above = normalize(key[self.position - 1]) if key[0] else ""  # a list has no steps
        asked = _set_word(
            assignment.lexicon,
            assignment.keep_accents or bool(assignment.graphemes),
            tuple(assignment.graphemes),
            (self.word, above),
            (tuple(splits.get(self.word, ())), tuple(splits.get(above, ()))),
        )
        return _credit(asked, self.miss.word if self.miss else "")

    @property
    def _is_misspelling(self) -> bool:
        """Another real word is a wrong answer to a clue, unless the word was spoken as well."""
        if not self.miss or "blocked" in self.miss.faults:
            return False
        kind = self.puzzle.assignment.ladder_kind
        return kind.by_sound or kind.speaks_unclued or "not_a_word" in self.miss.faults


@lru_cache(maxsize=WORDS_REMEMBERED)
def _set_word(
    lexicon: str, accents: bool, taught: Words, words: Words, splits: tuple[Words, Words]
) -> SetWord:
    rules = Rules(load_lexicon(lexicon), fold_diacritics=not accents)
    return SetWord(rules, words[0], words[1], taught, *splits)


_credit = lru_cache(maxsize=CREDITS_REMEMBERED)(SetWord.credit)


class LadderTries(NamedTuple):
    at: datetime
    tries: list[WordTry]


def work_in(school_class: SchoolClass) -> QuerySet[Submission]:
    return Submission.objects.filter(
        assignment__school_class=school_class, assignment__deleted_at=None
    )


def done_within(submissions: QuerySet[Submission], days: int | None) -> QuerySet[Submission]:
    """Those that were last worked on in that time. A test counts once it is handed in."""
    is_marked = Q(finished_at__isnull=False) | Q(assignment__mode=Assignment.Mode.PRACTICE)
    done = submissions.filter(is_marked, started_at__isnull=False).order_by()
    return done.filter(active_at__gte=timezone.now() - timedelta(days=days)) if days else done


def first_tries_in(
    submissions: QuerySet[Submission], days: int | None = None
) -> dict[int, list[LadderTries]]:
    """By pupil, her ladders of set words, the earliest first."""
    kinds = [name for name, kind in KINDS.items() if not kind.any_route]
    submissions = done_within(submissions, days).filter(assignment__kind__in=kinds)
    # As text, since thousands of them are the same few lists.
    states = submissions.annotate(
        firsts=Cast("first_tries", TextField()),
        codes=Cast("faults", TextField()),
        is_finished=Q(finished_at__isnull=False),
        is_overruled=Q(override__gte=F("full_marks"), marks__lt=F("full_marks")),
    )
    columns = ("firsts", "codes", "is_finished", "is_overruled")
    rows = list(states.values_list("active_at", "pk", "pupil", "puzzle", *columns))
    puzzles, misses, rung = _puzzles_of(submissions), _first_misses(submissions), cache(WordTry)

    @cache
    def tries_at(
        puzzle: Puzzle,
        firsts: str,
        codes: str,
        finished: bool,
        missed: tuple[tuple[int, Miss], ...],
    ) -> list[WordTry]:
        rungs = _rungs(puzzle, json.loads(firsts), json.loads(codes), finished, dict(missed))
        return [rung(puzzle, *each) for each in rungs]

    found = defaultdict(list)
    for at, pk, pupil_id, puzzle_id, firsts, codes, finished, overruled in sorted(rows):
        if puzzle := puzzles.get(puzzle_id):  # or it was erased just now
            missed = tuple((at, miss) for at, miss in misses.get(pk, {}).items() if miss)
            tries = tries_at(puzzle, firsts, codes, finished, missed)
            if overruled:
                tries = [each for each in tries if each.outcome == Outcome.RIGHT]
            found[pupil_id].append(LadderTries(at, tries))
    return dict(found)


def _puzzles_of(submissions: QuerySet[Submission]) -> dict[int, Puzzle]:
    puzzles = Puzzle.objects.filter(pk__in=submissions.values("puzzle")).order_by()
    found = puzzles.only("assignment", "key", "names", "splits").in_bulk()
    worked_on = Assignment.objects.filter(pk__in=submissions.values("assignment")).order_by()
    assignments = worked_on.select_related("school_class").in_bulk()
    found = {pk: puzzle for pk, puzzle in found.items() if puzzle.assignment_id in assignments}
    for puzzle in found.values():
        puzzle.assignment = assignments[puzzle.assignment_id]
    return found


def _first_misses(submissions: QuerySet[Submission]) -> dict[int, dict[int, Miss | None]]:
    """By submission and position, the first wrong word, or None if a hint came before it."""
    entries = Entry.objects.filter(
        Q(kind=Entry.Kind.HINT) | (Q(kind=Entry.Kind.WORD) & ~Q(faults="")),
        submission__in=submissions.values("pk"),
    ).exclude(outcome=Entry.Outcome.SET_ASIDE)
    misses: dict[int, dict[int, Miss | None]] = defaultdict(dict)
    # A sheet replaces what was done online.
    in_order = entries.order_by("-on_paper", "pk")
    for pk, at, word, faults in in_order.values_list("submission", "position", "word", "faults"):
        misses[pk].setdefault(at, Miss(word, faults) if faults else None)
    return misses


def _rungs(
    puzzle: Puzzle,
    firsts: list[str],
    faults: list[list[str]],
    finished: bool,
    misses: dict[int, Miss],
) -> Iterator[tuple[int, Outcome, Miss | None]]:
    assignment, par = puzzle.assignment, len(puzzle.key) - 1
    shows_end = assignment.ladder_kind.shows_end(hide_end=assignment.hide_end, par=par)
    rungs = zip(range(1, par + 1 - shows_end), firsts[1:], faults[1:], strict=False)
    for position, first, bad in rungs:
        miss = misses.get(position)
        if not first:
            if finished:
                yield position, Outcome.EMPTY, None
        elif first == FirstTry.RIGHT and not bad:
            yield position, Outcome.RIGHT, None
        elif first == FirstTry.HINT and not miss:
            yield position, Outcome.HINT, None
        elif not (miss and _is_accepted(puzzle, miss.word)):
            yield position, Outcome.WRONG, miss


def _is_accepted(puzzle: Puzzle, word: str) -> bool:
    assignment = puzzle.assignment
    is_allowed = word in assignment.allowed or word in assignment.school_class.allowed
    return is_allowed and word not in puzzle.key
