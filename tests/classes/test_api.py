import pytest
from rest_framework.test import APIClient

from classroom.models import ApiToken, Pupil, SchoolClass, Teacher
from tests.classes.test_roster_reader import ROSTERS, SIX
from tests.factories import PASSWORD, make_class, make_pupil


@pytest.fixture
def api(teacher):
    client = APIClient()
    client.credentials(HTTP_AUTHORIZATION=f"Bearer {ApiToken.objects.issue(teacher, 'test')[1]}")

    def call(method, path, data=None, status=200, **options):
        response = getattr(client, method)(f"/api/v1/{path}", data, **options)
        assert response.status_code == status, response.content
        return response.json() if "json" in response.get("Content-Type", "") else response.content

    return call


def test_a_class_from_its_making_to_its_erasure(api):
    made = api("post", "classes/", {"name": "Wrens", "language": "de", "avoid": ["Korn"]}, 201)
    assert (made["lexicon"], made["avoid"], len(made["code"])) == ("de", ["korn"], 6)
    url = f"classes/{made['id']}/"
    assert api("patch", url, {"time_zone": "Europe/Berlin"})["time_zone"] == "Europe/Berlin"
    assert api("post", f"{url}archive/", {"archived": True})["archived_at"]
    api("delete", url, status=204)
    assert (api("get", "classes/")["count"], api("get", "classes/?deleted=true")["count"]) == (0, 1)
    assert api("post", f"{url}restore/")["deleted_at"] is None
    api("post", f"{url}erase/", {"name": "Robins"}, 400)
    api("post", f"{url}erase/", {"name": "Wrens"}, 204)
    assert not SchoolClass.objects.exists()


@pytest.mark.parametrize(
    "fields",
    [
        {"time_zone": "Mars"},
        {"avoid": "corm"},
        {"name": "a\0"},
        {"avoid": ["ox"], "allowed": ["ox"]},
    ],
)
def test_a_class_with_a_bad_field_is_not_made(api, fields):
    api("post", "classes/", {"name": "Wrens", **fields}, 400)
    assert not SchoolClass.objects.exists()


def test_a_roster_is_previewed_imported_and_exported(api, school_class):
    url = f"classes/{school_class.pk}/roster/"
    with (ROSTERS / "canvas.csv").open("rb") as file:
        preview = api("post", f"{url}preview/", {"file": file}, format="multipart")
    assert not Pupil.objects.exists()
    assert [(row["first_name"], row["last_name"]) for row in preview["pupils"]] == SIX
    assert len(api("post", url, {"pupils": preview["pupils"]})["added"]) == 6
    assert api("post", url, {"pupils": preview["pupils"]}) == {"added": [], "updated": []}
    assert "Zoë,Park,S101" in api("get", url).decode()


def test_a_question_about_a_row_must_be_answered(api, school_class, pupil):
    url = f"classes/{school_class.pk}/roster/"
    layout = {"full_name": 0, "order": "last_first"}
    [row] = api("post", f"{url}preview/", {"names": "Okafur Ada", "layout": layout})["pupils"]
    assert (row["action"], row["candidates"]) == ("ask", [pupil.pk])
    api("post", url, {"pupils": [row]}, 400)
    assert api("post", url, {"pupils": [{**row, "match": pupil.pk}]})["updated"] == [pupil.pk]


def test_a_roster_pairs_rows_and_takes_leavers_off(api, school_class, pupil):
    url, sam = f"classes/{school_class.pk}/roster/", make_pupil(school_class, "Sam", "Baker")
    names = "First,Last,Class\nAda,Lund,3a\nBo,Li,3b"
    preview = api("post", f"{url}preview/", {"names": names, "class_name": "3a"})
    assert (preview["classes"], preview["missing"]) == (["3a", "3b"], [pupil.pk, sam.pk])
    [row] = preview["pupils"]
    assert row["candidates"] == [pupil.pk]
    done = api("post", url, {"pupils": [{**row, "match": pupil.pk}], "leavers": [sam.pk]})
    assert done == {"added": [], "updated": [pupil.pk], "left": [sam.pk]}
    assert len(api("post", url, {"pupils": [{**row, "last_name": "Park"}]})["added"]) == 1


def test_a_pupil_is_added_renamed_reset_moved_and_erased(api, teacher, school_class):
    added = api("post", f"classes/{school_class.pk}/pupils/", {"first_name": "Sam"}, 201)
    url, target = f"pupils/{added['id']}/", make_class(teacher, "Wrens")
    assert api("patch", url, {"last_name": "Baker"})["last_name"] == "Baker"
    card = Pupil.objects.get().card_token
    api("post", f"{url}reset/")
    assert Pupil.objects.get().card_token != card
    move = {"pupils": [added["id"]], "target": target.pk}
    api("post", f"classes/{school_class.pk}/pupils/move/", move, 204)
    assert api("get", f"classes/{target.pk}/pupils/")["results"][0]["id"] == added["id"]
    api("post", f"{url}erase/", {"name": "Sam Baker"}, 204)
    api("get", url, status=404)


def test_a_group_takes_only_pupils_of_its_class(api, other_teacher, school_class, pupil):
    stranger = make_pupil(make_class(other_teacher))
    url = f"classes/{school_class.pk}/groups/"
    api("post", url, {"name": "Owls", "pupils": [stranger.pk]}, 404)
    group = api("post", url, {"name": "Owls", "pupils": [pupil.pk]}, 201)
    api("post", url, {"name": "owls"}, 400)
    assert api("patch", f"groups/{group['id']}/", {"name": "Larks"})["pupils"] == [pupil.pk]
    assert api("get", f"pupils/{pupil.pk}/")["groups"] == [group["id"]]
    api("delete", f"groups/{group['id']}/", status=204)


def test_a_teacher_hands_over_her_class_and_leaves(api, teacher, other_teacher, school_class):
    url = f"classes/{school_class.pk}/teachers/"
    api("delete", f"{url}{teacher.pk}/", status=400)
    api("post", url, {"email": other_teacher.email}, 201)
    assert api("get", url)["count"] == 2
    api("post", "account/erase/", {"password": PASSWORD}, 204)
    assert Teacher.objects.get() == school_class.teachers.get() == other_teacher
