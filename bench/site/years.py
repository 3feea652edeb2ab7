"""Classes with a year of work each. This runs inside the installation."""

import json

from django.db import connection, transaction
from django.urls import reverse

from classroom.classes.membership import add_pupils
from classroom.models import Entry, Pupil, Puzzle, Submission
from tests.factories import COLD_WARM, client_for, climb, make_assignment, make_class, make_teacher

PUPILS, ASSIGNMENTS, LADDERS = 25, 40, 2
TRIES = ["card", "cord", "cxrd", "curt", "card", "warm", "wxrd", "ward", "worm", "warm"]
RUNGS_A_CLASS = PUPILS * ASSIGNMENTS * LADDERS * len(TRIES)


@transaction.atomic
def make_years(rungs: int) -> None:
    """One answer is really climbed, and copied to every pupil and ladder."""
    for number in range(rungs // RUNGS_A_CLASS):
        teacher = make_teacher(f"Teacher{number}")
        school_class = make_class(teacher)
        add_pupils(school_class, [(f"Pupil{n}", "Example") for n in range(PUPILS)])
        for _week in range(ASSIGNMENTS):
            assignment = make_assignment(school_class, [COLD_WARM] * LADDERS)
    model = climb(assignment.puzzles.all()[0], school_class.pupils.all()[0], *TRIES)
    _copy_everywhere(model)
    pages = {
        "classes": reverse("classes"),
        "class": reverse("class", args=[school_class.pk]),
        "live board": reverse("assignment-live", args=[assignment.pk]),
        "answers": reverse("assignment-answers", args=[assignment.pk]),
        "one answer": reverse("submission", args=[model.pk]),
        "class report": reverse("class-report", args=[school_class.pk]),
        "pupil report": reverse("pupil-report", args=[model.pupil_id]),
        "gradebook": reverse("class-gradebook", args=[school_class.pk]),
    }
    print(json.dumps({"session": client_for(teacher).cookies["sessionid"].value, "pages": pages}))


def _copy_everywhere(model: Submission) -> None:
    same = ["ladder", "faults", "valid", "marks", "full_marks", "started_at", "finished_at"]
    state = {name: getattr(model, name) for name in same}
    for puzzle in Puzzle.objects.select_related("assignment"):
        pupils = Pupil.objects.filter(school_class=puzzle.assignment.school_class_id)
        Submission.objects.bulk_create(
            Submission(assignment=puzzle.assignment, puzzle=puzzle, pupil_id=pk, **state)
            for pk in pupils.values_list("pk", flat=True)
            if (puzzle.pk, pk) != (model.puzzle_id, model.pupil_id)
        )
    columns = [f'"{f.column}"' for f in Entry._meta.fields if f.name not in ("id", "submission")]
    with connection.cursor() as cursor:
        cursor.execute(
            f"INSERT INTO classroom_entry (submission_id, {', '.join(columns)})"
            f" SELECT s.id, {', '.join(f'e.{column}' for column in columns)}"
            " FROM classroom_submission s, classroom_entry e"
            " WHERE e.submission_id = %s AND s.id <> %s ORDER BY s.id, e.id",
            [model.pk, model.pk],
        )
