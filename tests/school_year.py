"""A class with a ladder for each school day, most of them answered."""

import random
from datetime import time, timedelta

from django.db import transaction
from django.utils import timezone

from classroom.answers.log import blank_submission
from classroom.models import Puzzle, Series, Submission
from tests.factories import COLD_WARM, climb, make_assignment, make_class, make_pupil

KEYS = [COLD_WARM, ["cat", "cot", "dot", "dog"], ["head", "heal", "teal", "tell", "tall", "tail"]]
OWN_KEY = ["pig", "big", "bag", "bat"]
DAY = timedelta(days=1)
ANSWER = ("ladder", "faults", "first_tries", "valid", "marks", "hints")


@transaction.atomic
def make_year(teacher, assignments, pupils=30, *, to_come=3, in_series=0, own_every=10):
    """The last `to_come` have not opened, and the last `in_series` are a series.

    Each has three ladders. Every tenth is a test, and one in `own_every` deals own ladders. A
    pupil skips one in ten, and stops part of the way through one in ten. Answers are copies of
    real climbs. Nobody has begun today's.
    """
    school_class, luck = make_class(teacher, f"Year of {assignments}"), random.Random(1)
    children = [make_pupil(school_class, f"Pupil {n:02}", "Example") for n in range(pupils)]
    models = _real_answers(make_class(teacher, "Models", archived_at=timezone.now()))
    series = in_series and Series.objects.create(
        school_class=school_class, title="Morning ladders", opens=time(0, 0)
    )
    now, answers = timezone.now(), []
    for number in range(assignments):
        opens = now + (number + 1 + to_come - assignments) * DAY
        assignment = make_assignment(
            school_class,
            KEYS,
            title=f"Ladders, {opens:%d %B}",
            assigned_at=min(opens, now),
            opens_at=opens,
            due_at=opens + 2 * DAY,
            mode="test" if number % 10 == 1 else "practice",
            own_ladders=(number + 7) % own_every == 0,
            series=series if number >= assignments - in_series else None,
        )
        shared = list(assignment.puzzles.all())
        for pupil in children:
            puzzles = _deal(shared, pupil) if assignment.own_ladders else shared
            begun = 3 if assignment.is_test else luck.choices([0, 1, 2, 3], [2, 1, 1, 16])[0]
            for puzzle in puzzles[: begun if opens < now else 0]:
                answer = blank_submission(assignment, puzzle)
                model = luck.choice(models[puzzle.start])
                vars(answer).update({name: getattr(model, name) for name in ANSWER})
                answer.pupil, answer.started_at = pupil, opens
                answer.finished_at = answer.active_at = min(now, opens + luck.random() * 2.2 * DAY)
                answers.append(answer)
    Submission.objects.bulk_create(answers, batch_size=500)
    return school_class


def _real_answers(school_class):
    sure, unsure = make_pupil(school_class), make_pupil(school_class)
    return {
        puzzle.start: [
            climb(puzzle, sure, *puzzle.key[1:]),
            climb(puzzle, unsure, "<hint>", *puzzle.key[2:]),
        ]
        for puzzle in make_assignment(school_class, [*KEYS, OWN_KEY]).puzzles.all()
    }


def _deal(patterns, pupil):
    keys = [KEYS[0], OWN_KEY, KEYS[2]]
    return Puzzle.objects.bulk_create(
        Puzzle(
            assignment=pattern.assignment,
            pupil=pupil,
            position=pattern.position,
            status=Puzzle.Status.READY,
            start=key[0],
            end=key[-1],
            key=key,
        )
        for pattern, key in zip(patterns, keys, strict=True)
    )
