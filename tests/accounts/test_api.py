from urllib.parse import urlsplit

import pytest
from rest_framework.test import APIClient

from classroom.accounts import account_changes
from classroom.accounts.teacher_sign_in import MISSES_ON_A_DEVICE
from classroom.models import ApiToken, Site
from tests.factories import PASSWORD


def api_for(teacher):
    secret = ApiToken.objects.issue(teacher, "test")[1]
    return APIClient(headers={"authorization": f"Bearer {secret}"})


def test_she_changes_her_name_but_not_her_standing(teacher):
    account = api_for(teacher).patch("/api/v1/account/", {"name": "Ms R", "is_admin": True}).json()
    assert account == {"id": teacher.pk, "name": "Ms R", "email": teacher.email, "is_admin": False}


def test_a_new_address_takes_the_password(teacher):
    api, change = api_for(teacher), {"email": "New@example.org"}
    assert list(api.patch("/api/v1/account/", change).json()) == ["current_password"]
    answer = api.patch("/api/v1/account/", {**change, "current_password": PASSWORD})
    assert answer.json()["email"] == "new@example.org"


def test_a_new_password_must_be_a_good_one(teacher):
    api, path = api_for(teacher), "/api/v1/account/password/"
    assert api.post(path, {"current_password": PASSWORD, "password": "short"}).status_code == 400
    api.post(path, {"current_password": PASSWORD, "password": "three green kettles"})
    teacher.refresh_from_db()
    assert teacher.check_password("three green kettles")


def test_tokens_are_made_listed_limited_and_revoked(teacher, other_teacher, monkeypatch):
    monkeypatch.setattr(account_changes, "MAX_TOKENS", 2)
    api, wish = api_for(teacher), {"name": "Sync", "current_password": PASSWORD}
    made = api.post("/api/v1/tokens/", wish).json()
    assert ApiToken.objects.with_secret(made["secret"]).teacher == teacher
    assert "Revoke one first" in api.post("/api/v1/tokens/", wish).json()["detail"]
    assert api_for(other_teacher).delete(f"/api/v1/tokens/{made['id']}/").status_code == 404
    assert api.delete(f"/api/v1/tokens/{made['id']}/").status_code == 204
    assert [token["name"] for token in api.get("/api/v1/tokens/").json()["results"]] == ["test"]


def test_a_token_cannot_be_used_to_guess_the_password(teacher):
    api, wish = api_for(teacher), {"name": "Sync", "current_password": "wrong"}
    statuses = [
        api.post("/api/v1/tokens/", wish).status_code for _ in range(MISSES_ON_A_DEVICE + 1)
    ]
    assert statuses == [400] * MISSES_ON_A_DEVICE + [429]


def test_the_administrator_does_all_that_her_page_does(client, administrator, teacher):
    api = api_for(administrator)
    invitation = api.post("/api/v1/admin/invitations/", {"note": "Year 2"}).json()
    assert client.get(urlsplit(invitation["link"]).path).status_code == 200
    assert api.delete(f"/api/v1/admin/invitations/{invitation['id']}/").status_code == 204
    link = api.post(f"/api/v1/admin/teachers/{teacher.pk}/reset-link/").json()["link"]
    assert client.get(urlsplit(link).path).status_code == 200
    assert api.patch(f"/api/v1/admin/teachers/{teacher.pk}/", {"is_admin": True}).json()["is_admin"]
    herself = f"/api/v1/admin/teachers/{administrator.pk}/"
    assert api.patch(herself, {"is_active": False}).status_code == 400
    assert api.post(f"{herself}reset-link/").status_code == 404
    api.patch("/api/v1/admin/settings/", {"open_sign_up": True})
    assert Site.load().open_sign_up


@pytest.mark.parametrize("path", ["teachers", "invitations", "settings"])
def test_other_teachers_find_no_administration(teacher, path):
    assert api_for(teacher).get(f"/api/v1/admin/{path}/").status_code == 404
    assert APIClient().get(f"/api/v1/admin/{path}/").status_code == 401
