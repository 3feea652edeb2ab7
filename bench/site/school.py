"""Classes to put under load. This runs inside the installation, and prints what a client needs."""

import json

from classroom.classes.membership import add_pupils
from classroom.models import Assignment
from tests.factories import COLD_WARM, client_for, make_assignment, make_class, make_teacher

CLASS_SIZE = 25
LADDERS = 8


def described(assignment: Assignment) -> dict[str, object]:
    return {
        "assignment": assignment.pk,
        "puzzles": [puzzle.pk for puzzle in assignment.puzzles.all()],
        "cards": list(assignment.school_class.pupils.values_list("card_token", flat=True)),
    }


def make_school(pupils: int) -> None:
    classes = []
    for number in range(-(-pupils // CLASS_SIZE)):
        teacher = make_teacher(f"Teacher{number}")
        school_class = make_class(teacher, f"Class {number}")
        size = min(CLASS_SIZE, pupils - number * CLASS_SIZE)
        add_pupils(school_class, [(f"Pupil{n}", "Example") for n in range(size)])
        assignment = make_assignment(school_class, [COLD_WARM] * LADDERS)
        session = client_for(teacher).cookies["sessionid"].value
        classes.append({"session": session, **described(assignment)})
    pack = make_assignment(Assignment.objects.earliest("pk").school_class, [COLD_WARM] * 4)
    print(json.dumps({"classes": classes, "pack": pack.pk}))
