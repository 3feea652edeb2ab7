from datetime import timedelta

from django.contrib.sessions.models import Session
from django.urls import reverse
from django.utils import timezone

from tests.factories import client_for


def test_a_session_opens_pages_until_it_expires(pupil):
    client = client_for(pupil)
    assert client.get("/my/").status_code == 200
    Session.objects.update(expire_date=timezone.now() - timedelta(seconds=1))
    assert client.get("/my/").url.startswith("/join/")


def test_a_made_up_session_key_is_not_adopted(client, pupil):
    client.cookies["sessionid"] = "k" * 32
    client.get(f"/card/{pupil.card_token}/")
    assert Session.objects.get().session_key != "k" * 32


def test_signing_in_again_after_a_form_leads_to_a_page(client, school_class):
    teacher = school_class.teachers.get()
    teacher.set_password("three unrelated words")
    teacher.save()
    door = client.post(reverse("class-archive", args=[school_class.pk])).url
    account = {"email": teacher.email, "password": "three unrelated words"}
    assert client.post(door, account, follow=True).redirect_chain[-1] == (reverse("classes"), 302)
