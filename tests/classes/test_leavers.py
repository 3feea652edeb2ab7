from datetime import timedelta

import pytest
from django.test import Client
from django.utils import timezone

from classroom.assignments.overview import summaries
from classroom.classes.erasure import begin_erasing_class, empty_bin, set_deleted
from classroom.classes.membership import bring_back, mark_as_left, move_pupils
from classroom.classes.purge import purge
from classroom.models import Group, Pupil, SchoolClass
from classroom.printing.class_sheets import class_cards
from classroom.reports.gradebook import gradebook
from classroom.reports.routes import class_routes
from classroom.reports.standings import standings
from tests.factories import (
    COLD_WARM,
    PASSWORD,
    client_for,
    climb,
    make_assignment,
    make_class,
    make_pupil,
)


def text(client, path):
    response = client.get(path)
    assert response.status_code == 200
    return response.content.decode()


def test_a_leaver_is_off_every_list(teacher, school_class, pupil, classmate, assignment):
    owls = Group.objects.create(school_class=school_class, name="Owls")
    owls.pupils.add(pupil, classmate)
    for_owls = make_assignment(school_class, whole_class=False)
    for_owls.groups.add(owls)
    for_owls.pupils.add(pupil)
    client = client_for(teacher)
    client.post(f"/classes/{school_class.pk}/pupils/leave/", {"pupils": [pupil.pk]})

    assert "Ada" not in text(Client(), f"/join/{school_class.code}/")
    assert [card.name for card in class_cards(school_class, None, "").cards] == ["Ben Larsen"]
    for each in (assignment, for_owls):
        assert list(each.audience()) == [classmate]
        assert [standing.pupil for standing in standings(each)] == [classmate]
    assert [each.pupils for each in summaries(school_class, [assignment, for_owls])] == [1, 1]
    assert "1 pupil" in text(client, "/classes/")
    for path in (
        f"/groups/{owls.pk}/",
        f"/classes/{school_class.pk}/pupils/export/",
        f"/assignments/{for_owls.pk}/options/",
    ):
        assert "Ada" not in text(client, path)
    tab = text(client, f"/classes/{school_class.pk}/pupils/")
    assert "1 pupil has left" in tab
    assert "2 pupils" not in tab


def test_a_leaver_keeps_her_marks(teacher, school_class, pupil, assignment):
    climb(assignment.puzzles.get(), pupil, *COLD_WARM[1:])
    idle = make_pupil(school_class, "Cem", "Yildiz")
    mark_as_left([pupil, idle])
    client = client_for(teacher)
    for page in ("gradebook", "report"):
        shown = text(client, f"/classes/{school_class.pk}/{page}/")
        assert "Ada Okafor" in shown
        assert "Cem" not in shown
    assert [(each.pupil, each.marks) for each in standings(assignment)] == [(pupil, 8)]
    assert "Ada" not in text(client, f"/assignments/{assignment.pk}/live/")
    make_assignment(school_class)
    [line] = gradebook(school_class).lines
    assert [grade.assignment for grade in line.grades] == [assignment.pk]
    exported = client.get(f"/classes/{school_class.pk}/export/").json()
    assert [bool(each["left_at"]) for each in exported["pupils"]] == [True, True]
    assert exported["submissions"][0]["marks"] == 8


def test_the_projector_waits_for_no_leaver_s_test(school_class, pupil):
    test = make_assignment(school_class, mode="test")
    climb(test.puzzles.get(), pupil, "cord")
    assert class_routes(test).still_answering == 1
    mark_as_left([pupil])
    assert class_routes(test).still_answering == 0


def test_the_old_class_s_lesson_waits_for_no_pupil_who_has_moved(teacher, school_class, pupil):
    test = make_assignment(school_class, mode="test")
    climb(test.puzzles.get(), pupil, "cord")
    move_pupils([pupil], make_class(teacher, "Next door"))
    assert "Ada" not in text(client_for(teacher), f"/assignments/{test.pk}/live/")
    assert "Ada" in text(client_for(teacher), f"/assignments/{test.pk}/answers/")
    assert class_routes(test).still_answering == 0


@pytest.mark.parametrize("others_are_named", [True, False])
@pytest.mark.parametrize("how", ["left", "moved"])
def test_saving_options_keeps_a_named_pupil_who_is_away(
    teacher, school_class, pupil, classmate, how, others_are_named
):
    others = [classmate] * others_are_named
    assignment = make_assignment(school_class, whole_class=False)
    assignment.pupils.add(pupil, *others)
    if how == "left":
        mark_as_left([pupil])
    else:
        move_pupils([pupil], make_class(teacher, "Next door"))

    client, path = client_for(teacher), f"/assignments/{assignment.pk}/options/"
    shown = {field.name: field.value() for field in client.get(path).context["form"]}
    sent = {name: value for name, value in shown.items() if value not in (None, False)}
    sent["pupils"] = [each.pk for each in others]
    assert client.post(path, sent).status_code == 302
    assert list(assignment.pupils.all()) == [pupil, *others]

    address = f"/api/v1/assignments/{assignment.pk}/"
    as_read = {"pupils": client.get(address).json()["pupils"]}
    assert client.patch(address, as_read, content_type="application/json").status_code == 200


def test_a_leaver_cannot_sign_in_until_she_is_brought_back(teacher, school_class, pupil):
    tablet, card = client_for(pupil), f"/card/{pupil.card_token}/"
    mark_as_left([pupil])
    assert tablet.get("/my/").status_code == 302
    by_name = Client().post(f"/join/{school_class.code}/{pupil.pk}/", {"answer": "sun fish tree"})
    assert by_name.status_code == 404
    refusal = Client().get(card, follow=True).content.decode()
    assert "You are not in this class any more" in refusal
    assert "new one" not in refusal
    assert "Bring back" in text(client_for(teacher), f"/pupils/{pupil.pk}/")

    client_for(teacher).post(f"/classes/{school_class.pk}/pupils/bring-back/", {"pupils": pupil.pk})
    assert tablet.get("/my/").status_code == 302
    assert Client().get(card, follow=True).request["PATH_INFO"] == "/my/"


def test_a_leaver_comes_back_to_her_groups(teacher, school_class, pupil, classmate):
    owls = Group.objects.create(school_class=school_class, name="Owls")
    owls.pupils.add(pupil)
    mark_as_left([pupil])
    client_for(teacher).post(f"/groups/{owls.pk}/", {"name": "Owls", "pupils": [classmate.pk]})
    bring_back([pupil])
    assert list(owls.pupils.present()) == [pupil, classmate]


def test_a_leaver_who_is_moved_is_in_her_new_class(teacher, pupil):
    mark_as_left([pupil])
    wrens = make_class(teacher, "Wrens")
    move_pupils([pupil], wrens)
    assert list(wrens.pupils.present()) == [pupil]


def test_the_api_lets_a_pupil_leave_and_come_back(teacher, school_class, pupil, classmate):
    client = client_for(teacher)

    def listed(query=""):
        found = client.get(f"/api/v1/classes/{school_class.pk}/pupils/{query}").json()
        return [each["id"] for each in found["results"]]

    assert client.post(f"/api/v1/pupils/{pupil.pk}/leave/").json()["left_at"]
    assert (listed(), listed("?left=true")) == ([classmate.pk], [pupil.pk])
    assert client.post(f"/api/v1/pupils/{pupil.pk}/bring-back/").json()["left_at"] is None
    assert listed() == [pupil.pk, classmate.pk]


@pytest.fixture
def moved(teacher, school_class, pupil, assignment):
    """Ada earned 8 marks in Robins, which is archived, and went on to Wrens."""
    climb(assignment.puzzles.get(), pupil, *COLD_WARM[1:])
    wrens = make_class(teacher, "Wrens")
    move_pupils([pupil], wrens)
    climb(make_assignment(wrens).puzzles.get(), pupil, "bold")
    make_pupil(wrens, "Cem", "Yildiz")
    client_for(teacher).post(f"/classes/{school_class.pk}/archive/")
    return wrens


def test_the_old_class_s_export_names_a_pupil_who_moved(teacher, school_class, pupil, moved):
    exported = client_for(teacher).get(f"/classes/{school_class.pk}/export/").json()
    names = {"first_name": "Ada", "last_name": "Okafor", "school_id": ""}
    assert exported["pupils"] == [{"id": pupil.pk, **names, "moved": True}]
    assert [each["pupil_id"] for each in exported["submissions"]] == [pupil.pk]


@pytest.mark.parametrize("way", ["by hand", "from the bin", "with the account"])
def test_erasing_the_new_class_keeps_his_marks_in_the_old(
    teacher, other_teacher, school_class, pupil, moved, way
):
    moved.teachers.set([other_teacher])
    client = client_for(other_teacher)
    if way == "from the bin":
        SchoolClass.objects.filter(pk=moved.pk).update(deleted_at=timezone.now() - timedelta(31))
        empty_bin()
    else:
        page = f"/classes/{moved.pk}/erase/" if way == "by hand" else "/account/erase/"
        warning = text(client, page)
        assert "<li>Ada Okafor</li>" in warning
        assert "Cem" not in warning
        client.post(page, {"name": "Wrens", "password": PASSWORD})
    assert list(SchoolClass.objects.all()) == [school_class]
    assert list(Pupil.objects.all()) == list(school_class.pupils.left()) == [pupil]
    assert [each.marks for each in pupil.submissions.all()] == [8]
    assert "Ada Okafor" in text(client_for(teacher), f"/classes/{school_class.pk}/gradebook/")


def test_erasing_both_classes_with_the_account_leaves_nobody(teacher, moved):
    client = client_for(teacher)
    assert "Ada" not in text(client, "/account/erase/")
    client.post("/account/erase/", {"password": PASSWORD})
    assert not Pupil.objects.exists()


def test_he_returns_to_a_class_in_use_rather_than_one_in_the_bin(
    teacher, school_class, pupil, moved
):
    owls = make_class(teacher, "Owls")
    move_pupils([pupil], owls)
    set_deleted(moved, True)
    purge(begin_erasing_class(owls))
    assert list(school_class.pupils.left()) == [pupil]
