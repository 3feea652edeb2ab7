"""Erasing an account takes the same password check as every other change to it."""

import threading

import pytest

from classroom.accounts import hash_queue
from classroom.accounts.teacher_sign_in import MISSES_ON_A_DEVICE
from classroom.models import Teacher
from tests.factories import PASSWORD, client_for


def on_the_page(client, password):
    return client.post("/account/erase/", {"password": password})


def by_the_api(client, password):
    return client.post("/api/v1/account/erase/", {"password": password}, "application/json")


both_ways = pytest.mark.parametrize(("erase", "status"), [(on_the_page, 200), (by_the_api, 429)])


@both_ways
def test_wrong_passwords_count_together_with_those_for_other_changes(teacher, erase, status):
    client = client_for(teacher)
    for _ in range(MISSES_ON_A_DEVICE - 1):
        assert "not your password" in erase(client, "wrong").text
    client.post("/api/v1/tokens/", {"name": "x", "current_password": "wrong"}, "application/json")
    response = erase(client, PASSWORD)
    assert response.status_code == status
    assert "Too many wrong passwords" in response.text
    assert Teacher.objects.exists()


@both_ways
def test_it_waits_for_a_place_in_the_hashing_queue(teacher, monkeypatch, erase, status):
    client, places = client_for(teacher), threading.Semaphore(0)
    monkeypatch.setitem(hash_queue._places, True, places)
    response = erase(client, PASSWORD)
    assert response.status_code == status
    assert "busy checking passwords" in response.text
    assert Teacher.objects.exists()
    places.release()
    erase(client, PASSWORD)
    assert not Teacher.objects.exists()
