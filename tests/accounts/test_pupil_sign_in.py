from datetime import timedelta

import pytest
from django.db import connection
from django.db.models import F
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.urls import reverse
from django.utils import timezone

from classroom.accounts import pupil_sign_in
from classroom.accounts.devices import MAX_MARKS, Device
from classroom.accounts.pupil_sign_in import (
    CODE_MISSES_ON_A_DEVICE,
    MISSES_A_DAY_ON_NEW_DEVICES,
    MISSES_IN_A_ROW,
)
from classroom.classes.passwords import locked_pupil_ids, reset_sign_in
from classroom.models import SchoolClass, Throttle
from classroom.web.access import PUPIL_KEY
from tests.factories import client_for, make_class, make_pupil

RIGHT, WRONG = "sun fish tree", "tree fish sun"


def password_page(pupil):
    return reverse("join-pupil", args=[pupil.school_class.code, pupil.pk])


def gets_in(tablet, pupil, answer=RIGHT):
    tablet.post(password_page(pupil), {"answer": answer})
    return tablet.session.get(PUPIL_KEY) == pupil.card_token


def miss(tablet, pupil, times):
    for _ in range(times):
        assert not gets_in(tablet, pupil, WRONG)


def let_pass(**time):
    Throttle.objects.update(ends_at=F("ends_at") - timedelta(**time))


def use_up_the_account_limit(pupil):
    for _ in range(MISSES_A_DAY_ON_NEW_DEVICES):
        miss(Client(), pupil, 1)


def test_a_code_ignores_case_and_spaces_and_the_list_shows_no_surname(client, teacher):
    school_class = make_class(teacher, code="CD34KM")
    make_pupil(school_class, "Ada", "Okafor")
    make_pupil(school_class, "Ada", "Larsen")
    page = client.get("/join/", {"code": " cd3 4km "}, follow=True).text
    assert "Ada O." in page and "Ada L." in page
    assert "Okafor" not in page and "Larsen" not in page


def test_next_is_kept_through_every_step_and_a_miss(client, pupil):
    target = {"next": "/go/abc/"}
    assert 'name="next" value="/go/abc/"' in client.get("/join/", target).text
    names = client.get("/join/", {"code": pupil.school_class.code, **target}, follow=True)
    link = password_page(pupil) + "?next=%2Fgo%2Fabc%2F"
    assert link in names.text
    again = client.post(link, {"answer": WRONG}).url
    assert "Have another go" in client.get(again).text
    assert client.post(again, {"answer": RIGHT}).url == "/go/abc/"


def test_next_cannot_lead_to_another_site(client, pupil):
    response = client.post(password_page(pupil) + "?next=//example.org/", {"answer": RIGHT})
    assert response.url == reverse("my-work")


def test_only_the_kind_of_password_that_the_class_uses_works(pupil):
    assert not gets_in(Client(), pupil, "red fox")
    SchoolClass.objects.update(sign_in="words")
    assert not gets_in(Client(), pupil, RIGHT)
    assert gets_in(Client(), pupil, " RedFox.")


def test_an_empty_password_matches_nothing(school_class):
    assert not gets_in(Client(), make_pupil(school_class, picture_password=""), "")


def test_a_pupil_is_reached_only_through_her_own_class(client, pupil, other_teacher):
    path = reverse("join-pupil", args=[make_class(other_teacher).code, pupil.pk])
    assert client.post(path, {"answer": RIGHT}).status_code == 404


def test_an_archived_class_admits_nobody(client, pupil):
    SchoolClass.objects.update(archived_at=timezone.now())
    assert not gets_in(client, pupil)
    assert client.get(f"/card/{pupil.card_token}/", follow=True).status_code == 404


def test_the_pages_are_in_the_language_of_the_class(client, pupil):
    SchoolClass.objects.update(language="de")
    for path in (f"/join/{pupil.school_class.code}/", password_page(pupil)):
        assert '<html lang="de">' in client.get(path, headers={"accept-language": "fr"}).text


def test_misses_pause_one_tablet_for_a_while(client, pupil, classmate):
    miss(client, pupil, MISSES_IN_A_ROW - 1)
    assert locked_pupil_ids([pupil, classmate]) == set()
    miss(client, pupil, 1)
    assert not gets_in(client, pupil)
    assert "Scan your card" in client.get(password_page(pupil)).text
    assert locked_pupil_ids([pupil, classmate]) == {pupil.pk}
    assert gets_in(client, classmate)
    let_pass(minutes=6)
    assert locked_pupil_ids([pupil]) == set()
    assert gets_in(client, pupil)


def test_guessing_all_day_on_one_tablet_does_not_lock_another(client, pupil):
    for _ in range(10):
        miss(client, pupil, MISSES_IN_A_ROW)
        let_pass(minutes=6)
    assert not gets_in(client, pupil)
    assert gets_in(Client(), pupil)


def test_clearing_cookies_runs_into_the_limit_of_the_account(pupil):
    use_up_the_account_limit(pupil)
    assert not gets_in(Client(), pupil)
    assert locked_pupil_ids([pupil]) == {pupil.pk}


def test_her_card_and_her_usual_tablet_outlast_any_guessing(pupil, classmate):
    usual, classmates, fresh = Client(), Client(), Client()
    assert gets_in(usual, pupil) and gets_in(classmates, classmate)
    usual.post("/sign-out/")
    use_up_the_account_limit(pupil)
    assert gets_in(usual, pupil)
    assert not gets_in(classmates, pupil)
    fresh.get(f"/card/{pupil.card_token}/")
    assert fresh.session[PUPIL_KEY] == pupil.card_token


def test_the_teacher_unlocks(client, teacher, pupil):
    miss(client, pupil, MISSES_IN_A_ROW)
    use_up_the_account_limit(pupil)
    client_for(teacher).post(reverse("pupil-unlock", args=[pupil.pk]))
    assert gets_in(client, pupil)


def test_a_mark_works_only_on_its_own_device_and_the_cookie_stays_small():
    device = Device()
    for number in range(MAX_MARKS * 2):
        device.remember(str(number))
    last = str(MAX_MARKS * 2 - 1)
    assert Device.from_cookie(device.cookie).knows(last)
    assert not Device(marks=device.marks).knows(last)
    assert len(device.cookie) < 1200
    assert Device.from_cookie("not: a cookie").marks == []


def test_wrong_codes_stop_one_device_but_not_its_neighbour(client, school_class):
    path = f"/join/{school_class.code}/"
    for _ in range(CODE_MISSES_ON_A_DEVICE):
        assert client.get("/join/WWWWWW/1/").status_code == 404
    assert client.get(path).status_code == 429
    assert Client().get(path).status_code == 200


def test_wrong_codes_from_one_address_spare_known_devices(monkeypatch, teacher, pupil):
    monkeypatch.setattr(pupil_sign_in, "CODE_MISSES_AT_AN_ADDRESS", 5)
    path, other = f"/join/{pupil.school_class.code}/", f"/join/{make_class(teacher).code}/"
    visited, used = Client(), Client()
    visited.get(path)
    gets_in(used, pupil)
    used.post("/sign-out/")
    assert {Client().get(path).status_code for _ in range(6)} == {200}  # only misses count
    for _ in range(5):
        Client().get("/join/WWWWWW/")
    assert Client().get(path).status_code == 429
    assert visited.get(other).status_code == 429
    assert visited.get(path).status_code == 200
    assert used.get(other).status_code == 200
    assert client_for(teacher).get(path).status_code == 200
    assert Client(REMOTE_ADDR="192.0.2.7").get(path).status_code == 200


@pytest.mark.parametrize("code", ["", "?!", "é" * 500, "W" * 5000])
def test_an_odd_code_gets_a_kind_word(client, db, code):
    assert "No class has that code" in client.get("/join/", {"code": code}, follow=True).text


def test_the_name_list_signs_out_a_pupil_but_not_a_teacher(teacher, pupil):
    path = f"/join/{pupil.school_class.code}/"
    tablet, laptop = client_for(pupil), client_for(teacher)
    tablet.get(path)
    assert PUPIL_KEY not in tablet.session
    assert "You are signed in as a teacher" in laptop.get(path).text
    assert laptop.get("/account/").status_code == 200


def test_a_card_replaces_the_last_pupil(pupil, classmate):
    tablet = client_for(classmate)
    assert tablet.get(f"/card/{pupil.card_token}/").url == reverse("my-work")
    assert tablet.session[PUPIL_KEY] == pupil.card_token


def test_a_card_that_was_reset_says_so_and_leaves_nobody_signed_in(pupil, classmate):
    old, tablet = pupil.card_token, client_for(classmate)
    reset_sign_in(pupil)
    assert "does not work any more" in tablet.get(f"/card/{old}/", follow=True).text
    assert PUPIL_KEY not in tablet.session


def test_a_card_asks_before_it_signs_a_teacher_out(teacher, pupil):
    laptop = client_for(teacher)
    question = laptop.get(f"/card/{pupil.card_token}/", follow=True)
    assert "Sign in as Ada" in question.text and pupil.card_token not in question.text
    assert laptop.get("/account/").status_code == 200
    laptop.post("/card/")
    assert laptop.session[PUPIL_KEY] == pupil.card_token
    assert laptop.get("/account/").status_code == 404


def test_signing_in_takes_no_more_queries_in_a_large_class(pupil):
    def queries():
        with CaptureQueriesContext(connection) as captured:
            tablet = Client()
            tablet.get(f"/join/{pupil.school_class.code}/")
            tablet.get(password_page(pupil))
            assert gets_in(tablet, pupil)
        return len(captured)

    few = queries()
    for number in range(30):
        make_pupil(pupil.school_class, f"Pupil {number}")
    assert queries() == few
