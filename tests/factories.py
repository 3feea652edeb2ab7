"""Rows for tests, made directly."""

import itertools
import secrets

from django.test import Client
from django.utils import timezone

from classroom.answers.log import Event, open_submission, record
from classroom.models import Assignment, Pupil, Puzzle, SchoolClass, Teacher
from classroom.web.access import PUPIL_KEY, ROUND_KEY

PASSWORD = "a long test password"
COLD_WARM = ["cold", "cord", "card", "ward", "warm"]
_codes = ("".join(code) for code in itertools.product("34679", repeat=6))


def make_teacher(name, **fields):
    return Teacher.objects.create_teacher(f"{name.lower()}@example.org", name, PASSWORD, **fields)


def make_class(teacher, name="Robins", **fields):
    school_class = SchoolClass.objects.create(name=name, **{"code": next(_codes), **fields})
    school_class.teachers.add(teacher)
    return school_class


def make_pupil(school_class, first_name="Ada", last_name="Okafor", **fields):
    fields = {"picture_password": "sun fish tree", "word_password": "red fox", **fields}
    return Pupil.objects.create(
        school_class=school_class, first_name=first_name, last_name=last_name, **fields
    )


def make_assignment(school_class, keys=(COLD_WARM,), clues=(), **fields):
    """An assigned, solved assignment with a puzzle for each key."""
    fields = {"title": "Warm up", "assigned_at": timezone.now(), **fields}
    assignment = Assignment.objects.create(school_class=school_class, **fields)
    for position, key in enumerate(keys, 1):
        Puzzle.objects.create(
            assignment=assignment,
            position=position,
            status=Puzzle.Status.READY,
            start=key[0],
            end=key[-1],
            key=list(key),
            clues=list(clues),
            solution={"count": 1, "shortest_steps": len(key) - 1},
        )
    return assignment


def client_for(user):
    """A test client signed in as this teacher or pupil."""
    client = Client()
    if isinstance(user, Teacher):
        client.force_login(user)
    elif user is not None:
        session = client.session
        session[PUPIL_KEY] = user.card_token
        session[ROUND_KEY] = Pupil.objects.get(pk=user.pk).sign_in_round
        session.save()
    return client


def climb(puzzle, pupil, *moves):
    """Type these words. "<back>", "<hint>" and "<hand_in>" do what they say.

    With "^" before it, a move is made upward from the end word.
    """
    submission = open_submission(puzzle, pupil)
    for move in moves:
        upward, move = move.startswith("^"), move.lstrip("^")
        kind, word = (move.strip("<>"), "") if move.startswith("<") else ("word", move)
        submission = record(submission.pk, [Event(secrets.token_hex(8), kind, word, upward=upward)])
    return submission
