from datetime import timedelta

import pytest
from django.db import connection
from django.utils import timezone

from classroom.assignments.lifecycle import restore
from classroom.classes import erasure, purge
from classroom.classes.membership import move_pupils
from classroom.errors import Conflict
from classroom.jobs.queue import enqueue
from classroom.jobs.runner import drain
from classroom.models import Assignment, Document, Entry, Job, Pupil, SchoolClass, Submission
from tests.factories import PASSWORD, client_for, climb, make_assignment, make_class, make_pupil


@pytest.fixture
def answer(assignment, pupil):
    return climb(assignment.puzzles.get(), pupil, "cord")


def expire(*rows):
    for row in rows:
        type(row).objects.filter(pk=row.pk).update(deleted_at=timezone.now() - timedelta(31))


def test_no_statement_grows_with_the_class(teacher, school_class):
    """PostgreSQL takes 65,535 parameters, and a class may have more answers than that."""
    pupils = [make_pupil(school_class) for _ in range(20)]
    assignment = make_assignment(school_class, [["cat", "cot"]] * 20)
    answers = Submission.objects.bulk_create(
        Submission(assignment=assignment, puzzle=puzzle, pupil=pupil, full_marks=4)
        for puzzle in assignment.puzzles.all()
        for pupil in pupils
    )
    Entry.objects.bulk_create(Entry(submission=answer, client_id="1") for answer in answers)
    client, sizes = client_for(teacher), []

    def count_parameters(execute, sql, parameters, *rest):
        sizes.append(len(parameters or ()))
        return execute(sql, parameters, *rest)

    with connection.execute_wrapper(count_parameters):
        url = f"/api/v1/classes/{school_class.pk}/erase/"
        response = client.post(url, {"name": "Robins"}, content_type="application/json")
    assert response.status_code == 204
    assert not SchoolClass.objects.exists()
    assert max(sizes) < len(answers)
    assert len(sizes) < len(answers)  # nor is there a query for each


@pytest.mark.parametrize("erased", ["pupil", "class", "account"])
def test_a_large_erasure_on_the_pages_is_a_job(monkeypatch, teacher, pupil, answer, erased):
    monkeypatch.setattr(purge, "ROWS_AT_ONCE", 1)
    url, name = {
        "pupil": (f"/pupils/{pupil.pk}/erase/", "Ada Okafor"),
        "class": (f"/classes/{pupil.school_class_id}/erase/", "Robins"),
        "account": ("/account/erase/", ""),
    }[erased]
    client = client_for(teacher)
    client.post(url, {"name": name, "password": PASSWORD})
    assert ("Erasing…" in client.get("/classes/").content.decode()) == (erased != "account")
    erasure.empty_bin()  # leaves it to the job
    assert Submission.objects.exists()
    drain()
    assert Job.objects.get().status == Job.Status.DONE
    assert not Pupil.objects.exists()
    assert SchoolClass.objects.count() == (erased == "pupil")


def test_an_interrupted_class_is_out_of_sight_and_the_chore_finishes(
    teacher, school_class, pupil, answer
):
    client, pupils_client = client_for(teacher), client_for(pupil)
    erasure.begin_erasing_class(school_class)
    assert b"Robins" not in client.get("/classes/").content
    assert client.post(f"/classes/{school_class.pk}/restore/").status_code == 404
    assert client.get(f"/classes/{school_class.pk}/export/").status_code == 404
    assert pupils_client.get("/my/").status_code == 302
    with pytest.raises(SchoolClass.DoesNotExist):  # a request that found it a moment earlier
        erasure.set_deleted(school_class, False)
    with pytest.raises(Pupil.DoesNotExist):
        move_pupils([pupil], wrens := make_class(teacher, "Wrens"))
    erasure.empty_bin()
    assert (SchoolClass.objects.get(), Pupil.objects.count()) == (wrens, 0)


def test_an_interrupted_pupil_has_no_name_and_the_chore_finishes(
    teacher, school_class, assignment, pupil, classmate, answer
):
    job = enqueue("print", teacher=teacher, assignment=assignment)
    pdf = Document.objects.create(job=job, pages=1, expires_at=timezone.now() + timedelta(1))
    client, pupils_client = client_for(teacher), client_for(pupil)
    erasure.begin_erasing_pupil(pupil)
    for page in ("pupils", "gradebook", "export"):
        response = client.get(f"/classes/{school_class.pk}/{page}/")
        assert b"Larsen" in response.content
        assert b"Okafor" not in response.content
    assert client.get(f"/pupils/{pupil.pk}/").status_code == 404
    assert client.get(pdf.get_absolute_url()).status_code == 404
    assert pupils_client.get("/my/").status_code == 302
    erasure.empty_bin()
    assert (SchoolClass.objects.get(), Pupil.objects.get()) == (school_class, classmate)
    assert not Document.objects.exists()


def test_an_interrupted_assignment_cannot_be_restored(monkeypatch, teacher, assignment, answer):
    expire(assignment)
    with monkeypatch.context() as stopped:
        stopped.setattr(erasure, "purge_assignment", lambda assignment: None)
        erasure.empty_bin()
    assert not Assignment.objects.visible_to(teacher, deleted=True).exists()
    with pytest.raises(Conflict):
        restore(assignment)
    erasure.empty_bin()
    assert not Assignment.objects.exists()


def test_a_class_that_fails_does_not_stop_the_bin(monkeypatch, caplog, teacher, assignment):
    first, second = make_class(teacher, "Auks"), make_class(teacher, "Wrens")
    expire(first, second, assignment)

    def watched_purge(classes):
        if first in classes:
            raise RuntimeError
        purge.purge(classes)

    monkeypatch.setattr(erasure, "purge", watched_purge)
    erasure.empty_bin()
    assert [each.name for each in SchoolClass.objects.all()] == ["Auks", "Robins"]
    assert not Assignment.objects.exists()
    assert f"Erasing school class {first.pk} failed" in caplog.text
