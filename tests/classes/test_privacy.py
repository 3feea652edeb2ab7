from datetime import timedelta

import pytest
from django.apps import apps
from django.core import serializers
from django.utils import timezone

from classroom.classes.erasure import empty_bin
from classroom.classes.membership import move_pupils
from classroom.jobs.queue import enqueue
from classroom.models import (
    Assignment,
    Document,
    Job,
    Pupil,
    SchoolClass,
    Site,
    Submission,
    Teacher,
    WordList,
)
from tests.factories import PASSWORD, client_for, make_assignment, make_class


def everything_stored():
    models = apps.get_app_config("classroom").get_models()
    return serializers.serialize("json", [row for model in models for row in model.objects.all()])


@pytest.fixture
def answer(teacher, assignment, pupil):
    """A pupil's work, and a PDF with her name."""
    job = enqueue("print", {"names": [pupil.full_name]}, teacher=teacher, assignment=assignment)
    Document.objects.create(job=job, pages=1, content=b"Okafor", expires_at=timezone.now())
    submission = Submission.objects.create(
        assignment=assignment,
        puzzle=assignment.puzzles.get(),
        pupil=pupil,
        full_marks=4,
        comment="Splendid",
    )
    submission.entries.create(client_id="1", kind="word", word="colt")
    return submission


@pytest.mark.parametrize(
    "path", ["/pupils/{p}/export/", "/classes/{c}/export/", "/account/export/"]
)
@pytest.mark.parametrize("prefix", ["", "/api/v1"])
def test_an_export_holds_the_work_and_no_way_to_sign_in(teacher, pupil, answer, prefix, path):
    url = prefix + path.format(p=pupil.pk, c=pupil.school_class_id)
    exported = client_for(teacher).get(url).content.decode()
    assert all(text in exported for text in ("Okafor", "colt", "Splendid", "Warm up"))
    secrets = (pupil.card_token, pupil.word_password, answer.ticket, teacher.password)
    assert not any(secret in exported for secret in secrets)


def test_a_pupils_export_names_no_classmate(teacher, pupil, classmate, answer):
    assert b"Larsen" not in client_for(teacher).get(f"/pupils/{pupil.pk}/export/").content


def test_erasing_a_pupil_asks_first_and_leaves_no_trace(
    teacher, assignment, pupil, classmate, answer
):
    solving = enqueue("solve", assignment=assignment)
    client, url = client_for(teacher), f"/pupils/{pupil.pk}/erase/"
    client.get(url)
    client.post(url, {"name": "Ben Larsen"})
    assert "Okafor" in everything_stored()
    client.post(url, {"name": "ada okafor"})
    assert not any(text in everything_stored() for text in ("Okafor", "colt", "Splendid"))
    assert (Pupil.objects.get(), Job.objects.get(), Document.objects.count()) == (
        classmate,
        solving,
        0,
    )


def test_erasing_reaches_the_class_that_a_pupil_has_left(other_teacher, pupil, answer):
    move_pupils([pupil], make_class(other_teacher))
    client = client_for(other_teacher)
    exported = client.get(f"/pupils/{pupil.pk}/export/").json()
    assert (exported["submissions"], exported["submissions_in_other_classes"]) == ([], 1)
    client.post(f"/pupils/{pupil.pk}/erase/", {"name": "Ada Okafor"})
    assert not any(text in everything_stored() for text in ("Okafor", "colt"))


def test_a_class_can_be_erased_from_the_bin(teacher, school_class, answer):
    client = client_for(teacher)
    client.post(f"/classes/{school_class.pk}/delete/")
    client.post(f"/classes/{school_class.pk}/erase/", {"name": "Robins"})
    assert not any(text in everything_stored() for text in ("Robins", "Okafor", "colt", "Warm up"))
    assert not Document.objects.exists()


@pytest.mark.parametrize("model", [SchoolClass, Assignment])
def test_the_bin_is_emptied_after_thirty_days(model, answer):
    for days, left in ((29, 1), (31, 0)):
        model.objects.update(deleted_at=timezone.now() - timedelta(days=days))
        empty_bin()
        assert model.objects.count() == Submission.objects.count() == left


def test_erasing_an_account_spares_what_a_co_teacher_needs(teacher, other_teacher, answer):
    shared = make_class(teacher, "Wrens")
    shared.teachers.add(other_teacher)
    fields = {"word_count": 1, "left_out": {"entries": [{"entry": "Ms Rivera"}]}}
    used, _ = (WordList.objects.create(owner=teacher, **fields) for _ in range(2))
    solving = enqueue("solve", teacher=teacher, assignment=make_assignment(shared, word_list=used))
    client = client_for(teacher)
    assert b"not your password" in client.post("/account/erase/", {"password": "no"}).content
    assert (
        b"is erased" in client.post("/account/erase/", {"password": PASSWORD}, follow=True).content
    )
    assert not any(text in everything_stored() for text in ("ivera", "Robins", "Okafor"))
    assert (SchoolClass.objects.get(), WordList.objects.get(), Job.objects.get()) == (
        shared,
        used,
        solving,
    )


def test_the_last_administrator_stays_while_other_teachers_remain(administrator, teacher):
    setup_token = Site.load().setup_token
    client = client_for(administrator)
    client.post("/account/erase/", {"password": PASSWORD})
    assert Teacher.objects.count() == 2
    teacher.delete()
    client.post("/account/erase/", {"password": PASSWORD})
    assert not Teacher.objects.exists()
    assert Site.load().setup_token != setup_token
