"""A teacher's printing: an assignment's Print tab, and sign-in cards."""

from contextlib import suppress

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render

from classroom.errors import Refusal
from classroom.languages import say
from classroom.models import Document, Pupil, Teacher
from classroom.printing import responses
from classroom.printing.class_sheets import assignment_worksheet, left_out
from classroom.printing.documents import order_document
from classroom.printing.forms import AssignmentPrintForm
from classroom.printing.orders import Order
from classroom.printing.page import Printout
from classroom.printing.sentences import risk_warning
from classroom.printing.sheets import CannotPrint
from classroom.printing.staleness import made_earlier
from classroom.web.access import teacher_page
from classroom.web.forms import posted
from classroom.web.links import is_loopback, public_url
from classroom.web.lookups import assignment_or_404, class_or_404


@teacher_page
def assignment_print(request: HttpRequest, teacher: Teacher, pk: int) -> HttpResponse:
    assignment, site_url = assignment_or_404(teacher, pk), public_url(request)
    form = AssignmentPrintForm(posted(request), assignment)
    if form.is_valid():
        order = Order.for_assignment(assignment, form.cleaned_data, site_url)
        try:
            return redirect(order_document(order, teacher))
        except Refusal as error:
            form.add_error(None, str(error))
    risk = ""
    with suppress(CannotPrint):  # the preview says why
        with_help = {**form.defaults(), "help_level": "fill"}
        pack = assignment_worksheet(assignment, with_help, site_url, stand_ins=True)
        risk = risk_warning(pack.sheets)
    context = {
        "assignment": assignment,
        "tab": "print",
        "form": form,
        "risk": risk,
        "gives_help": {assignment.help_level, *assignment.group_help.values()} != {"none"},
        "unreachable": is_loopback(site_url),
        "documents": made_earlier(
            Document.objects.visible_to(teacher).filter(job__assignment=assignment)
        ),
        "notes": [say(note) for note in left_out(assignment)],
    }
    return render(request, "printing/assignment.html", context)


@teacher_page
def assignment_preview(request: HttpRequest, teacher: Teacher, pk: int) -> HttpResponse:
    assignment = assignment_or_404(teacher, pk)
    form = AssignmentPrintForm(posted(request), assignment)

    def printout() -> Printout:
        options = responses.options_of(form)
        return Order.for_assignment(assignment, options, public_url(request)).printout()

    return responses.preview(request, printout)


def _cards(request: HttpRequest, teacher: Teacher, pk: int) -> tuple[Order, Pupil | None]:
    school_class = class_or_404(teacher, pk)
    pupil = None
    if wanted := request.GET.get("pupil"):
        if not (wanted.isdecimal() and len(wanted) < 19):
            raise Http404
        pupils = Pupil.objects.visible_to(teacher).present()
        pupil = get_object_or_404(pupils, pk=int(wanted), school_class=school_class)
    return Order.for_cards(school_class, pupil.pk if pupil else None, public_url(request)), pupil


@teacher_page
def cards(request: HttpRequest, teacher: Teacher, pk: int) -> HttpResponse:
    order, pupil = _cards(request, teacher, pk)
    problem = ""
    if request.method == "POST":
        try:
            return redirect(order_document(order, teacher))
        except Refusal as error:
            problem = str(error)
    of_class = Document.objects.visible_to(teacher).filter(job__school_class=order.school_class)
    context = {
        "documents": made_earlier(of_class.filter(job__payload__has_key="pupil")),
        "school_class": order.school_class,
        "tab": "pupils",
        "pupil": pupil,
        "problem": problem,
        "unreachable": is_loopback(public_url(request)),
    }
    return render(request, "printing/cards.html", context)


@teacher_page
def cards_preview(request: HttpRequest, teacher: Teacher, pk: int) -> HttpResponse:
    order, _pupil = _cards(request, teacher, pk)
    return responses.preview(request, order.printout)
