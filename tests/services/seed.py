"""Rows for the failure tests. This runs inside an installation, by `Installation.python`."""

import json
import secrets

from tests.factories import client_for, make_assignment, make_class, make_pupil, make_teacher

PLAYERS = 6


def _session(user):
    return client_for(user).cookies["sessionid"].value


def school(assignments, pupils):
    teacher = make_teacher(f"Rivera{secrets.token_hex(3)}", is_admin=True)
    school_class = make_class(teacher, code=secrets.token_hex(4))
    children = [make_pupil(school_class, "Zephyrine", f"Quill{n}") for n in range(pupils)]
    made = [make_assignment(school_class, title=f"Lesson {n}") for n in range(assignments)]
    seeded = {
        "teacher": _session(teacher),
        "pupils": [_session(child) for child in children[:PLAYERS]],
        "assignments": [(assignment.pk, assignment.puzzles.get().pk) for assignment in made],
    }
    print(json.dumps(seeded))
