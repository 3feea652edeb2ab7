"""What My climb must not give away: drafts, work that has not opened, and open tests."""

from dataclasses import dataclass
from datetime import timedelta
from itertools import pairwise

from django.db.models import Exists, OuterRef, Q
from django.db.models.functions import Now
from django.utils import timezone

from classroom.assignments.keys import repeats
from classroom.assignments.rules import rules_of
from classroom.kinds import KINDS
from classroom.models import Assignment, Extension, Group, Pupil, Puzzle, Submission
from classroom.models.submissions import SETTLED
from ladders import fold, normalize
from ladders.generate.clues import avoided_in
from ladders.generate.giveaways import Exposure
from ladders.suitability import may_offer

WAIT_FOR_ABSENTEES = timedelta(days=14)


@dataclass(frozen=True)
class Secrets:
    assignment_ids: set[int]
    keys: list[list[str]]  # without capitals and accents
    spelling_words: set[str]

    def shared_steps(self, key: list[str]) -> int:
        steps = {frozenset(step) for other in self.keys for step in pairwise(other)}
        return sum(frozenset(step) in steps for step in pairwise(_plain(key)))

    def are_kept_by(self, puzzle: Puzzle) -> bool:
        """A first reader has few words, so a single step in common gives no ladder away."""
        key = _plain(puzzle.key)
        both_ways = [way for other in self.keys for way in (other, other[::-1])]
        return not (
            Exposure.of([*key, *puzzle.clues], ()).clashes_with(
                Exposure.of((), self.spelling_words)
            )
            or any((other[0], other[-1]) == (key[0], key[-1]) for other in both_ways)
            or repeats(key, both_ways)
            or any(repeats(other, [key]) for other in both_ways)
        )


def _plain(key: list[str]) -> list[str]:
    return [fold(normalize(word)) for word in key]


def _open_tests(pupil: Pupil) -> set[int]:
    """The tests of her class with a ladder that some pupil has yet to hand in.

    A pupil who was away may never do so, so a test that has long lain untouched is over.
    """
    lately = timezone.now() - WAIT_FOR_ABSENTEES
    test = OuterRef("assignment")
    handed_in = Submission.objects.filter(
        SETTLED,
        reopened=False,
        assignment=OuterRef(test),
        puzzle__position=OuterRef(OuterRef("position")),
    )
    whole_class = Assignment.objects.filter(pk=OuterRef(test), whole_class=True)
    in_a_group = Group.objects.filter(pupils=OuterRef("pk"), assignments=OuterRef(test))
    owing = Pupil.objects.present().filter(
        Exists(whole_class) | Exists(in_a_group) | Q(assignments=test),
        ~Q(pk__in=handed_in.values("pupil")),  # by test: a pupil has a year of answers
        school_class=pupil.school_class_id,
    )
    ladders = Puzzle.objects.filter(
        Q(assignment__assigned_at__gt=lately)
        | Q(assignment__opens_at__gt=lately)
        | Q(assignment__due_at__gt=lately)
        | Exists(Extension.objects.filter(assignment=test, due_at__gt=lately))
        | Exists(Submission.objects.filter(assignment=test, active_at__gt=lately)),
        Exists(owing),
        pupil=None,
        assignment__school_class=pupil.school_class_id,
        assignment__mode=Assignment.Mode.TEST,
    )
    return set(ladders.values_list("assignment", flat=True))


def secrets_from(pupil: Pupil) -> Secrets:
    hidden = Q(assigned_at=None) | Q(opens_at__gt=Now()) | Q(pk__in=_open_tests(pupil))
    assignments = pupil.school_class.assignments.filter(hidden, deleted_at=None)
    puzzles = Puzzle.objects.filter(
        Q(assignment__in=assignments) | Q(unread=True),
        Q(pupil=None) | Q(pupil=pupil),
        assignment__school_class=pupil.school_class_id,
        assignment__deleted_at=None,
    )
    keys, words = [], set()
    for kind, key in puzzles.exclude(key=[]).values_list("assignment__kind", "key"):
        if KINDS[kind].asks_her_words:
            words |= set(map(normalize, key[1:]))
        else:
            keys.append(_plain(key))
    return Secrets(set(assignments.values_list("pk", flat=True)), keys, words)


def may_be_given(assignment: Assignment, puzzle: Puzzle, secrets: Secrets) -> bool:
    """Whether the ladder keeps the secrets, and is fit for a child whose teacher never saw it."""
    rules = rules_of(assignment)
    return (
        secrets.are_kept_by(puzzle)
        and may_offer(rules, *filter(None, map(normalize, puzzle.key)))
        and not avoided_in(rules, " ".join(puzzle.clues))
    )
