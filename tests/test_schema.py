"""The API against its own schema."""

import os
import re
from collections import Counter

import pytest
import schemathesis
from django.core.management import call_command
from django.core.signals import request_finished, request_started
from django.db import close_old_connections, transaction
from hypothesis import HealthCheck, Phase, given, settings
from hypothesis import strategies as st

from classroom.wsgi import handler  # without the pool, which would end the test's transaction
from tests.factories import client_for
from tests.routes import all_routes, make_world

CSRF = "c" * 32
EXAMPLES = int(os.environ.get("SCHEMA_EXAMPLES", "6"))


def test_the_schema_is_valid_and_public(client, db, tmp_path):
    call_command("spectacular", validate=True, fail_on_warn=True, file=str(tmp_path / "schema.yml"))
    assert client.get("/api/v1/schema/").status_code == 200


@pytest.fixture
def kept_connection(db):
    """As Django's test client does, or the first request would end the test's transaction."""
    for signal in (request_started, request_finished):
        signal.disconnect(close_old_connections)
    yield
    for signal in (request_started, request_finished):
        signal.connect(close_old_connections)


@pytest.mark.parametrize("role", ["teacher", "pupils"])
def test_no_generated_request_gives_a_500(kept_connection, role):
    world = make_world()
    session = client_for(world[role]).cookies["sessionid"].value
    schema = schemathesis.openapi.from_wsgi("/api/v1/schema/?format=json", handler)
    routes = {"/" + re.sub("<[^>]+>", "{}", route.pattern): route for route in all_routes()}
    crashes, statuses = {}, Counter()
    for operation in (result.ok() for result in schema.get_all_operations()):
        real_path = routes[re.sub("{[^}]+}", "{}", operation.path)].path(world)
        names = operation.path.split("/")
        real_ids = {n[1:-1]: v for n, v in zip(names, real_path.split("/"), strict=True) if n != v}

        def send(case, real_ids=real_ids, label=operation.label):
            case.path_parameters = real_ids  # or nearly every request would end at a 404
            case.headers = {"X-CSRFToken": CSRF}
            case.cookies = {"sessionid": session, "csrftoken": CSRF}
            with transaction.atomic():
                status = case.call().status_code
                transaction.set_rollback(True)
            statuses[status] += 1
            if status >= 500:
                crashes[label] = (case.query, case.body)
            return status

        _try(operation, send)
    assert crashes == {}
    assert statuses[200] and statuses[400]


def _try(operation, send):
    """Valid and invalid requests, unless the operation is closed to this role altogether."""
    first = send(operation.Case())
    if first == 404 or not (operation.body or operation.query):
        return
    modes = [schemathesis.GenerationMode.POSITIVE]
    if operation.body:
        modes.append(schemathesis.GenerationMode.NEGATIVE)

    @settings(
        max_examples=EXAMPLES, phases=[Phase.generate], suppress_health_check=list(HealthCheck)
    )
    @given(st.one_of([operation.as_strategy(generation_mode=mode) for mode in modes]))
    def run(case):
        send(case)

    run()
