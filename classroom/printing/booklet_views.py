"""The page on which a series becomes a booklet."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from classroom.errors import Refusal
from classroom.models import Document, Teacher
from classroom.planning.lookups import series_or_404
from classroom.printing import responses
from classroom.printing.documents import order_document
from classroom.printing.forms import BookletForm
from classroom.printing.orders import Order
from classroom.printing.page import Printout
from classroom.printing.staleness import made_earlier
from classroom.web.access import teacher_page
from classroom.web.forms import posted
from classroom.web.links import is_loopback, public_url


@teacher_page
def booklet(request: HttpRequest, teacher: Teacher, pk: int) -> HttpResponse:
    series, site_url = series_or_404(teacher, pk), public_url(request)
    form = BookletForm(posted(request), series)
    if form.is_valid():
        try:
            return redirect(
                order_document(Order.for_series(series, form.cleaned_data, site_url), teacher)
            )
        except Refusal as error:
            form.add_error(None, str(error))
    stored = Document.objects.visible_to(teacher).filter(
        job__school_class=series.school_class, job__payload__series=series.pk
    )
    context = {
        "series": series,
        "school_class": series.school_class,
        "tab": "plan",
        "form": form,
        "unreachable": is_loopback(site_url),
        "documents": made_earlier(stored),
    }
    return render(request, "printing/booklet.html", context)


@teacher_page
def booklet_preview(request: HttpRequest, teacher: Teacher, pk: int) -> HttpResponse:
    series = series_or_404(teacher, pk)
    form = BookletForm(posted(request), series)

    def printout() -> Printout:
        options = responses.options_of(form)
        return Order.for_series(series, options, public_url(request)).printout()

    return responses.preview(request, printout)
