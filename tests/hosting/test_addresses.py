import io
import os

import ifaddr
import pytest

from classroom.management.commands.serve import Command
from classroom.web.links import NETWORK_URL_VARIABLE


@pytest.fixture
def welcome(db, monkeypatch):
    """What `serve` prints on a laptop with these network adapters."""
    monkeypatch.setenv(NETWORK_URL_VARIABLE, "")

    def welcome(host, **addresses):
        adapters = [ifaddr.Adapter(n, n, [ifaddr.IP(ip, 24, n)]) for n, ip in addresses.items()]
        monkeypatch.setattr(ifaddr, "get_adapters", lambda: adapters)
        output = io.StringIO()
        Command(stdout=output)._welcome(host, 8000, demo=False)
        return output.getvalue()

    return welcome


def test_tablets_get_the_address_on_the_real_network_with_a_qr_code(welcome):
    text = welcome("0.0.0.0", lo="127.0.0.1", docker0="172.17.0.1", wlan0="192.168.1.20")
    assert "running at http://127.0.0.1:8000/" in text
    assert "Tablets on this network open http://192.168.1.20:8000/" in text
    assert "other network, it is http://172.17.0.1:8000/" in text
    assert "▄" in text
    assert os.environ[NETWORK_URL_VARIABLE] == "http://192.168.1.20:8000"


def test_a_laptop_on_no_network_says_so(welcome):
    assert "on no network" in welcome("0.0.0.0", lo="127.0.0.1", eth0="169.254.3.4")


def test_by_default_it_says_how_to_let_tablets_in(welcome):
    assert "--host 0.0.0.0" in welcome("127.0.0.1", wlan0="192.168.1.20")
    assert not os.environ[NETWORK_URL_VARIABLE]


def test_the_setup_link_is_shown_until_there_is_an_administrator(welcome, teacher):
    assert "/setup/" in welcome("127.0.0.1")
    teacher.is_admin = True
    teacher.save()
    assert "/setup/" not in welcome("127.0.0.1")
