"""The API against its own schema."""

import os
import re
from collections import Counter
from contextlib import contextmanager
from pprint import pformat

import pytest
import schemathesis
from django.core.management import call_command
from django.core.signals import request_finished, request_started
from django.db import close_old_connections, transaction
from hypothesis import HealthCheck, Phase, given, settings
from hypothesis import strategies as st
from schemathesis.specs.openapi.checks import (
    content_type_conformance,
    response_schema_conformance,
    status_code_conformance,
)

from classroom.wsgi import handler  # without the pool, which would end the test's transaction
from tests.api_requests import good_request
from tests.factories import client_for
from tests.routes import all_routes, make_world

CSRF = "c" * 32
EXAMPLES = int(os.environ.get("SCHEMA_EXAMPLES", "6"))
ROUTES = {"/" + re.sub("<[^>]+>", "{}", route.pattern): route for route in all_routes()}


def test_the_schema_is_valid_and_public(client, db, tmp_path):
    call_command("spectacular", validate=True, fail_on_warn=True, file=str(tmp_path / "schema.yml"))
    assert client.get("/api/v1/schema/").status_code == 200


@contextmanager
def kept_connection():
    """As Django's test client does, or the first request would end the test's transaction."""
    for signal in (request_started, request_finished):
        signal.disconnect(close_old_connections)
    try:
        yield
    finally:
        for signal in (request_started, request_finished):
            signal.connect(close_old_connections)


@pytest.fixture
def operations(db):
    """Of the schema as served, but stricter: an answer may hold no field that it does not name."""
    with kept_connection():
        schema = schemathesis.openapi.from_wsgi("/api/v1/schema/?format=json", handler)
    for name, component in schema.raw_schema["components"]["schemas"].items():
        if "properties" in component and not name.endswith("Request"):
            component.setdefault("additionalProperties", False)
    return [result.ok() for result in schema.get_all_operations()]


@contextmanager
def undone():
    with transaction.atomic():
        yield
        transaction.set_rollback(True)


def session_of(user):
    return client_for(user).cookies["sessionid"].value


def send(case, world, session):
    """With the ids of `world`, or nearly every request would end at a 404."""
    path = case.operation.path
    real_path = ROUTES[re.sub("{[^}]+}", "{}", path)].path(world)
    parts = zip(path.split("/"), real_path.split("/"), strict=True)
    case.path_parameters = {name[1:-1]: value for name, value in parts if name != value}
    case.headers = {"X-CSRFToken": CSRF, "Accept-Encoding": "identity"}
    case.cookies = {"sessionid": session, "csrftoken": CSRF}
    with kept_connection():
        return case.call()


def mismatches(case, response):
    """The refusals that every operation shares are described once, not under each."""
    checks = [content_type_conformance, response_schema_conformance]
    if response.status_code < 400:
        checks.append(status_code_conformance)
    try:
        case.validate_response(response, checks=checks)
    except schemathesis.errors.FailureGroup as group:
        return [f"{failure.title}: {failure.message}" for failure in group.exceptions]
    return []


def test_every_operation_succeeds_with_an_answer_that_matches(operations, settings, tmp_path):
    settings.DATA_DIR = tmp_path
    problems = {}
    for operation in operations:
        with undone():
            world = make_world()
            request = good_request(operation.label, world)
            if request is None:
                continue
            case = operation.Case(**request)
            is_pupils = "/my/" in operation.path or operation.path.endswith("/climb/next/")
            user = world["pupils" if is_pupils else "teacher"]
            response = send(case, world, session_of(user))
        if response.status_code >= 300:
            problems[operation.label] = (response.status_code, response.text)
        elif found := mismatches(case, response):
            problems[operation.label] = found
    assert not problems, pformat(problems)


@pytest.mark.parametrize("role", ["teacher", "pupils"])
def test_no_generated_request_gives_a_500_or_an_answer_that_does_not_match(operations, role):
    world = make_world()
    session = session_of(world[role])
    problems, statuses = {}, Counter()

    def check(case):
        with undone():
            response = send(case, world, session)
        statuses[response.status_code] += 1
        if found := response.status_code >= 500 or mismatches(case, response):
            problems[case.operation.label] = (response.status_code, found, case.query, case.body)
        return response.status_code

    for operation in operations:
        _try(operation, check)
    assert not problems, pformat(problems)
    assert statuses[200] and statuses[400]


def _try(operation, check):
    """Valid and invalid requests, unless the operation is closed to this role altogether."""
    first = check(operation.Case())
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
        check(case)

    run()
