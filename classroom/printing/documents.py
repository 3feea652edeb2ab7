"""Ordering a PDF, making it in a job, handing it over, and forgetting it."""

from dataclasses import asdict
from datetime import timedelta
from time import monotonic

from django.db import transaction
from django.utils import timezone
from django.utils.text import slugify
from django.utils.translation import gettext as _

from classroom.errors import REFUSALS, Throttled, reason_for
from classroom.jobs.kinds import JobFailed, Progress
from classroom.jobs.queue import enqueue
from classroom.languages import say
from classroom.models import Document, Job, Teacher
from classroom.models.batches import delete_in_batches
from classroom.models.documents import GUEST_KIND
from classroom.printing.markup import Markup, to_markup
from classroom.printing.orders import Order
from classroom.printing.page import Printout
from classroom.printing.renderer import render_pdf
from classroom.web import throttle
from ladders import Message

KEPT = timedelta(days=7)
KEPT_FOR_GUESTS = timedelta(minutes=15)
GUEST_PAGES = 20
# For one address, which may be a whole school's.
GUEST_PDFS_AN_HOUR = 200
GUEST_PDFS_WAITING = 50
PDFS_WAITING_FOR_A_TEACHER = 20


def order_document(order: Order, teacher: Teacher) -> Document:
    """The stored PDF of the same pages if there is one, else a new job. Raises a Refusal."""
    printout = order.printout(stand_ins=True)
    markup = to_markup(printout)
    same = Document.objects.visible_to(teacher).filter(
        fingerprint=markup.fingerprint,
        job__school_class=order.school_class,
        job__assignment=order.assignment,
        # A font may have been installed since.
        missing_characters="",
    )
    if document := same.exclude(job__status=Job.Status.FAILED).first():
        # The same pages may by now leave a ladder out, or be those of a pupil entered anew.
        Document.objects.filter(pk=document.pk).update(**_facts(printout))
        document.refresh_from_db(fields=["digests", "notes"])
        return document
    waiting = Job.objects.unfinished().filter(kind="print", teacher=teacher)
    if waiting.count() >= PDFS_WAITING_FOR_A_TEACHER:
        raise Throttled(_("Many of your PDFs are still being made. Try again in a minute."))
    return _store(order, markup, printout.title, teacher)


def order_guest_document(order: Order, throttle_key: str) -> Document:
    """Never reused, since a guest's PDF is deleted when it is fetched."""
    printout = order.printout()
    admit_guest(throttle_key)
    return _store(order, to_markup(printout), printout.title, None)


def admit_guest(throttle_key: str) -> None:
    crowded = Job.objects.unfinished().filter(kind=GUEST_KIND).count() >= GUEST_PDFS_WAITING
    if crowded or not throttle.attempt(throttle_key, limit=GUEST_PDFS_AN_HOUR, seconds=3600):
        raise Throttled(
            _(
                "Guests have asked for too many PDFs. Print the preview from your browser, "
                "sign in as a teacher, or try again later."
            )
        )


@transaction.atomic
def _store(order: Order, markup: Markup, title: str, teacher: Teacher | None) -> Document:
    job = enqueue(
        "print" if teacher else GUEST_KIND,
        order.details,
        teacher=teacher,
        school_class=order.school_class,
        assignment=order.assignment,
    )
    return Document.objects.create(
        job=job,
        fingerprint=markup.fingerprint,
        filename=f"{slugify(title, allow_unicode=True)[:60] or 'laddergram'}.pdf",
        pages=markup.pages,
        expires_at=timezone.now() + (KEPT if teacher else KEPT_FOR_GUESTS),
    )


def _facts(printout: Printout) -> dict[str, object]:
    """What a Document keeps about its pages."""
    return {"digests": printout.digests, "notes": [asdict(note) for note in printout.notes]}


def notes_on(document: Document) -> list[str]:
    return [say(Message(**note)) for note in document.notes]


def render_job(job: Job, progress: Progress) -> None:
    reported = monotonic()

    def page_done(page: int, pages: int) -> None:
        nonlocal reported
        if monotonic() - reported > 0.5:  # each report is a write to the database
            reported = monotonic()
            # Laying the pages out is about half the work; drawing them reports nothing.
            progress(0.2 + 0.6 * page / pages)

    try:
        order = Order.of_job(job)
        order.deal()
        printout = order.printout()
        markup = to_markup(printout)
        progress(0.1)
        pdf = render_pdf(markup, page_done)
    except REFUSALS as error:
        raise JobFailed(reason_for(error)) from error
    Document.objects.filter(job=job).update(
        content=pdf.content,
        pages=pdf.pages,
        fingerprint=markup.fingerprint,
        missing_characters=pdf.missing[:100],
        **_facts(printout),
    )


def hand_over(document: Document) -> bytes | None:
    """The PDF, if it is ready. A guest's goes now, and with its job all that she typed."""
    stored = Document.objects.filter(pk=document.pk, job__status=Job.Status.DONE)
    content = stored.values_list("content", flat=True).first()
    if content is None:
        return None
    if document.is_for_guest:
        document.job.delete()
    return bytes(content)


def forget_expired_documents() -> None:
    delete_in_batches(Job.objects.filter(document__expires_at__lte=timezone.now()), 1)
