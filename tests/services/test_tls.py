"""Redis and mail over TLS, on loopback, with certificates from an authority of the test's own."""

import base64
import socket
import ssl
import subprocess
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import pytest
from django.core.mail import send_mail

from classroom.hosting import environment
from tests import needs
from tests.services.processes import PATIENCE, Process, free_port
from tests.services.servers import installation

PASSWORD = "a/b#c?d@e%"
USE_REDIS = """
from classroom.jobs import broker
try:
    broker.send(7, "solve")
    print("sent")
except broker.OUTAGES as error:
    print("certificate verify failed" in str(error) and "refused")
print("refused" if broker.present() is None else "read")
"""


@pytest.fixture(scope="module")
def keys(tmp_path_factory):
    """A folder with ca.pem, and the server.pem that it signed for the name localhost."""
    folder = tmp_path_factory.mktemp("keys")
    request = [needs.program("openssl", package="openssl"), "req", "-x509", "-nodes"]
    request += ["-newkey", "ec", "-pkeyopt", "ec_paramgen_curve:prime256v1"]
    for options in (
        "-subj /CN=authority -keyout ca.key -out ca.pem -addext keyUsage=keyCertSign",
        "-subj /CN=localhost -keyout server.key -out server.pem -CA ca.pem -CAkey ca.key"
        " -addext subjectAltName=DNS:localhost -addext basicConstraints=CA:FALSE",
    ):
        subprocess.run([*request, *options.split()], cwd=folder, check=True, capture_output=True)
    return folder


@pytest.fixture(scope="module")
def redis_port(keys):
    port = free_port()
    options = f"--bind 127.0.0.1 --port 0 --tls-port {port} --tls-auth-clients no"
    options += f" --tls-cert-file server.pem --tls-key-file server.key --requirepass {PASSWORD}"
    command = [needs.program("redis-server", package="redis-server"), *options.split()]
    server = Process(command, keys / "log", ready=lambda: "Ready to" in server.log, cwd=keys)
    server.start()
    yield port
    server.kill()


@pytest.mark.parametrize(
    ("host", "options", "outcome"),
    [
        ("localhost", "?ssl_ca_certs={ca}", "sent read"),
        ("localhost", "", "refused refused"),
        ("127.0.0.1", "?ssl_ca_certs={ca}", "refused refused"),
        ("127.0.0.1", "?ssl_cert_reqs=none", "sent read"),
    ],
)
def test_celery_and_our_client_check_the_certificate_and_name_of_redis(
    keys, redis_port, host, options, outcome
):
    url = f"rediss://:{PASSWORD}@{host}:{redis_port}/0{options.format(ca=keys / 'ca.pem')}"
    with installation({"REDIS_URL": url}) as site:
        assert site.python(USE_REDIS).split() == outcome.split()


def receive_mail(listener, keys):
    """The lines that one client sends to a mail server which speaks TLS from the first byte."""
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(keys / "server.pem", keys / "server.key")
    replies = {"ehlo": "250-hello\r\n250 AUTH PLAIN", "auth": "235 ok", "data": "354 go on"}
    replies |= {"mail": "250 ok", "rcpt": "250 ok", ".": "250 ok", "quit": "221 bye"}
    lines = []
    with suppress(OSError), context.wrap_socket(listener.accept()[0], server_side=True) as client:
        client.sendall(b"220 ready\r\n")
        with client.makefile() as received:
            for line in received:
                lines.append(line.strip())
                if reply := replies.get(lines[-1].split(" ")[0].lower()):
                    client.sendall(f"{reply}\r\n".encode())
    return lines


@pytest.fixture
def mail_server(keys, settings, monkeypatch):
    with socket.create_server(("127.0.0.1", 0)) as listener, ThreadPoolExecutor(1) as thread:
        listener.settimeout(PATIENCE)
        port = listener.getsockname()[1]
        monkeypatch.setattr(environment, "IMPLICIT_TLS_PORT", port)  # only root may have 465
        monkeypatch.setenv("EMAIL_URL", f"smtps://me:{PASSWORD}@localhost:{port}")
        for name, value in environment.email("EMAIL_URL").items():
            setattr(settings, name, value)
        yield thread.submit(receive_mail, listener, keys)


def test_mail_goes_by_smtps_with_its_password(mail_server, keys, monkeypatch):
    monkeypatch.setenv("SSL_CERT_FILE", str(keys / "ca.pem"))
    send_mail("Hello", "A ladder", None, ["rivera@school.example"])
    sign_in = base64.b64encode(f"\0me\0{PASSWORD}".encode()).decode()
    assert {f"AUTH PLAIN {sign_in}", "Subject: Hello"} <= set(mail_server.result())


def test_a_mail_server_with_an_unknown_certificate_is_told_nothing(mail_server):
    with pytest.raises(ssl.SSLCertVerificationError):
        send_mail("Hello", "A ladder", None, ["rivera@school.example"])
    assert mail_server.result() == []
