"""Waiting for a PDF, trying again, and fetching it."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import get_object_or_404, redirect, render

from classroom.errors import Refusal
from classroom.jobs.queue import retry
from classroom.models import Document, Job, Teacher
from classroom.play.pages import answers_page
from classroom.printing import responses
from classroom.printing.documents import admit_guest, notes_on, order_document
from classroom.printing.orders import Order
from classroom.printing.renderer import missing_font_warning
from classroom.printing.staleness import changes_since
from classroom.web import throttle
from classroom.web.access import teacher_page


def _progress(request: HttpRequest, document: Document) -> HttpResponse:
    if request.method == "POST":
        retry(document.job)
        return redirect(document)
    missing = document.missing_characters
    context = {
        "document": document,
        "job": document.job,
        "font_warning": missing and missing_font_warning(missing),
        "notes": notes_on(document),
        "changes": changes_since(document),
    }
    fragment = "HX-Request" in request.headers
    return render(request, f"printing/{'progress' if fragment else 'document'}.html", context)


def _of_teacher(teacher: Teacher, pk: int) -> Document:
    return get_object_or_404(Document.objects.visible_to(teacher), pk=pk)


@teacher_page
def document(request: HttpRequest, teacher: Teacher, pk: int) -> HttpResponse:
    document = _of_teacher(teacher, pk)
    if "again" not in request.POST:
        return _progress(request, document)
    try:
        return redirect(order_document(Order.of_job(document.job), teacher))
    except Refusal as error:
        messages.error(request, str(error))
        return redirect(document)


@teacher_page
def document_pdf(request: HttpRequest, teacher: Teacher, pk: int) -> HttpResponseBase:
    return responses.pdf(_of_teacher(teacher, pk))


@teacher_page
def document_preview(request: HttpRequest, teacher: Teacher, pk: int) -> HttpResponse:
    return responses.preview(request, Order.of_job(_of_teacher(teacher, pk).job).printout)


def _gone(request: HttpRequest) -> HttpResponse:
    response = render(request, "printing/gone.html", status=404)
    response["HX-Refresh"] = "true"  # for a progress bar that is still asking
    return response


@answers_page
def guest_document(request: HttpRequest, token: str) -> HttpResponse:
    document = Document.objects.of_guests().filter(token=token).first()
    if document is None:
        return _gone(request)
    if request.method == "POST" and document.job.status == Job.Status.FAILED:
        try:
            admit_guest(throttle.address_key("guest-pdf", request))
        except Refusal as error:
            messages.error(request, str(error))
            return redirect(document)
    return _progress(request, document)


@answers_page
def guest_document_pdf(request: HttpRequest, token: str) -> HttpResponseBase:
    document = Document.objects.of_guests().filter(token=token).first()
    if document is None:
        return _gone(request)
    if request.method == "HEAD":  # a download manager's look must not use up the one fetch
        return HttpResponse(content_type="application/pdf")
    return responses.pdf(document)


@answers_page
def guest_document_preview(request: HttpRequest, token: str) -> HttpResponse:
    document = get_object_or_404(Document.objects.of_guests(), token=token)
    return responses.preview(request, Order.of_job(document.job).printout)
