"""The spelling words that a pupil missed, which come back in her next set until she has them.

They are a hear-and-spell list of her own, after the class's ladders. It is settled when she opens
the set or a class pack is made, whichever is first, so that screen and paper agree.
"""

from collections import defaultdict
from collections.abc import Collection, Sequence

from django.db.models import Q

from classroom.assignments.clues import known_clues, set_key
from classroom.assignments.locks import lock_assignment, teachers_puzzles
from classroom.assignments.rules import rules_of
from classroom.kinds.climb import FirstTry
from classroom.models import Assignment, Puzzle, Submission
from classroom.models.assignments import PuzzleQuerySet
from classroom.models.batches import batches, short_transaction
from ladders import Rules, fold
from ladders.generate.clues import avoided_in
from ladders.generate.giveaways import Exposure
from ladders.languages import language_of
from ladders.lexicon import either_case

MAX_RETURNING_WORDS = 10


def outcomes(
    key: Sequence[str], first_tries: Sequence[str], faults: Sequence[Sequence[str]], finished: bool
) -> dict[str, bool]:
    """Whether each word was right at the first try. One left empty counts once it is handed in."""
    rungs = zip(key[1:], first_tries[1:], faults[1:], strict=False)
    return {
        word: first == FirstTry.RIGHT and not bad for word, first, bad in rungs if first or finished
    }


def _still_missed(
    assignment: Assignment, rules: Rules, pupil_ids: Collection[int]
) -> dict[int, list[str]]:
    """By pupil, the words whose last try in this class was a miss, the longest waiting first."""
    work = Submission.objects.filter(
        Q(finished_at__isnull=False) | Q(assignment__mode=Assignment.Mode.PRACTICE),
        pupil__in=pupil_ids,
        assignment__school_class=assignment.school_class_id,
        assignment__kind=assignment.kind,
        assignment__lexicon__in=language_of(assignment.lexicon).lexicons,
        assignment__deleted_at=None,
    ).exclude(assignment=assignment)
    missed: dict[int, dict[str, str]] = defaultdict(dict)
    for pupil_id, key, names, first_tries, faults, finished_at in work.order_by(
        "active_at", "pk"
    ).values_list("pupil", "puzzle__key", "puzzle__names", "first_tries", "faults", "finished_at"):
        for word, is_right in outcomes(key, first_tries, faults, bool(finished_at)).items():
            missed[pupil_id].pop(rules.identity(word), None)
            if not is_right:
                # Only its own spelling tells a list's Essen from essen.
                is_noun = word in names and word in either_case(rules.lexicon.language)
                missed[pupil_id][rules.identity(word)] = word.capitalize() if is_noun else word
    return {pupil_id: list(words.values()) for pupil_id, words in missed.items() if words}


def _unsettled_lists(assignment: Assignment, pupil_ids: Collection[int]) -> list[Puzzle]:
    """The lists, unsaved, of those pupils who have none yet and have not begun the set."""
    if not (assignment.missed_words_return and assignment.ladder_kind.asks_her_words):
        return []
    begun = assignment.submissions.filter(pupil__in=pupil_ids, started_at__isnull=False)
    settled = {
        *begun.values_list("pupil", flat=True),
        *_stored(assignment, pupil_ids).values_list("pupil", flat=True),
    }
    rules = rules_of(assignment)
    missed = _still_missed(assignment, rules, set(pupil_ids) - settled)
    if not missed:
        return []
    # A word that the set asks for anyway is not asked twice, and one that it shows must wait.
    texts = [text for p in teachers_puzzles(assignment) for text in (*p.key, *p.clues)]
    in_set = Exposure.of(texts, ()).shown | set(map(fold, texts))
    clues = known_clues(assignment, {word for words in missed.values() for word in words})
    lists = []
    for pupil_id, words in missed.items():
        due = [w for w in words if fold(w) not in in_set and not rules.avoids(rules.identity(w))]
        if due := due[:MAX_RETURNING_WORDS]:
            own = Puzzle(
                assignment=assignment,
                pupil_id=pupil_id,
                position=Puzzle.MISSED_WORDS_POSITION,
                end=due[-1],
            )
            set_key(assignment, own, ["", *due], clues)
            lists.append(own)
    return lists


def _stored(assignment: Assignment, pupil_ids: Collection[int]) -> PuzzleQuerySet:
    return assignment.puzzles.filter(position=Puzzle.MISSED_WORDS_POSITION, pupil__in=pupil_ids)


def returning_words(assignment: Assignment, pupil_ids: Collection[int]) -> dict[int, Puzzle]:
    """By pupil, the list that she has, or (unsaved) the one that she would get now."""
    lists = [*_stored(assignment, pupil_ids), *_unsettled_lists(assignment, pupil_ids)]
    return {own.pupil_id: own for own in lists if own.pupil_id}


def settle_returning_words(assignment: Assignment, pupil_ids: Collection[int]) -> None:
    """Store the lists that these pupils are due."""
    for batch in batches(_unsettled_lists(assignment, pupil_ids)):
        with short_transaction(), lock_assignment(assignment):
            Puzzle.objects.bulk_create(batch, ignore_conflicts=True)  # another tab came first


def withdraw_returning_words(assignment: Assignment, holding_avoided: Rules | None = None) -> None:
    """Delete the unopened lists, or those with a word that these rules avoid. Lock it first."""
    lists = assignment.puzzles.filter(position=Puzzle.MISSED_WORDS_POSITION, submissions=None)
    if rules := holding_avoided:
        spoilt = (own.pk for own in lists if avoided_in(rules, " ".join([*own.key, *own.clues])))
        lists = lists.filter(pk__in=list(spoilt))
    lists.delete()
