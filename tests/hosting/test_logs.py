import logging

import pytest
from django.db import IntegrityError, connection

from classroom.hosting.logs import DiscreetFormatter
from classroom.models import Pupil


@pytest.fixture
def log(caplog):
    return lambda: "\n".join(map(DiscreetFormatter().format, caplog.records))


def test_the_console_is_discreet():
    [console] = [handler for handler in logging.root.handlers if handler.name == "console"]
    assert isinstance(console.formatter, DiscreetFormatter)


def test_a_failed_request_shows_its_route_and_none_of_its_data(client, pupil, log):
    def fail(*_):
        raise ValueError(pupil.full_name)

    client.raise_request_exception = False
    with connection.execute_wrapper(fail):
        response = client.get(f"/card/{pupil.card_token}/?word=typed")
    assert response.status_code == 500
    assert "GET /card/<slug:token>/ failed" in log()
    assert "in fail" in log()
    assert log().endswith("ValueError")
    assert not any(text in log() for text in (pupil.card_token, "Okafor", "typed"))


def test_a_database_error_quotes_no_row_even_as_a_cause(pupil, log):
    try:
        Pupil.objects.update(last_name=None)
    except IntegrityError:
        logging.getLogger("classroom").exception("It failed")
    assert "django.db.utils.IntegrityError" in log()
    assert not any(text in log() for text in (pupil.first_name, pupil.card_token))


def test_the_web_servers_own_lines_hold_no_path(log):
    logging.getLogger("waitress").error("Exception while serving %s", "/setup/secret/")
    assert log() == "Exception while serving %s"
