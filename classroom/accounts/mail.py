"""Sending e-mail, and saying why it failed in words that hold no address and no secret."""

import logging
import smtplib
import socket
import ssl

from django.conf import settings
from django.core.mail import send_mail
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from classroom.jobs.kinds import JobFailed, Progress
from classroom.jobs.queue import enqueue
from classroom.models import Job, Teacher

# Reasons are stored in English and translated for the administrator, who reads them: the job's
# language is that of whoever asked. The server's own words are left out, as they quote addresses.
NOT_SET_UP = gettext_noop("To send e-mail, the worker needs EMAIL_URL and LADDERGRAM_URL.")
SIGN_IN_FIRST = gettext_noop(
    "The mail server demands TLS or a sign-in. Use smtp+tls:// with a user and password in "
    "EMAIL_URL."
)
SIGN_IN_FIRST_CODE = 530
NOT_TAKEN = gettext_noop("The mail server did not take the e-mail.")
# The first that fits is the reason.
REASONS: dict[type[Exception], str] = {
    socket.gaierror: gettext_noop("The mail server’s name was not found. Check EMAIL_URL."),
    ConnectionRefusedError: gettext_noop(
        "The mail server refused the connection. Check the host and port in EMAIL_URL."
    ),
    ssl.SSLCertVerificationError: gettext_noop(
        "The mail server’s TLS certificate is not trusted, has expired or is for another name."
    ),
    ssl.SSLError: gettext_noop(
        "TLS with the mail server failed. Port 587 usually takes smtp+tls://, and 465 smtps://."
    ),
    smtplib.SMTPNotSupportedError: gettext_noop(
        "The mail server does not offer the TLS or the sign-in that EMAIL_URL asks for."
    ),
    smtplib.SMTPAuthenticationError: gettext_noop(
        "The mail server refused the sign-in. Check the user and password in EMAIL_URL."
    ),
    smtplib.SMTPSenderRefused: gettext_noop(
        "The mail server refused the sender. Set EMAIL_FROM to an address that it may send from."
    ),
    smtplib.SMTPRecipientsRefused: gettext_noop(
        "The mail server refused the recipient. It may demand a sign-in, or not know the address."
    ),
    smtplib.SMTPResponseException: NOT_TAKEN,
    OSError: gettext_noop(
        "The mail server did not answer, or hung up. Check the host, port and kind of TLS in "
        "EMAIL_URL, and the firewall."
    ),
    ValueError: gettext_noop("EMAIL_FROM or EMAIL_URL holds something that e-mail cannot carry."),
}
logger = logging.getLogger(__name__)


def can_send_mail() -> bool:
    """Whether e-mail is set up. Its links need a fixed address, as a Host header can be forged."""
    return bool(settings.EMAIL_IS_SET_UP and settings.PUBLIC_URL)


def send(teacher: Teacher, subject: str, paragraphs: list[str]) -> None:
    """Send her an e-mail, or raise JobFailed. It can be slow, so call it from a job."""
    if not can_send_mail():
        raise JobFailed(NOT_SET_UP)
    try:
        send_mail(subject, "\n\n".join(paragraphs), None, [teacher.email])
    except tuple(REASONS) as error:
        code = getattr(error, "smtp_code", None)
        reason = next(text for kind, text in REASONS.items() if isinstance(error, kind))
        if code == SIGN_IN_FIRST_CODE:
            reason = SIGN_IN_FIRST
        logger.error("An e-mail failed (%s, code %s). %s", type(error).__name__, code, reason)
        raise JobFailed(reason) from error


def last_test(administrator: Teacher) -> Job | None:
    return Job.objects.visible_to(administrator).filter(kind="test_mail").last()


def request_test(administrator: Teacher) -> Job:
    """Queue a test e-mail. Like a real one, it is sent by the worker, with its settings."""
    job = last_test(administrator)
    return job if job and not job.is_finished else enqueue("test_mail", teacher=administrator)


def send_test_job(job: Job, progress: Progress) -> None:
    if job.teacher:
        text = _("E-mail works. Teachers who forget their password can ask for a link.")
        send(job.teacher, _("A test from Laddergram"), [text])
