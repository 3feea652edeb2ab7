"""E-mail through a real SMTP server, and what the administrator is told when it fails."""

import socket
import ssl
import subprocess
from contextlib import ExitStack

import pytest

from classroom.accounts.password_reset import request_reset_mail
from classroom.jobs.runner import drain
from classroom.models import Job
from tests import needs
from tests.factories import client_for
from tests.services.processes import free_port

API = "/api/v1/admin/test-mail/"
PASSWORD = "correct-horse"


class Mailbox(list):
    async def handle_MAIL(self, server, session, envelope, address, options):
        if address.startswith("stranger@"):
            return f"550 {address} may not send"
        envelope.mail_from = address
        return "250 OK"

    async def handle_RCPT(self, server, session, envelope, address, options):
        if address.startswith("rivera@"):
            return f"550 {address} is unknown"
        envelope.rcpt_tos.append(address)
        return "250 OK"

    async def handle_DATA(self, server, session, envelope):
        self.append(envelope)
        return "250 OK"


@pytest.fixture(scope="module")
def certificate(tmp_path_factory):
    path = tmp_path_factory.mktemp("tls") / "server.pem"
    request = "req -x509 -newkey rsa:2048 -nodes -subj /CN=mail -addext subjectAltName=IP:127.0.0.1"
    command = [needs.program("openssl", package="openssl"), *request.split()]
    subprocess.run([*command, "-keyout", path, "-out", path], check=True, capture_output=True)
    return path


@pytest.fixture
def mail_server(transactional_db, settings, certificate, monkeypatch):
    """`mail_server()` starts one that demands STARTTLS and a password, and returns its mailbox."""
    try:
        from aiosmtpd import controller, smtp
    except ImportError:
        needs.missing("an SMTP server", "aiosmtpd")
    monkeypatch.setenv("SSL_CERT_FILE", str(certificate))
    settings.EMAIL_BACKEND = "django.core.mail.backends.smtp.EmailBackend"
    settings.EMAIL_IS_SET_UP, settings.PUBLIC_URL = True, "http://school.example"
    settings.EMAIL_HOST, settings.EMAIL_PORT = "127.0.0.1", free_port()
    settings.EMAIL_HOST_USER, settings.EMAIL_HOST_PASSWORD = "school", PASSWORD
    settings.EMAIL_USE_TLS = True
    tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    tls.load_cert_chain(certificate)

    def check(server, session, envelope, mechanism, given):
        return smtp.AuthResult(success=given.password == PASSWORD.encode(), handled=False)

    def start(**changes):
        mailbox = Mailbox()
        options = {"tls_context": tls, "authenticator": check, "auth_required": True} | changes
        server = controller.Controller(mailbox, "127.0.0.1", settings.EMAIL_PORT, **options)
        server.start()
        servers.callback(server.stop)
        return mailbox

    with ExitStack() as servers:
        yield start


def failure(administrator):
    """Send a test, and return the reason that the API and both pages give."""
    client = client_for(administrator)
    assert client.post(API).status_code == 202
    drain()
    answer = client.get(API).json()
    assert answer["status"] == "failed"
    assert all(answer["error"] in client.get(page).text for page in ("/admin/", "/admin/jobs/"))
    return answer["error"]


def test_the_button_sends_her_one_mail(mail_server, administrator):
    mailbox, client = mail_server(), client_for(administrator)
    assert client.get(API).status_code == 404
    client.post("/admin/test-mail/")
    assert "Sending the test e-mail" in client.post("/admin/test-mail/", follow=True).text
    drain()
    assert [mail.rcpt_tos for mail in mailbox] == [[administrator.email]]
    assert "The mail server took the test e-mail" in client.get("/admin/").text
    assert client.get(API).json()["status"] == "done"


@pytest.mark.parametrize(
    ("changes", "reason"),
    [
        ({"EMAIL_IS_SET_UP": False}, "needs EMAIL_URL"),
        ({"EMAIL_USE_TLS": False, "EMAIL_USE_SSL": True}, "TLS with the mail server failed"),
        ({"EMAIL_USE_TLS": False}, "does not offer the TLS or the sign-in"),
        ({"EMAIL_HOST": "localhost"}, "certificate is not trusted"),
        ({"EMAIL_HOST_PASSWORD": "wrong-horse"}, "refused the sign-in"),
        ({"EMAIL_HOST_PASSWORD": "hörse"}, "cannot carry"),
        ({"EMAIL_HOST_USER": ""}, "demands TLS or a sign-in"),
        ({"DEFAULT_FROM_EMAIL": "stranger@example.org"}, "refused the sender"),
    ],
)
def test_a_wrong_setting_is_named(mail_server, administrator, settings, changes, reason):
    mail_server()
    for name, value in changes.items():
        setattr(settings, name, value)
    assert reason in failure(administrator)


def test_a_server_without_tls(mail_server, administrator):
    mail_server(tls_context=None)
    assert "does not offer the TLS" in failure(administrator)


def test_a_closed_port_and_a_silent_one(mail_server, administrator, settings):
    assert "refused the connection" in failure(administrator)
    settings.EMAIL_TIMEOUT = 0.1
    with socket.create_server(("127.0.0.1", settings.EMAIL_PORT)):
        assert "did not answer" in failure(administrator)


def test_a_failed_reset_mail_is_named_without_its_address(
    mail_server, administrator, teacher, caplog
):
    mail_server()
    request_reset_mail(teacher.email, "somewhere")
    Job.objects.update(language="fr")  # whoever asked need not speak the administrator's language
    drain()
    client = client_for(administrator)
    jobs = client.get("/admin/jobs/").text
    assert "Password reset e-mail" in jobs
    assert "A password reset e-mail failed" in client.get("/admin/").text
    ours = "".join(each.message for each in caplog.records if each.name.startswith("classroom"))
    for text in (jobs, ours):
        assert "refused the recipient" in text
        assert not any(secret in text for secret in (teacher.email, PASSWORD))
