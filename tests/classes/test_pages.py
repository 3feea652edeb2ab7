import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from classroom.classes.membership import add_pupils
from classroom.classes.passwords import MISSES_IN_A_ROW
from classroom.models import Group, Pupil, SchoolClass
from classroom.web import throttle
from tests.factories import client_for, make_assignment, make_class, make_pupil

SETTINGS = {
    "name": "Wrens",
    "language": "de",
    "sign_in": "words",
    "lexicon": "de",
    "time_zone": "Europe/Berlin",
    "paper": "a4",
}


@pytest.fixture
def client(teacher):
    return client_for(teacher)


def text(response):
    return response.content.decode()


def test_settings_are_saved_with_their_word_lists(client, school_class):
    url = f"/classes/{school_class.pk}/settings/"
    client.post(url, {**SETTINGS, "avoid": "Corm; wort", "allowed": "yeet"})
    school_class.refresh_from_db()
    assert (school_class.time_zone, school_class.avoid) == ("Europe/Berlin", ["corm", "wort"])
    assert "corm, wort" in text(client.get(url))
    assert "both avoided" in text(client.post(url, {**SETTINGS, "avoid": "ox", "allowed": "ox"}))
    assert client.post(url, {**SETTINGS, "time_zone": "../etc"}).context["form"].errors


def test_a_co_teacher_comes_and_goes_but_the_last_teacher_stays(
    client, teacher, other_teacher, school_class
):
    url = f"/classes/{school_class.pk}/teachers/"
    assert "No teacher has" in text(client.post(url, {"email": "nobody@example.org"}))
    client.post(url, {"email": "NOVAK@example.org"})
    colleague = client_for(other_teacher)
    colleague.post(f"{url}{teacher.pk}/remove/")
    assert client.get(f"/classes/{school_class.pk}/pupils/").status_code == 404
    assert "at least one" in text(colleague.post(f"{url}{other_teacher.pk}/remove/", follow=True))
    assert school_class.teachers.get() == other_teacher


def test_a_new_password_signs_the_pupil_out(client, pupil):
    tablet = client_for(pupil)
    assert tablet.get("/").url == "/my/"
    client.post(f"/pupils/{pupil.pk}/reset/")
    assert Pupil.objects.get().word_password != pupil.word_password
    assert tablet.get("/").status_code == 200


def test_a_pupil_is_renamed_but_cannot_take_anothers_school_id(client, school_class, pupil):
    make_pupil(school_class, "Ben", school_id="7")
    url = f"/pupils/{pupil.pk}/"
    assert "Another pupil" in text(client.post(url, {"first_name": "Adaeze", "school_id": "7"}))
    page = text(client.post(url, {"first_name": "<b>Adaeze", "school_id": "8"}, follow=True))
    assert "&lt;b&gt;Adaeze" in page
    assert "<b>Adaeze" not in page


def test_a_moved_pupil_keeps_her_card_and_leaves_her_groups(client, teacher, school_class, pupil):
    target = make_class(teacher, "Wrens")
    school_class.groups.create(name="Owls").pupils.add(pupil)
    client.post(
        f"/classes/{school_class.pk}/pupils/move/", {"pupils": pupil.pk, "target": target.pk}
    )
    moved = target.pupils.get()
    assert (moved.card_token, moved.groups.count()) == (pupil.card_token, 0)


def test_no_pupil_crosses_to_or_from_a_strangers_class(client, other_teacher, school_class, pupil):
    theirs = make_class(other_teacher)
    stranger = make_pupil(theirs)
    url = f"/classes/{school_class.pk}/"
    assert (
        client.post(f"{url}pupils/move/", {"pupils": pupil.pk, "target": theirs.pk}).status_code
        == 404
    )
    client.post(f"{url}pupils/move/", {"pupils": stranger.pk, "target": school_class.pk})
    client.post(f"{url}groups/new/", {"name": "Owls", "pupils": [pupil.pk, stranger.pk]})
    assert list(school_class.pupils.all()) == list(Group.objects.get().pupils.all()) == [pupil]


def test_a_group_cannot_be_deleted_from_under_its_assignment(client, school_class):
    group = school_class.groups.create(name="Owls")
    assignment = make_assignment(school_class, whole_class=False)
    assignment.groups.add(group)
    assert "Warm up" in text(client.post(f"/groups/{group.pk}/delete/", follow=True))
    assignment.groups.clear()
    client.post(f"/groups/{group.pk}/delete/")
    assert not Group.objects.exists()


def test_an_archived_class_admits_no_pupil_until_it_is_used_again(client, school_class, pupil):
    client.post(f"/classes/{school_class.pk}/archive/")
    assert client_for(pupil).get("/").status_code == 200
    client.post(f"/classes/{school_class.pk}/archive/", {"reopen": ""})
    assert client_for(pupil).get("/").url == "/my/"


def test_a_deleted_class_waits_in_the_bin(client, teacher, school_class):
    page = client.post(f"/classes/{school_class.pk}/delete/", follow=True)
    assert "Will be erased on" in text(page)
    assert not SchoolClass.objects.visible_to(teacher).exists()
    client.post(f"/classes/{school_class.pk}/restore/")
    assert SchoolClass.objects.visible_to(teacher).get() == school_class


def test_the_page_for_the_board_shows_the_code_and_no_pupil(client, school_class, pupil):
    page = text(client.get(f"/classes/{school_class.pk}/code/"))
    assert school_class.code in page
    assert pupil.first_name not in page


@pytest.mark.parametrize(
    "path",
    [
        "/classes/",
        "/classes/{c}/pupils/",
        "/classes/{c}/export/",
        "/pupils/{p}/",
        "/groups/{g}/",
        "/api/v1/classes/{c}/pupils/",
        "/api/v1/classes/{c}/groups/",
    ],
)
def test_queries_do_not_grow_with_the_class(client, school_class, pupil, path):
    group = school_class.groups.create(name="Owls")
    counts = []
    for size in (1, 30):
        group.pupils.add(*add_pupils(school_class, [("Sam", "Baker")] * size))
        with CaptureQueriesContext(connection) as queries:
            response = client.get(path.format(c=school_class.pk, p=pupil.pk, g=group.pk))
        assert response.status_code == 200
        counts.append(len(queries))
    assert counts[0] == counts[1]


def test_a_locked_pupil_is_shown_and_unlocked(client, school_class, pupil):
    for _ in range(MISSES_IN_A_ROW):
        throttle.attempt(f"pupil:{pupil.pk}:tablet:row", limit=MISSES_IN_A_ROW, seconds=300)
    assert "Unlock" in text(client.get(f"/classes/{school_class.pk}/pupils/"))
    assert "Unlock" not in text(client.post(f"/pupils/{pupil.pk}/unlock/", follow=True))
