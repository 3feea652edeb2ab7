"""The forms that save, open, rename and use a set."""

from datetime import date, timedelta
from typing import Any

from django import forms
from django.db.models import Q
from django.utils import timezone
from django.utils.dates import WEEKDAYS_ABBR
from django.utils.translation import gettext_lazy as _

from classroom.models import Assignment, SchoolClass, Series, Teacher
from classroom.models.assignments import AssignmentQuerySet
from classroom.sharing.contents import MAX_NAME_LENGTH, Contents
from classroom.sharing.set_file import MAX_BYTES


class IdsField(forms.TypedMultipleChoiceField):
    def __init__(self) -> None:
        super().__init__(coerce=int, required=False)

    def valid_value(self, value: str) -> bool:
        return value.isascii() and value.isdigit() and len(value) < 19


class NameForm(forms.Form):
    name = forms.CharField(label=_("Name of the set"), max_length=MAX_NAME_LENGTH)


class SaveForm(NameForm):
    series = IdsField()
    assignments = IdsField()

    def chosen(self, teacher: Teacher, school_class: SchoolClass) -> AssignmentQuerySet:
        data = self.cleaned_data
        whole = Series.objects.filter(pk__in=data["series"])
        ticked = Q(pk__in=data["assignments"]) | Q(series__in=whole)
        return Assignment.objects.visible_to(teacher).filter(ticked, school_class=school_class)


class OpenForm(forms.Form):
    file = forms.FileField(
        label=_("A set’s file"),
        help_text=_("You see what it holds before anything is made."),
        widget=forms.FileInput(
            {
                "accept": ".json,application/json",
                "data-max-bytes": MAX_BYTES,
                "data-too-large": _(
                    "This is more than a set can hold. Its file may take up to 12 MB."
                ),
            }
        ),
    )


class UseForm(forms.Form):
    school_class = forms.ModelChoiceField(
        SchoolClass.objects.none(), label=_("Class"), empty_label=None
    )
    first_day = forms.DateField(
        label=_("First day"), widget=forms.DateInput({"type": "date"}, format="%Y-%m-%d")
    )
    weekdays = forms.TypedMultipleChoiceField(
        label=_("School days"),
        help_text=_("The class’s holidays are skipped."),
        choices=[(number + 1, name) for number, name in WEEKDAYS_ABBR.items()],
        coerce=int,
        widget=forms.CheckboxSelectMultiple,
    )

    def __init__(self, data: Any, teacher: Teacher, contents: Contents, class_id: int | None):
        initial = {"school_class": class_id, "weekdays": contents.weekdays}
        super().__init__(data, initial=initial | {"first_day": _next_monday()})
        self.classes = SchoolClass.objects.visible_to(teacher).in_use()
        self.fields["school_class"].queryset = self.classes  # type: ignore[attr-defined]
        if not contents.days:
            del self.fields["first_day"], self.fields["weekdays"]


def _next_monday() -> date:
    today = timezone.localdate()
    return today + timedelta(days=7 - today.weekday())
