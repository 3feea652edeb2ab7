"""Every route, by every method, as everyone it does not belong to."""

from copy import deepcopy

import pytest
from django.apps import apps
from django.db import connection, transaction
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from classroom.models import ApiToken, Assignment, SchoolClass, Site
from tests.factories import client_for, make_class, make_pupil, make_teacher
from tests.routes import MARK, all_routes, make_world

ROUTES = list(all_routes())
OUTSIDERS = ["stranger", "teacher", "teacher's token", "administrator", "pupil", "classmate"]
# The class code is what opens the name list, and the list shows no surname.
BY_CLASS_CODE = {"join-class", "join-pupil"}
# A classmate has the same assignment, with a ladder of their own on it.
SHARED_WITH_CLASSMATES = {
    "my-work",
    "my-assignment",
    "my-ladder",
    "api-my-assignments",
    "api-my-puzzle-open",
}


@pytest.fixture
def world(db):
    Site.load()
    return make_world()


def client_of(outsider, world):
    teacher = make_teacher("Novak", is_admin=outsider == "administrator")
    own_class = make_class(teacher, "Wrens")
    if outsider == "teacher's token":
        secret = ApiToken.objects.issue(teacher, "Mine")[1]
        return Client(headers={"Authorization": f"Bearer {secret}"})
    user = {
        "stranger": None,
        "pupil": make_pupil(own_class, "Cem"),
        "classmate": make_pupil(world["classes"], "Ben"),
    }.get(outsider, teacher)
    return client_for(user)


def their_rows(world):
    """Everything stored so far, as a function that reads those same rows again."""
    kinds = apps.get_app_config("classroom").get_models(include_auto_created=True)
    ids = {kind: list(kind.objects.values_list("pk", flat=True)) for kind in kinds}
    return lambda: [list(kind.objects.filter(pk__in=ids[kind]).values_list()) for kind in ids]


def visits(route, world, client):
    """Each method's response, and whether it wrote. That is undone before the next."""
    cookies = deepcopy(client.cookies)
    path = route.path(world)
    is_api = path.startswith("/api/")
    # Ids in a body must be as closed as ids in a path.
    body = {
        "pupil": world["pupils"].pk,
        "pupils": [world["pupils"].pk],
        "school_class": world["classes"].pk,
        "target": world["classes"].pk,
        "word": "cxrd",
        "name": "Renamed",
        "events": [{"id": "a", "action": "word", "word": "ward"}],
    }
    for method in ["get", "post", "put", "patch", "delete"] if is_api else ["get", "post"]:
        as_json = {"content_type": "application/json"} if is_api and method != "get" else {}
        with transaction.atomic():
            connection.queries_log.clear()
            with CaptureQueriesContext(connection) as queries:
                response = getattr(client, method)(path, body, **as_json)
            yield method, response, any(q["sql"].startswith(("UPDATE", "DELETE")) for q in queries)
            transaction.set_rollback(True)
        client.cookies = deepcopy(cookies)


def is_turned_away(response):
    if response.status_code == 302:
        return response.url.startswith(("/sign-in/", "/join/"))
    return response.status_code in (401, 404, 405)


@pytest.mark.parametrize("outsider", OUTSIDERS)
def test_an_outsider_sees_and_changes_nothing(world, outsider):
    read_again = their_rows(world)
    before = read_again()
    client = client_of(outsider, world)
    problems = []
    for route in ROUTES:
        if outsider == "administrator" and "admin/" in route.pattern:
            continue  # these manage accounts and the queue; every other route stays closed
        shared = outsider == "classmate" and route.name in SHARED_WITH_CLASSMATES
        is_owned = "admin/" in route.pattern or "pk" in route.parameters
        for method, response, wrote in visits(route, world, client):
            text = response.getvalue().decode(errors="replace")
            if shared or route.name in BY_CLASS_CODE:
                text = text.replace(f"{MARK} ladders", "").replace(f"{MARK} class", "")
            secrets = [MARK, world["pupils"].card_token, world["submissions"].ticket]
            checks = {
                "sees": any(secret in text for secret in secrets),
                "changes": wrote and read_again() != before,
                "gets in": is_owned and not shared and not is_turned_away(response),
                "crashes": response.status_code >= 500,
            }
            problems += [
                f"{what}: {method} {route.pattern} ({response.status_code})"
                for what in checks
                if checks[what]
            ]
    assert problems == []


def test_the_same_paths_open_for_their_owner(world):
    """Or a 404 for the outsider would prove nothing."""
    closed = []
    for route in ROUTES:
        if "pk" not in route.parameters or "token" in route.parameters:
            continue
        owner = world["pupils"] if "my/" in route.pattern else world["teacher"]
        with transaction.atomic():
            if route.name.endswith("-restore"):
                kind = SchoolClass if "class" in route.name else Assignment
                kind.objects.update(deleted_at=timezone.now())
            responses = [visit[1] for visit in visits(route, world, client_for(owner))]
            transaction.set_rollback(True)
        if all(map(is_turned_away, responses)):
            closed.append(route.pattern)
    assert closed == []
