"""The forms that plan a series, move a day and list the holidays."""

from dataclasses import replace
from datetime import date, datetime, time, timedelta
from itertools import islice
from typing import Any

from django import forms
from django.db.models import Max
from django.utils import timezone
from django.utils.dates import WEEKDAYS_ABBR
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from classroom.assignments.fields.base import number_field
from classroom.assignments.forms import NewAssignmentForm
from classroom.assignments.ladder_requests import LadderRequest
from classroom.assignments.last_choices import worth_remembering
from classroom.assignments.lessons import lesson_label, scheme_label
from classroom.assignments.library_labels import AGES
from classroom.assignments.spelling_lists import OfferedList
from classroom.assignments.spelling_sets import MAX_WORDS
from classroom.models import Assignment, SchoolClass, Series, Teacher
from classroom.planning.days import LAST_DAY, SCHOOL_WEEK, check_year, school_days
from classroom.planning.drafts import MAX_TITLE_LENGTH, Plan
from classroom.planning.holidays import MAX_TEXT, as_text, holidays_of, read_holidays
from classroom.planning.lesson_runs import MAX_DAYS_PER_LESSON, next_lesson
from classroom.planning.sources import usual_ages

USUAL_WEEKS = 6
USUAL_OPENING = time(8, 0)
HOLIDAYS_KEPT = timedelta(days=365)


def _day_field(label: Any) -> forms.DateField:
    widget = forms.DateInput({"type": "date"}, format="%Y-%m-%d")
    return forms.DateField(label=label, widget=widget, validators=[check_year])


def _holidays_field() -> forms.CharField:
    return forms.CharField(
        label=_("Holidays"),
        max_length=MAX_TEXT,
        required=False,
        help_text=_(
            "One to a line, such as “3 May” or “Half term: 15–19 Feb”. The class keeps them."
        ),
        widget=forms.Textarea({"rows": 3, "spellcheck": "false"}),
    )


def _today(school_class: SchoolClass) -> date:
    return timezone.localdate(timezone=school_class.zone)


def _recent_holidays(school_class: SchoolClass) -> str:
    since = _today(school_class) - HOLIDAYS_KEPT
    return as_text([each for each in holidays_of(school_class) if each.last >= since])


def _last_choices(school_class: SchoolClass, last: Series | None) -> dict[str, Any]:
    """Only if they were made for the class's own word list."""
    choices = dict(last.wish.get("choices", {})) if last else {}
    return choices if choices.get("lexicon") == school_class.lexicon else {}


def _usual(school_class: SchoolClass) -> dict[str, Any]:
    """Six weeks like the class's last series, from where its series end."""
    days = school_class.assignments.filter(series__isnull=False, deleted_at=None)
    end = days.aggregate(end=Max("opens_at"))["end"] or timezone.now()
    after = timezone.localdate(max(end, timezone.now()), school_class.zone) + timedelta(days=1)
    last = school_class.series.first()
    weekdays = (last and last.weekdays) or SCHOOL_WEEK
    coming = school_days(after, LAST_DAY, weekdays, holidays_of(school_class))
    dates = list(islice(coming, USUAL_WEEKS * len(weekdays))) or [LAST_DAY]
    usual_source = Series.Source.LESSONS if school_class.lesson else Series.Source.LIBRARY
    return {
        "first_day": dates[0],
        "last_day": dates[-1],
        "weekdays": weekdays,
        "opens": last.opens if last else USUAL_OPENING,
        "holidays": _recent_holidays(school_class),
        "series_source": last.source if last else usual_source,
        "ages": usual_ages(school_class),
        "count": 1,
        **_last_choices(school_class, last),
    }


class SeriesForm(NewAssignmentForm):
    first_day = _day_field(_("First day"))
    last_day = _day_field(_("Last day"))
    opens = forms.TimeField(
        label=_("Opens at"), widget=forms.TimeInput({"type": "time"}, format="%H:%M")
    )
    weekdays = forms.TypedMultipleChoiceField(
        label=_("School days"),
        choices=[(number + 1, name) for number, name in WEEKDAYS_ABBR.items()],
        coerce=int,
        widget=forms.CheckboxSelectMultiple,
    )
    holidays = _holidays_field()
    series_source = forms.ChoiceField(
        label=_("Each day brings"), choices=Series.Source, widget=forms.RadioSelect
    )
    ages = forms.ChoiceField(label=_("Ages"), choices=AGES, widget=forms.RadioSelect)
    days_per_lesson = number_field(
        _("Days for each lesson"), 1, MAX_DAYS_PER_LESSON, initial=0, unset=_("Automatic")
    )
    chains = number_field(_("Chains a day"), 1, 5, initial=1)
    due_after = forms.TypedChoiceField(
        label=_("Due"),
        choices=[("", _("Never late")), (0, _("By the end of its day")), (7, _("A week later"))],
        coerce=int,
        empty_value=None,
        required=False,
    )

    def __init__(self, data: Any, teacher: Teacher, school_class: SchoolClass) -> None:
        self.school_class = school_class
        blank = Assignment(school_class=school_class, lexicon=school_class.lexicon)
        super().__init__(data, teacher, blank, initial=_usual(school_class))
        self.fields["count"].label = gettext("Each day")
        self.fields["title"].widget.attrs["maxlength"] = MAX_TITLE_LENGTH
        self.fields["title"].help_text = gettext("Each day adds its date.")
        self.fields["ladder"].label = gettext("Your ladders, in the order of the days")
        self.fields["spelling"].label = gettext("The words, to be shared out over the days")
        self.fields["starting_lesson"] = forms.ChoiceField(
            label=gettext("Start with"),
            choices=[
                (scheme_label(each), [(one.name, lesson_label(each, one)) for one in each.lessons])
                for each in self.schemes
            ],
            initial=next_lesson(school_class, self.schemes).name,
            required=False,
        )

    def sources(self) -> list[tuple[str, Any, str]]:
        return [source for source in super().sources() if source[0] != "words"]

    def offered_lists(self) -> list[OfferedList]:
        """A series takes what is left of a long list, and not just a week's worth."""
        return [
            replace(each, next_words=each.words[each.words.index(each.next_words[0]) :][:MAX_WORDS])
            for each in super().offered_lists()
        ]

    def clean_holidays(self) -> Any:
        near = self.cleaned_data.get("first_day") or _today(self.school_class)
        return read_holidays(self.cleaned_data["holidays"], self.school_class, near)

    def plan(self) -> Plan:
        data = self.cleaned_data
        names = (
            "first_day",
            "last_day",
            "weekdays",
            "opens",
            "holidays",
            "ages",
            "days_per_lesson",
        )
        chosen = {name: data[name] for name in names}
        choices = worth_remembering(self.school_class, data) | {
            name: data[name] for name in ("lexicon", "due_after", "chains", "days_per_lesson")
        }
        source, lesson = data["series_source"], data["starting_lesson"]
        return Plan(source=source, first_lesson=lesson, choices=choices, **chosen)

    def open_folds(self) -> set[str]:
        is_due = self.initial.get("due_after") is not None
        return super().open_folds() | ({"audience"} if is_due else set())

    def options(self) -> dict[str, Any]:
        data, options = self.cleaned_data, super().options()
        if data["due_after"] is not None:
            due_on = data["first_day"] + timedelta(days=data["due_after"])
            options["due_at"] = datetime.combine(due_on, time(23, 59))
        if data["series_source"] != Series.Source.GENERATOR:  # these fields were out of sight
            for name in ("kind", "hide_end", *self.kind_options()):
                options.pop(name, None)
        return options

    def ladder_request(self) -> LadderRequest:
        if self.cleaned_data["series_source"] == Series.Source.GENERATOR:
            return super().ladder_request()
        return LadderRequest(count=self.cleaned_data["chains"])


class HolidaysForm(forms.Form):
    holidays = _holidays_field()

    def __init__(self, data: Any, school_class: SchoolClass) -> None:
        self.school_class = school_class
        super().__init__(data, initial={"holidays": _recent_holidays(school_class)})

    def clean_holidays(self) -> Any:
        text = self.cleaned_data["holidays"]
        return read_holidays(text, self.school_class, _today(self.school_class))


class MoveForm(forms.Form):
    day = _day_field(_("New day"))
    with_rest = forms.BooleanField(
        label=_("Shift the later days of the series with it"),
        help_text=_("They skip holidays. Work that pupils have begun stays on its day."),
        required=False,
    )
