"""What a pupil missed, in My climb or in finished assignments, and has not had right since."""

from collections.abc import Collection
from dataclasses import dataclass
from operator import attrgetter

from classroom.assignments.missed_words import outcomes
from classroom.models import Assignment, Pupil, Puzzle, Submission
from classroom.my_climb.rows import submission_of
from ladders import normalize

LADDERS_RECALLED = 100  # of each sort


@dataclass(frozen=True)
class Miss:
    word: str
    work: Submission

    @property
    def assignment(self) -> Assignment:
        return self.work.assignment

    def stretch(self, steps: int) -> Puzzle:
        """The part of its ladder that asks for the word again."""
        whole = self.work.puzzle
        first = max(0, min(whole.key.index(self.word, 1) - 1, len(whole.key) - 1 - steps))
        key = whole.key[first : first + steps + 1]
        if not whole.start:  # a list to hear and spell
            key[0] = ""
        return Puzzle(
            start=key[0],
            end=key[-1],
            key=key,
            clues=whole.clues[first : first + steps],
            # Words from a teacher's own list may be in no other.
            typed=whole.typed or bool(self.assignment.word_list_id),
            names=whole.names,
            splits=whole.splits,
        )


def _outcomes(work: Submission) -> dict[str, bool]:
    """Where any route is right, it is the way to the end word that was found or missed."""
    key, kind = work.puzzle.key, work.assignment.ladder_kind
    if kind.any_route:
        return {key[-1]: work.valid and not work.hints}
    is_given = kind.shows_end(hide_end=work.assignment.hide_end, par=len(key) - 1)
    return outcomes(key[:-1] if is_given else key, work.first_tries, work.faults, finished=True)


def misses_of(pupil: Pupil, secret_assignments: Collection[int] = ()) -> list[Miss]:
    """Those of her present class, the longest waiting first."""
    answers = Submission.objects.visible_to(pupil).filter(
        assignment__school_class=pupil.school_class_id, finished_at__isnull=False, reopened=False
    )
    answers = answers.exclude(assignment__in=secret_assignments).order_by("-active_at")
    finished = list(answers.select_related("assignment", "puzzle")[:LADDERS_RECALLED])
    climbed = pupil.climb_ladders.finished().filter(school_class=pupil.school_class_id)
    for ladder in climbed.defer("log").reverse()[:LADDERS_RECALLED]:
        finished.append(submission_of(ladder))
    misses: dict[tuple[str, str], Miss] = {}
    for work in sorted(finished, key=attrgetter("finished_at")):
        for word, is_right in _outcomes(work).items():
            name = work.assignment.kind, normalize(word)
            misses.pop(name, None)
            if not is_right:
                misses[name] = Miss(word, work)
    return list(misses.values())
