"""A preview and a PDF, as HTTP responses."""

from collections.abc import Callable
from io import BytesIO
from typing import Any

from django import forms
from django.core.exceptions import ValidationError
from django.http import FileResponse, Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.html import format_html_join

from classroom.languages import say
from classroom.models import Document
from classroom.printing.documents import hand_over
from classroom.printing.forms import PageForm
from classroom.printing.markup import to_markup
from classroom.printing.page import Printout

_POLICY = (
    "default-src 'none'; font-src 'self'; img-src data:; style-src {styles}; "
    "base-uri 'none'; form-action 'none'; frame-ancestors 'self'"
)


def preview(request: HttpRequest, make: Callable[[], Printout]) -> HttpResponse:
    """The pages that the PDF would have, or why there are none. Our own pages may frame it."""
    try:
        printout = make()
    except ValidationError as error:
        context = {"reasons": error.messages}
        response, styles = render(request, "printing/no_preview.html", context), "'self'"
    else:
        markup = to_markup(printout)
        html = markup.html.replace("</body>", f"{_hidden_notes(printout)}</body>")
        response, styles = HttpResponse(html), " ".join(markup.style_hashes)
    response["Content-Security-Policy"] = _POLICY.format(styles=styles)
    response["X-Frame-Options"] = "SAMEORIGIN"
    return response


def _hidden_notes(printout: Printout) -> str:
    """printing.js shows them above the frame, so they are always those of the pages in sight."""
    notes = ([say(note)] for note in printout.notes)
    return format_html_join("", "<aside hidden>{}</aside>", notes)


def require_valid(form: forms.Form) -> None:
    if not form.is_valid():
        raise ValidationError(
            [f"{field.label}: {error}" for field in form for error in field.errors]
            or list(form.non_field_errors())
        )


def options_of(form: PageForm) -> dict[str, Any]:
    """What a preview shows: her choices, or the defaults until she has sent any."""
    if not form.is_bound:
        return form.defaults()
    require_valid(form)
    return form.cleaned_data


def pdf(document: Document) -> FileResponse:
    content = hand_over(document)
    if content is None:
        raise Http404
    # A viewer's Save button may ask again, and by then a guest's PDF is gone.
    return FileResponse(
        BytesIO(content),
        as_attachment=document.is_for_guest,
        filename=document.filename,
        content_type="application/pdf",
    )
