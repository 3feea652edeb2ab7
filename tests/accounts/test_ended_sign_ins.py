import pytest
from django.contrib.auth import HASH_SESSION_KEY
from django.contrib.auth.base_user import AbstractBaseUser
from django.contrib.sessions.models import Session
from django.test import Client
from django.utils import timezone

from classroom.models import ApiToken
from classroom.web.access import PUPIL_KEY
from tests.factories import client_for, make_class, make_pupil

SIGNED_OUT = "You are not signed in any more."


def scan(pupil):
    tablet = Client()
    tablet.get(f"/card/{pupil.card_token}/")
    return tablet


def is_signed_in(tablet):
    return tablet.get("/my/").status_code == 200


@pytest.mark.parametrize(("close", "reopen"), [("archive", "archive"), ("delete", "restore")])
def test_a_restored_class_revives_no_sign_in_and_its_cards_work(teacher, pupil, close, reopen):
    tablet, laptop, path = scan(pupil), client_for(teacher), f"/classes/{pupil.school_class_id}"
    laptop.post(f"{path}/{reopen}/", {"reopen": ""})
    assert is_signed_in(tablet)  # the class was never closed
    laptop.post(f"{path}/{close}/")
    refusal = Client().get(f"/card/{pupil.card_token}/", follow=True).content.decode()
    assert "This class is closed" in refusal
    assert "new one" not in refusal
    laptop.post(f"{path}/{reopen}/", {"reopen": ""})
    assert not is_signed_in(tablet)
    assert is_signed_in(scan(pupil))


def test_moving_out_of_an_archived_class_revives_no_sign_in(teacher, pupil):
    tablet, laptop, path = scan(pupil), client_for(teacher), f"/classes/{pupil.school_class_id}"
    laptop.post(f"{path}/archive/")
    laptop.post(f"{path}/pupils/move/", {"pupils": pupil.pk, "target": make_class(teacher).pk})
    assert not is_signed_in(tablet)
    assert is_signed_in(scan(pupil))


def test_a_reopened_account_revives_no_session_and_no_token(administrator, teacher):
    laptop, secret = client_for(teacher), ApiToken.objects.issue(teacher, "Script")[1]
    for active in ("no", "yes"):
        client_for(administrator).post(f"/admin/teachers/{teacher.pk}/", {"is_active": active})
    assert laptop.get("/classes/").status_code == 302
    script = Client(headers={"Authorization": f"Bearer {secret}"})
    assert script.get("/api/v1/classes/").status_code == 401
    teacher.refresh_from_db()
    assert client_for(teacher).get("/classes/").status_code == 200


def test_sessions_that_know_of_no_round_are_valid(teacher, pupil):
    tablet = Client()
    session = tablet.session
    session[PUPIL_KEY] = pupil.card_token
    session.save()
    assert is_signed_in(tablet)
    stored = client_for(teacher).session[HASH_SESSION_KEY]
    assert stored == AbstractBaseUser.get_session_auth_hash(teacher)


def test_an_expired_sign_in_says_so_and_leads_back_to_the_ladder(school_class, pupil, assignment):
    tablet, ladder = scan(pupil), f"/my/assignments/{assignment.pk}/1/"
    assert SIGNED_OUT not in Client().get("/join/").content.decode()
    Session.objects.update(expire_date=timezone.now())
    code_page = tablet.get(ladder, follow=True)
    assert SIGNED_OUT in code_page.content.decode()
    sent = {"answer": "sun fish tree", "next": code_page.context["next"]}
    assert tablet.post(f"/join/{school_class.code}/{pupil.pk}/", sent).url == ladder


def test_a_child_of_another_class_is_led_to_her_own_work_instead(teacher, assignment):
    cem = make_pupil(make_class(teacher, "Wrens"), "Cem")
    sent = {"answer": "sun fish tree", "next": f"/my/assignments/{assignment.pk}/1/"}
    assert Client().post(f"/join/{cem.school_class.code}/{cem.pk}/", sent).url == "/my/"
