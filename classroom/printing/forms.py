"""How a sheet should look."""

from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from classroom.kinds import CARROLL
from classroom.kinds.base import Kind
from classroom.models import Assignment, HelpLevel, SchoolClass, Series
from classroom.planning.lookups import days_of
from classroom.printing import sheets
from ladders.languages import LEXICONS, language_of


def _switch(label: Any, initial: bool = False) -> forms.BooleanField:
    return forms.BooleanField(label=label, initial=initial, required=False)


def in_capitals_by_default(kind: Kind) -> bool:
    """The API's default in every language. Phonics and spelling are taught in small letters."""
    return not (kind.by_sound or kind.asks_her_words or kind.has_pictures)


class PageForm(forms.Form):
    title = forms.CharField(label=_("Title"), max_length=sheets.MAX_TITLE, required=False)
    help_level = forms.ChoiceField(label=_("Help"), choices=HelpLevel, initial=HelpLevel.NONE)
    per_page = forms.TypedChoiceField(
        label=_("Ladders on a page"),
        choices=[("", _("Automatic")), *((count, count) for count in sheets.PER_PAGE)],
        coerce=int,
        empty_value=None,
        required=False,
    )
    spare = forms.TypedChoiceField(
        label=_("Spare rungs"),
        choices=[(count, count) for count in range(sheets.MAX_SPARE + 1)],
        coerce=int,
        initial=0,
    )
    key = _switch(_("Add the key, on pages of its own"), initial=True)
    paper = forms.ChoiceField(label=_("Paper size"), choices=SchoolClass.Paper, initial="a4")
    instructions = forms.CharField(
        label=_("Instructions"),
        help_text=_("Leave this empty for the usual ones."),
        max_length=sheets.MAX_INSTRUCTIONS,
        required=False,
        widget=forms.Textarea({"rows": 2}),
    )
    name_line = _switch(_("A line for name and date"), initial=True)
    capitals = _switch(_("Capital letters"), initial=True)
    large_print = _switch(_("Large print"))
    youngest = _switch(_("For the youngest: handwriting lines and tiles to cut out"))
    adult_strip = _switch(_("Homework: a fold-away strip with the words for the adult"))

    def __init__(
        self, data: Any = None, kind: Kind = CARROLL, lexicon: str = "en", **initial: Any
    ) -> None:
        # All capitals would hide which words are nouns.
        capitals = in_capitals_by_default(kind) and not language_of(lexicon).capitalises_nouns
        super().__init__(data, initial={"capitals": capitals} | initial)
        if in_capitals_by_default(kind):  # for worksheet.js, where the word list can change
            small = (name for name in LEXICONS if language_of(name).capitalises_nouns)
            self.fields["capitals"].widget.attrs["data-not-for"] = " ".join(small)
        if kind.by_sound:
            self.fields["key"].label = _("Add the dictation script")
        if not kind.any_route:
            self.fields["spare"].widget = forms.HiddenInput()

    def defaults(self) -> dict[str, Any]:
        """The options of a form that nobody has touched."""
        initial = {field.name: field.initial for field in self}
        return {name: self.fields[name].clean(value) for name, value in initial.items()}


def _pack(by_name: Any, to_copy: Any) -> forms.TypedChoiceField:
    return forms.TypedChoiceField(
        label=_("What to print"),
        choices=[(True, by_name), (False, to_copy)],
        coerce=lambda value: value == "True",
        widget=forms.RadioSelect,
    )


class _ClassPrintForm(PageForm):
    help_level = forms.ChoiceField(
        label=_("Help"),
        choices=[("", _("As in the assignment")), *HelpLevel.choices],
        required=False,
    )
    qr_code = _switch(_("A QR code that leads to the assignment online"), initial=True)


class AssignmentPrintForm(_ClassPrintForm):
    pack = _pack(_("A class pack: a named sheet for each pupil"), _("One sheet to photocopy"))

    def __init__(self, data: Any, assignment: Assignment) -> None:
        initial = {
            "pack": assignment.audience().exists(),
            "title": assignment.title,
            "paper": assignment.school_class.paper,
            "youngest": assignment.school_class.simple_board,
        }
        super().__init__(data, assignment.ladder_kind, assignment.lexicon, **initial)
        if assignment.own_ladders:
            self.fields["pack"].help_text = _(
                "Only the pack shows each pupil's own ladders. One sheet shows the examples."
            )


def _day(label: Any) -> forms.DateField:
    widget = forms.DateInput({"type": "date"}, "%Y-%m-%d")
    return forms.DateField(label=label, required=False, widget=widget)


class BookletForm(_ClassPrintForm):
    pack = _pack(_("A booklet for each pupil, by name"), _("One booklet to photocopy"))
    first_day = _day(_("First day"))
    last_day = _day(_("Last day"))

    def __init__(self, data: Any, series: Series) -> None:
        school_class, first = series.school_class, days_of(series).first() or Assignment()
        kind = first.ladder_kind
        initial = {
            "pack": False,
            "title": series.title,
            "paper": school_class.paper,
            "youngest": school_class.simple_board,
            # Without the words, nobody at home could do these.
            "adult_strip": (kind.by_sound or kind.asks_her_words) and not first.is_test,
        }
        super().__init__(data, kind, first.lexicon, **initial)
        del self.fields["per_page"]
        self.fields["key"].label = _("Add the keys at the end")
        self.fields["name_line"].label = _("A line for the name on the cover")
        self.fields["adult_strip"].help_text = _("Print on one side. A test gets no strip.")
        self.fields["last_day"].help_text = _("Leave these empty for the whole series.")
        if first.own_ladders:
            self.fields["pack"].help_text = _(
                "Only booklets by name show each pupil's own ladders."
            )
