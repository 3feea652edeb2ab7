import socket
from contextlib import closing
from http.client import HTTPConnection

import pytest

from tests.services.servers import installation, postgres, redis

pytestmark = pytest.mark.skipif(not socket.has_dualstack_ipv6(), reason="needs IPv6")


def statuses_by_ipv4_and_ipv6(env):
    with installation(env) as site:
        site.add("web", "serve", "--host", "::", "--port", site.port).start()
        for address in ("127.0.0.1", "::1"):
            with closing(HTTPConnection(address, site.port)) as connection:
                connection.request("GET", "/healthz")
                yield connection.getresponse().status


def test_a_laptop_that_listens_everywhere_by_ipv6_answers_ipv4_too():
    assert list(statuses_by_ipv4_and_ipv6({})) == [200, 200]


def test_so_does_a_server():
    with postgres(durable=False) as database, redis() as broker:
        env = {"DATABASE_URL": database.url, "REDIS_URL": broker.url, "LADDERGRAM_PROCESSES": "1"}
        assert list(statuses_by_ipv4_and_ipv6(env)) == [200, 200]
