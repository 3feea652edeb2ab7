import re
from concurrent.futures import ThreadPoolExecutor
from io import StringIO
from threading import Barrier, Semaphore

import pytest
from django.core.exceptions import ValidationError
from django.core.management import CommandError, call_command
from django.db import connection
from django.test import Client
from django.utils import timezone

from classroom.accounts import account_changes, hash_queue, registration
from classroom.accounts.password_reset import MAILS_AN_HOUR_TO_AN_ACCOUNT, reset_path
from classroom.accounts.teacher_sign_in import MISSES_ON_A_DEVICE, MISSES_ON_NEW_DEVICES
from classroom.jobs.runner import drain
from classroom.models import ApiToken, Invitation, Site, Teacher
from tests.factories import PASSWORD, client_for, make_teacher

NEW = {"name": "Ms Weiß", "email": "Weiss@Example.org", "password": "three green kettles"}


def signed_in(browser):
    return browser.get("/account/").status_code == 200


def sign_in(browser, email="rivera@example.org", password=PASSWORD):
    return browser.post("/sign-in/", {"email": email, "password": password})


def gets_in(browser, **credentials):
    return sign_in(browser, **credentials).status_code == 302


def send(browser, form, **fields):
    data = {f"{form}-{name}": value for name, value in fields.items()}
    return browser.post("/account/", {form: "", **data})


def test_the_setup_link_makes_one_administrator_and_signs_her_in(client, db):
    link = f"/setup/{Site.load().setup_token}/"
    assert Client().post("/setup/guess/", NEW).status_code == 404
    assert client.post(link, NEW).url == "/classes/"
    assert signed_in(client)
    assert Client().post(link, {**NEW, "email": "b@example.org"}).status_code == 404
    assert list(Teacher.objects.values_list("email", "is_admin")) == [("weiss@example.org", True)]


def test_the_setup_link_is_dead_while_there_is_an_administrator(client, administrator):
    assert client.post(f"/setup/{Site.load().setup_token}/", NEW).status_code == 404


def test_of_two_who_use_the_setup_link_together_one_wins(transactional_db):
    token, together = Site.load().setup_token, Barrier(2)

    def claim(name):
        together.wait()
        try:
            return registration.claim_site(token, **{**NEW, "email": f"{name}@example.org"})
        except ValidationError:
            return None
        finally:
            connection.close()

    with ThreadPoolExecutor(2) as pool:
        assert list(pool.map(claim, "ab")).count(None) == 1
    assert Teacher.objects.count() == 1


def test_a_weak_password_is_refused_and_the_rest_is_kept(client, db):
    page = client.post(f"/setup/{Site.load().setup_token}/", {**NEW, "password": "password"}).text
    assert "too common" in page and "Ms Weiß" in page
    assert not Teacher.objects.exists()


def test_an_invitation_survives_a_taken_address_and_then_works_once(client, administrator):
    page = client_for(administrator).post("/admin/", {"note": "Year 2"}, follow=True).text
    link = re.search(r"/invitation/[\w-]+/", page)[0]
    assert "already an account" in client.post(link, {**NEW, "email": "HADDAD@example.org"}).text
    assert client.post(link, NEW).url == "/classes/"
    assert not Teacher.objects.get(name="Ms Weiß").is_admin
    assert Client().get(link).status_code == 404


def test_an_expired_or_withdrawn_invitation_is_dead(client, administrator):
    expired, withdrawn = Invitation.objects.create(expires_at=timezone.now()), registration.invite()
    client_for(administrator).post(f"/admin/invitations/{withdrawn.pk}/withdraw/")
    for invitation in (expired, withdrawn):
        assert client.post(f"/invitation/{invitation.token}/", NEW).status_code == 404


def test_sign_up_is_closed_until_the_administrator_opens_it(client, administrator, monkeypatch):
    monkeypatch.setattr(registration, "SIGN_UPS_AN_HOUR", 1)
    assert client.post("/sign-up/", NEW).status_code == 404
    client_for(administrator).post("/admin/settings/", {"open_sign_up": "on"})
    assert client.post("/sign-up/", NEW).url == "/classes/"
    assert "Too many accounts" in Client().post("/sign-up/", {**NEW, "email": "b@example.org"}).text


def test_a_teacher_signs_in_goes_on_to_her_page_and_signs_out(client, teacher):
    data = {"email": " Rivera@Example.org", "password": PASSWORD, "next": "/account/"}
    assert client.post("/sign-in/", data).url == "/account/"
    assert client.get("/sign-out/").status_code == 405
    assert "Clear-Site-Data" not in client.post("/sign-out/")
    assert not signed_in(client)


@pytest.mark.parametrize("email", ["rivera@example.org", "nobody@example.org"])
def test_misses_stop_one_device_whether_or_not_the_account_exists(client, teacher, email):
    for _ in range(MISSES_ON_A_DEVICE):
        assert "or the password is wrong" in sign_in(client, email, "wrong").text
    assert "Too many wrong passwords" in sign_in(client, email).text
    assert gets_in(Client())


def test_misses_from_many_devices_spare_her_own_and_her_colleagues(client, teacher, other_teacher):
    assert gets_in(client)
    client.post("/sign-out/")
    for _ in range(MISSES_ON_NEW_DEVICES):
        sign_in(Client(), password="wrong")
    assert not gets_in(Client())
    assert gets_in(client)
    assert gets_in(Client(), email=other_teacher.email)
    Client().post(reset_path(Teacher.objects.get(pk=teacher.pk)), {"password": NEW["password"]})
    assert gets_in(Client(), password=NEW["password"])


def test_strangers_who_fill_the_hashing_queue_do_not_keep_her_out(client, teacher, monkeypatch):
    assert gets_in(client)
    monkeypatch.setitem(hash_queue._places, False, Semaphore(0))
    assert "busy checking passwords" in sign_in(Client()).text
    assert gets_in(client)


def test_a_reset_link_works_once_and_shuts_out_old_sessions_and_tokens(administrator, teacher):
    old_browser, new_browser = client_for(teacher), Client()
    ApiToken.objects.issue(teacher, "script")
    page = client_for(administrator).get(f"/admin/teachers/{teacher.pk}/reset-link/").text
    link = re.search(r"/password/\d+/[\w-]+/", page)[0]
    new_browser.post(link, {"password": NEW["password"]})
    assert signed_in(new_browser) and not signed_in(old_browser)
    assert not ApiToken.objects.exists()
    assert Client().get(link).status_code == 404


def test_a_reset_link_fits_no_other_account(client, teacher, other_teacher):
    for pk in (other_teacher.pk, 10**30):
        link = reset_path(teacher).replace(f"/{teacher.pk}/", f"/{pk}/")
        assert client.get(link).status_code == 404


def test_a_mailed_link_uses_the_setting_and_never_the_host(client, teacher, settings, mailoutbox):
    settings.EMAIL_IS_SET_UP, settings.PUBLIC_URL = True, "https://school.example"
    for email in ["nobody@example.org", *[teacher.email.upper()] * 5]:
        response = client.post("/password/", {"email": email}, headers={"host": "other.example"})
        assert response.url == "/sign-in/"
    drain()
    assert [mail.to for mail in mailoutbox] == [[teacher.email]] * MAILS_AN_HOUR_TO_AN_ACCOUNT
    path = re.search(r"https://school\.example(/\S+)", mailoutbox[0].body)[1]
    assert client.get(path).status_code == 200


def test_no_mail_is_sent_without_a_fixed_address(client, teacher, settings, mailoutbox):
    settings.EMAIL_IS_SET_UP = True
    assert "Ask your administrator" in client.post("/password/", {"email": teacher.email}).text
    drain()
    assert mailoutbox == []


def test_the_command_prints_a_working_link_or_names_the_cause(client, teacher):
    output = StringIO()
    call_command("reset_password", "RIVERA@example.org", stdout=output)
    assert client.get(re.search(r"/password/\S+", output.getvalue())[0]).status_code == 200
    with pytest.raises(CommandError, match="No account") as refusal:
        call_command("reset_password", "nobody@example.org")
    assert refusal.value.returncode == 2


def test_a_new_address_takes_the_password_but_a_new_name_does_not(teacher, other_teacher):
    browser = client_for(teacher)
    send(browser, "details", name="Ms Rivera", email=teacher.email)
    moved = {"name": "Ms Rivera", "email": "New@example.org"}
    assert "give your password" in send(browser, "details", **moved).text
    assert "not your password" in send(browser, "details", **moved, current_password="x").text
    taken = {**moved, "email": other_teacher.email, "current_password": PASSWORD}
    assert "already an account" in send(browser, "details", **taken).text
    assert Teacher.objects.filter(name="Ms Rivera", email=teacher.email).exists()
    send(browser, "details", **moved, current_password=PASSWORD)
    assert gets_in(Client(), email="new@example.org")


def test_changing_the_password_signs_out_only_her_other_browsers(teacher):
    here, there = client_for(teacher), client_for(teacher)
    send(here, "password", current_password=PASSWORD, password=NEW["password"])
    assert signed_in(here) and not signed_in(there)


def test_the_password_cannot_be_guessed_at_an_unattended_laptop(teacher):
    browser = client_for(teacher)
    for _ in range(MISSES_ON_A_DEVICE):
        send(browser, "token", name="x", current_password="wrong")
    assert "Too many" in send(browser, "token", name="x", current_password=PASSWORD).text


def test_a_token_is_shown_once_and_works_until_she_revokes_it(teacher, other_teacher):
    browser = client_for(teacher)
    page = send(browser, "token", name="Gradebook", current_password=PASSWORD).text
    secret = re.search(r"lg_[\w-]+", page)[0]
    script = Client(headers={"authorization": f"Bearer {secret}"})
    revoke = f"/tokens/{ApiToken.objects.get().pk}/revoke/"
    assert secret not in browser.get("/account/").text
    assert client_for(other_teacher).post(revoke).status_code == 404
    assert script.get("/api/v1/account/").json()["name"] == "Rivera"
    browser.post(revoke)
    assert script.get("/api/v1/account/").status_code == 401


def test_a_deactivated_teacher_is_out_until_she_is_activated(administrator, teacher):
    hers, office = client_for(teacher), client_for(administrator)
    office.post(f"/admin/teachers/{teacher.pk}/", {"is_active": "no"})
    assert not signed_in(hers) and not gets_in(Client())
    office.post(f"/admin/teachers/{teacher.pk}/", {"is_active": "yes"})
    assert gets_in(Client())


def test_an_administrator_always_remains(administrator):
    client_for(administrator).post(f"/admin/teachers/{administrator.pk}/", {"is_admin": "no"})
    second = make_teacher("Ito", is_admin=True)
    account_changes.set_access(administrator, second, is_admin=False)
    with pytest.raises(ValidationError):
        account_changes.set_access(second, administrator, is_active=False)
    assert list(Teacher.objects.filter(is_admin=True, is_active=True)) == [administrator]


def test_a_teacher_cannot_make_herself_an_administrator(teacher):
    response = client_for(teacher).post(f"/admin/teachers/{teacher.pk}/", {"is_admin": "yes"})
    assert response.status_code == 404
