"""Ordering the reports for home, and choosing each family's language."""

from typing import Any

from django import forms
from django.conf import settings
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext

from classroom.errors import Refusal
from classroom.models import Pupil, SchoolClass, Teacher
from classroom.names.labels import distinct_names
from classroom.printing import responses
from classroom.printing.documents import order_document
from classroom.printing.orders import Order
from classroom.printing.page import Printout
from classroom.reports.periods import PERIODS, days_asked
from classroom.web.access import teacher_page
from classroom.web.forms import posted
from classroom.web.lookups import class_or_404, number_in, pupils_or_404


class FamilyReportsForm(forms.Form):
    days = forms.TypedChoiceField(label=_("Period"), coerce=int, empty_value=None, required=False)

    def __init__(self, request: HttpRequest, school_class: SchoolClass) -> None:
        super().__init__(posted(request), initial={"days": days_asked(request)})
        self.school_class, self.pupil = school_class, _pupil_asked(request, school_class)
        periods: list[tuple[Any, Any]] = [
            (days, ngettext("Last %(days)s day", "Last %(days)s days", days) % {"days": days})
            for days in PERIODS
        ]
        self.fields["days"].choices = [("", _("All work")), *periods]  # type: ignore[attr-defined]
        pupils = [self.pupil] if self.pupil else list(school_class.pupils.present())
        self.pupils, names = {f"language_{p.pk}": p for p in pupils}, distinct_names(pupils)
        for name, pupil in self.pupils.items():
            self.fields[name] = forms.ChoiceField(
                label=names[pupil.pk],
                choices=settings.LANGUAGES,
                initial=pupil.family_language or school_class.language,
                required=False,  # she may have joined since the page was opened
            )

    @property
    def languages(self) -> list[forms.BoundField]:
        return [self[name] for name in self.pupils]

    def save(self) -> Order:
        """Remember the languages that were changed, and say what is to be printed."""
        for name, pupil in self.pupils.items():
            if (chosen := self.cleaned_data[name]) and chosen != self.fields[name].initial:
                Pupil.objects.filter(pk=pupil.pk).update(family_language=chosen)
        return self.order(self.cleaned_data["days"])

    def order(self, days: int | None) -> Order:
        return Order.for_families(self.school_class, self.pupil.pk if self.pupil else None, days)


def _pupil_asked(request: HttpRequest, school_class: SchoolClass) -> Pupil | None:
    if "pupil" not in request.GET:
        return None
    if (pk := number_in(request, "pupil")) is None:
        raise Http404
    return pupils_or_404(school_class, [pk])[0]


@teacher_page
def family_reports(request: HttpRequest, teacher: Teacher, pk: int) -> HttpResponse:
    form = FamilyReportsForm(request, class_or_404(teacher, pk))
    if form.is_valid():
        try:
            return redirect(order_document(form.save(), teacher))
        except Refusal as error:
            form.add_error(None, str(error))
    context = {"school_class": form.school_class, "tab": "report", "form": form}
    return render(request, "reports/family.html", context)


@teacher_page
def family_reports_preview(request: HttpRequest, teacher: Teacher, pk: int) -> HttpResponse:
    """It remembers the languages too, since she may print from the browser."""
    form = FamilyReportsForm(request, class_or_404(teacher, pk))

    def printout() -> Printout:
        if not form.is_bound:
            return form.order(days_asked(request)).printout()
        responses.require_valid(form)
        return form.save().printout()

    return responses.preview(request, printout)
