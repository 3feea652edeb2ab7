"""The form that takes a class list. Between preview and saving, only the browser holds the list."""

import hashlib
import json
from collections.abc import Sequence
from dataclasses import astuple, dataclass
from typing import Any

from django import forms
from django.core import signing
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from classroom.classes.importing import NEW, SKIP, Match, match_rows
from classroom.classes.names import distinct_names
from classroom.classes.roster import MAX_BYTES, Roster, RosterPupil, preview_roster
from classroom.classes.roster_layout import Layout
from classroom.models import Pupil

MAX_PASTED_CHARACTERS = 500_000
SALT = "roster"


class LayoutForm(forms.Form):
    """Choosing one column for both names says that it holds whole names."""

    use_required_attribute = False

    first = forms.TypedChoiceField(label=_("First names"), coerce=int)
    last = forms.TypedChoiceField(
        label=_("Last names"), coerce=int, required=False, empty_value=None
    )
    id = forms.TypedChoiceField(label=_("School ids"), coerce=int, required=False, empty_value=None)
    order = forms.ChoiceField(
        label=_("Order of names"),
        choices=[
            ("first_last", _("First name, then last")),
            ("last_first", _("Last name, then first")),
        ],
        required=False,
    )
    skip_rows = forms.IntegerField(label=_("Rows above the first pupil"), min_value=0, max_value=50)

    def __init__(self, roster: Roster, data: Any = None) -> None:
        layout = roster.layout
        whole = layout.full_name is not None
        initial = {
            "first": layout.full_name if whole else layout.first_name,
            "last": layout.full_name if whole else layout.last_name,
            "id": layout.school_id,
            "order": layout.order,
            "skip_rows": layout.skip_rows,
        }
        super().__init__(data, prefix="layout", initial=initial)
        columns = [(str(n), f"{n + 1}: {text[:30]}") for n, text in enumerate(roster.columns)]
        for name in ("first", "last", "id"):
            field = self.fields[name]
            assert isinstance(field, forms.ChoiceField)
            field.choices = columns if field.required else [("", gettext("No column")), *columns]

    def layout(self) -> Layout:
        chosen = self.cleaned_data
        rest = {"school_id": chosen["id"], "skip_rows": chosen["skip_rows"]}
        if chosen["first"] == chosen["last"]:
            return Layout(full_name=chosen["first"], order=chosen["order"] or "first_last", **rest)
        return Layout(first_name=chosen["first"], last_name=chosen["last"], **rest)


@dataclass(frozen=True)
class PreviewRow:
    index: int
    match: Match
    ticked: bool
    answer: str
    options: list[tuple[str, str]]


class RosterForm(forms.Form):
    names = forms.CharField(
        label=_("Paste or type your pupils' names"),
        help_text=_("One pupil on each line. First names alone will do."),
        required=False,
        max_length=MAX_PASTED_CHARACTERS,
        strip=False,
        widget=forms.Textarea({"rows": 9, "spellcheck": "false", "autocomplete": "off"}),
    )
    file = forms.FileField(
        label=_("Or choose a file from your school's system"),
        help_text=_(
            "CSV or xlsx, up to 2,000 pupils and 5 MB. Only names and school ids are kept."
        ),
        required=False,
        widget=forms.FileInput({"accept": ".csv,.tsv,.txt,.xlsx"}),
    )

    def __init__(self, *args: Any, pupils: Sequence[Pupil] = (), **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.pupils = pupils
        self.rows: list[RosterPupil] = []
        self.roster: Roster | None = None
        self.source_digest = ""
        self.layout_chosen = False

    def read(self) -> None:
        """Fill `rows` from the file, else the text, else the last preview. Raises BadInput."""
        upload = self.cleaned_data["file"]
        source = upload.read(MAX_BYTES + 1) if upload else self.cleaned_data["names"].rstrip()
        if not source:
            # A browser forgets the chosen file when the page is shown again.
            if self.data.get("from_file"):
                self.rows = self._previewed()[0]
            return
        content = source if upload else "\n".join(source.splitlines()).encode()
        self.source_digest = hashlib.sha256(content).hexdigest()
        self.roster = preview_roster(source)
        choice = LayoutForm(self.roster, self.data)
        same_source = self.data.get("source") == self.source_digest
        if same_source and choice.is_valid() and choice.layout() != self.roster.layout:
            self.roster = preview_roster(source, choice.layout())
            self.layout_chosen = True
        self.rows = self.roster.pupils

    @property
    def from_file(self) -> bool:
        return bool(self.files) or (self.roster is None and bool(self.rows))

    @property
    def preview_token(self) -> str:
        rows = [astuple(row) for row in self.rows]
        return signing.dumps([rows, self._class_digest()], salt=SALT, compress=True)

    @property
    def was_previewed(self) -> bool:
        """Whether the teacher has seen these very rows, set against the class as it now is."""
        return self._previewed() == (self.rows, self._class_digest())

    @property
    def layout_form(self) -> LayoutForm | None:
        return LayoutForm(self.roster) if self.roster else None

    def answers(self) -> dict[int, str]:
        if not self.was_previewed:
            return {}
        ticked = set(self.data.getlist("include"))  # type: ignore[attr-defined]
        return {
            index: self.data.get(f"match-{index}", "") if str(index) in ticked else SKIP
            for index in range(len(self.rows))
        }

    def preview_rows(self) -> list[PreviewRow]:
        answers, labels = self.answers(), distinct_names(self.pupils)
        newcomer = (NEW, gettext("A new pupil"))
        return [
            PreviewRow(
                index,
                match,
                ticked=answers.get(index) != SKIP,
                answer=answers.get(index, ""),
                options=[*((str(p.pk), labels[p.pk]) for p in match.candidates), newcomer],
            )
            for index, match in enumerate(match_rows(self.rows, self.pupils))
        ]

    def _class_digest(self) -> str:
        state = [(pupil.pk, pupil.full_name, pupil.school_id) for pupil in self.pupils]
        return hashlib.sha256(json.dumps(state).encode()).hexdigest()

    def _previewed(self) -> tuple[list[RosterPupil], str]:
        try:
            rows, class_digest = signing.loads(self.data.get("previewed", ""), salt=SALT)
        except signing.BadSignature:
            return [], ""
        return [RosterPupil(*row) for row in rows], class_digest
