"""The form that takes a class list. Between preview and saving, only the browser holds the list."""

import hashlib
import json
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import astuple, dataclass, field
from functools import cached_property
from typing import Any

from django import forms
from django.core import signing
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from classroom.classes.membership import MAX_PUPILS, RosterPupil
from classroom.classes.rosters.imports import NEW, SKIP, Comparison, compare
from classroom.classes.rosters.layout import Layout
from classroom.classes.rosters.matches import Match
from classroom.classes.rosters.reader import MAX_BYTES, Roster, preview_roster
from classroom.models import Pupil, SchoolClass, Teacher
from classroom.names.labels import distinct_names

MAX_PASTED_CHARACTERS = 500_000
SALT = "roster preview"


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
    class_name = forms.ChoiceField(label=_("Take the rows of"), required=False)

    def __init__(self, roster: Roster, data: Any = None, class_name: str = "") -> None:
        layout = roster.layout
        whole = layout.full_name is not None
        initial = {
            "first": layout.full_name if whole else layout.first_name,
            "last": layout.full_name if whole else layout.last_name,
            "id": layout.school_id,
            "order": layout.order,
            "skip_rows": layout.skip_rows,
            "class_name": class_name,
        }
        super().__init__(data, prefix="layout", initial=initial)
        columns = [(str(n), f"{n + 1}: {text[:30]}") for n, text in enumerate(roster.columns)]
        or_none = [("", gettext("No column")), *columns]
        classes = [("", gettext("All classes")), *((name, name) for name in roster.classes)]
        choices = {"first": columns, "last": or_none, "id": or_none, "class_name": classes}
        for name, options in choices.items():
            select = self.fields[name]
            assert isinstance(select, forms.ChoiceField)
            select.choices = options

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


@dataclass(frozen=True)
class Shown:
    """What a preview showed. It travels, signed, in the page."""

    rows: list[list[str]] = field(default_factory=list)
    keys: list[str] = field(default_factory=list)
    """For each row, a name for its line that outlasts other columns and edits to other lines."""
    match_digest: str = ""
    layout_digest: str = ""
    """Of the layout that was detected."""
    unticked: list[str] = field(default_factory=list)
    """The keys of unticked rows that were out of sight, such as another class's."""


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
        widget=forms.FileInput(
            {
                "accept": ".csv,.tsv,.txt,.xlsx",
                "data-max-bytes": MAX_BYTES,
                "data-too-large": _("A class list may take up to 5 MB."),
            }
        ),
    )

    def __init__(self, teacher: Teacher, school_class: SchoolClass | None, *args: Any) -> None:
        super().__init__(*args)
        self.teacher, self.school_class = teacher, school_class
        self.rows: list[RosterPupil] = []
        self.keys: list[str] = []
        self.roster: Roster | None = None
        self.source_digest = self.layout_digest = self.class_name = ""
        self.layout_chosen = False

    def read(self) -> None:
        """Fill `rows` from the file, else the text, else the last preview. It may refuse."""
        upload = self.cleaned_data["file"]
        source = upload.read(MAX_BYTES + 1) if upload else self.cleaned_data["names"].rstrip()
        if not source:
            # A browser forgets the chosen file when the page is shown again.
            if self.data.get("from_file"):
                self.rows = [RosterPupil(*row) for row in self.shown.rows]
                self.keys = self.shown.keys
            return
        content = source if upload else "\n".join(source.splitlines()).encode()
        self.source_digest = hashlib.sha256(content).hexdigest()
        self.roster = self._as_chosen(source, preview_roster(source))
        self.rows, self.keys = self.roster.pupils, list(_keys(self.roster.lines))

    def _as_chosen(self, source: bytes | str, detected: Roster) -> Roster:
        """Her columns and class hold for the list that she chose them for, even once edited."""
        self.layout_digest = _digest(astuple(detected.layout))
        choice = LayoutForm(detected, self.data)
        if not choice.is_valid():
            return detected
        layout = None if choice.layout() == detected.layout else choice.layout()
        class_name = choice.cleaned_data["class_name"]
        chosen = preview_roster(source, layout, class_name) if layout or class_name else detected
        shares_a_line = not set(self.shown.keys).isdisjoint(_keys(chosen.lines))
        edited = shares_a_line and self.shown.layout_digest == self.layout_digest
        if not edited and self.data.get("source") != self.source_digest:
            return detected
        self.layout_chosen, self.class_name = layout is not None, class_name
        return chosen

    @cached_property
    def shown(self) -> Shown:
        try:
            return Shown(*signing.loads(self.data.get("previewed", ""), salt=SALT))
        except signing.BadSignature:
            return Shown()

    @cached_property
    def comparison(self) -> Comparison:
        return compare(self.school_class, self.rows, self.teacher)

    @property
    def from_file(self) -> bool:
        return bool(self.files) or (self.roster is None and bool(self.rows))

    @property
    def preview_token(self) -> str:
        rows = [list(astuple(row)) for row in self.rows]
        hidden = sorted(self._unticked().difference(self.keys))[:MAX_PUPILS]
        shown = Shown(rows, self.keys, self._match_digest(), self.layout_digest, hidden)
        return signing.dumps(astuple(shown), salt=SALT, compress=True)

    @property
    def was_previewed(self) -> bool:
        """Whether the teacher has seen these very rows, set against the pupils as they now are."""
        same_rows = [RosterPupil(*row) for row in self.shown.rows] == self.rows
        return same_rows and self.shown.match_digest == self._match_digest()

    @property
    def layout_form(self) -> LayoutForm | None:
        return LayoutForm(self.roster, class_name=self.class_name) if self.roster else None

    def answers(self) -> dict[int, str]:
        """What she said of each row in the last preview, wherever the row now stands."""
        said = {key: self.data.get(f"match-{n}", "") for n, key in enumerate(self.shown.keys)}
        said |= dict.fromkeys(self._unticked(), SKIP)
        return {index: said.get(key, "") for index, key in enumerate(self.keys)}

    def leavers(self) -> set[int]:
        ticked = self._ticked("leave")
        return {pupil.pk for pupil in self.comparison.missing if str(pupil.pk) in ticked}

    @cached_property
    def preview_rows(self) -> list[PreviewRow]:
        """Each row holds only its own candidates, so that the page does not grow as a product."""
        answers, unlisted, rows = self.answers(), dict(self.unlisted_options), []
        for index, match in enumerate(self.comparison.matches):
            answer = answers[index]
            options = {str(pupil.pk): self._label(pupil) for pupil in match.candidates}
            if answer in unlisted:
                options[answer] = unlisted[answer]
            options[NEW] = gettext("A new pupil")
            chosen = answer if answer in options else ""
            rows.append(PreviewRow(index, match, answer != SKIP, chosen, list(options.items())))
        return rows

    @cached_property
    def unlisted_options(self) -> list[tuple[str, str]]:
        return [(str(pupil.pk), self._label(pupil)) for pupil in self.comparison.unlisted]

    @property
    def missing_rows(self) -> list[tuple[int, str, bool]]:
        """The id and name of each pupil whom the list lacks, and whether she is ticked."""
        leavers = self.leavers()
        return [(p.pk, self._names[p.pk], p.pk in leavers) for p in self.comparison.missing]

    @property
    def question_count(self) -> int:
        return sum(bool(match.candidates) for match in self.comparison.matches)

    @cached_property
    def _names(self) -> dict[int, str]:
        return distinct_names(self.comparison.pupils)

    def _label(self, pupil: Pupil) -> str:
        if pupil.pk not in self._names:
            words = {"name": pupil.full_name, "class": pupil.school_class.name}
            return gettext("Move %(name)s here from %(class)s") % words
        if pupil.left_at:
            return gettext("Bring back %(name)s") % {"name": self._names[pupil.pk]}
        return self._names[pupil.pk]

    def _ticked(self, name: str) -> set[str]:
        return set(self.data.getlist(name))  # type: ignore[attr-defined]

    def _unticked(self) -> set[str]:
        ticked = self._ticked("include")
        in_sight = (key for index, key in enumerate(self.shown.keys) if str(index) not in ticked)
        return {*in_sight, *self.shown.unticked}

    def _match_digest(self) -> str:
        offered = [pupil for match in self.comparison.matches for pupil in match.candidates]
        pupils = dict.fromkeys(self.comparison.pupils + offered)
        return _digest([(p.pk, p.full_name, p.school_id, bool(p.left_at)) for p in pupils])


def _digest(value: object) -> str:
    return hashlib.sha256(json.dumps(value).encode()).hexdigest()[:16]


def _keys(lines: Iterable[str]) -> Iterator[str]:
    times_seen: Counter[str] = Counter()
    for line in lines:
        times_seen[line] += 1
        yield _digest([line, times_seen[line]])
