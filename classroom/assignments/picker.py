"""The forms that ask for ladders. They need no account and store nothing.

`LadderPicker` is the whole of it, for a page that finds its ladders within the request:

    picker = LadderPicker(posted(request), initial={"lexicon": "de"})
    found = picker.find() if picker.is_valid() else None   # None: the form holds the reason

Its templates are picker_head.html (in the page's head), picker_ladders.html and picker_rules.html
(the fields, inside a <form class="picker">) and picker_key.html (one found ladder).
"""

import secrets
from dataclasses import replace
from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.functional import lazy
from django.utils.translation import gettext_lazy as _

from classroom.assignments import ladder_requests
from classroom.assignments.keys import FoundLadder, KeyNotes, key_notes
from classroom.assignments.ladder_requests import FoundLadders, LadderRequest
from classroom.kinds import CARROLL
from classroom.languages import say
from classroom.models.assignments import LEVEL_CHOICES
from classroom.models.classes import LEXICON_CHOICES
from classroom.web.forms import WORD_INPUT, WordField, WordsField, refusal_shown_on
from ladders import PRESETS, Lexicon, Rules, load_lexicon, split_words
from ladders.languages import LEXICONS, language_of

say_later = lazy(say, str)
ACCENTED_LEXICONS = [name for name in LEXICONS if language_of(name).has_accents]
SOURCE_CHOICES = [
    ("suggest", _("Suggest some")),
    ("words", _("Two words")),
    ("spelling", _("Spelling words")),
    ("classics", _("Carroll’s classics")),
    ("typed", _("Type a ladder")),
]
PRESET_CHOICES = [
    (_("By age"), [(preset.name, say_later(preset.label)) for preset in PRESETS]),
    (
        _("By difficulty"),
        [
            ("easy", _("Easy (3 or 4 steps)")),
            ("medium", _("Medium (5 or 6 steps)")),
            ("hard", _("Hard (7 to 9 steps)")),
            ("hardest", _("The hardest there are")),
            ("custom", _("Choose letters and steps")),
        ],
    ),
]
MOVE_CHOICES = [
    ("add", _("Add a letter")),
    ("drop", _("Drop a letter")),
    ("rearrange", _("Rearrange the letters")),
]
# The text fields that each source reads. The others are out of sight, so their errors don't count.
TEXT_FIELDS = {"words": ("start", "end"), "spelling": ("spelling",), "typed": ("ladder",)}


def number_field(label: Any, least: int, most: int, initial: int) -> forms.TypedChoiceField:
    return forms.TypedChoiceField(
        label=label,
        choices=[(number, number) for number in range(least, most + 1)],
        coerce=int,
        initial=initial,
        empty_value=initial,  # type: ignore[arg-type]
        required=False,
    )


def _word_field(label: Any) -> forms.CharField:
    return WordField(label=label, max_length=40, required=False)


class LadderRequestForm(forms.Form):
    """Which ladders."""

    source = forms.ChoiceField(
        label=_("Ladders"), choices=SOURCE_CHOICES, initial="suggest", widget=forms.RadioSelect
    )
    start = _word_field(_("Start word"))
    end = _word_field(_("End word"))
    preset = forms.ChoiceField(
        label=_("Difficulty"), choices=PRESET_CHOICES, initial="confident", required=False
    )
    length = number_field(_("Letters"), 2, 8, initial=4)
    steps = number_field(_("Steps"), 1, ladder_requests.MAX_STEPS, initial=4)
    count = number_field(_("How many"), 1, ladder_requests.MAX_LADDERS, initial=3)
    spelling = forms.CharField(
        label=_("This week's words"),
        max_length=ladder_requests.MAX_SPELLING_WORDS * 40,
        required=False,
        help_text=_("The ladders start on, end on or pass through as many of them as possible."),
        widget=forms.Textarea({**WORD_INPUT, "rows": 3}),
    )
    ladder = forms.CharField(
        label=_("The ladder, from start to end"),
        max_length=1000,
        required=False,
        widget=forms.TextInput(WORD_INPUT),
    )

    def clean(self) -> dict[str, Any]:
        source = self.cleaned_data.get("source")
        for other, names in TEXT_FIELDS.items():
            for name in names if other != source else ():
                self.errors.pop(name, None)
        return self.cleaned_data

    def ladder_request(self) -> LadderRequest:
        data = self.cleaned_data
        source = data["source"]
        if source == "words":
            return LadderRequest(source, start=data["start"], end=data["end"])
        if source == "typed":
            return LadderRequest(source, words=split_words(data["ladder"]))
        if source == "spelling":
            return LadderRequest(source, words=split_words(data["spelling"]), steps=data["steps"])
        preset = data["preset"] if data["preset"] in ladder_requests.SIZES else ""
        shape = {name: data[name] for name in ("length", "steps", "count")}
        return LadderRequest(source, preset=preset, **shape)


class WordRulesForm(forms.Form):
    """Which words count."""

    lexicon = forms.ChoiceField(label=_("Word list"), choices=LEXICON_CHOICES, initial="en")
    level = forms.ChoiceField(label=_("Accepted words"), choices=LEVEL_CHOICES, initial="all")
    avoid = WordsField(
        label=_("Words to avoid"), help_text=_("They are in no key, and are refused in answers.")
    )
    keep_accents = forms.BooleanField(
        label=_("Accents count as letters of their own"), required=False
    )
    prefer_everyday = forms.BooleanField(
        label=_("Prefer everyday words in the key"), initial=True, required=False
    )
    moves = forms.MultipleChoiceField(
        label=_("Extra moves"),
        choices=MOVE_CHOICES,
        required=False,
        widget=forms.CheckboxSelectMultiple,
    )

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.initial.setdefault("keep_accents", self.initial.get("lexicon") in ACCENTED_LEXICONS)
        self.fields["lexicon"].widget.attrs["data-accented"] = " ".join(ACCENTED_LEXICONS)

    def chosen_lexicon(self) -> Lexicon:
        return load_lexicon(self.cleaned_data["lexicon"])

    def rules(self) -> Rules:
        data = self.cleaned_data
        return Rules(
            self.chosen_lexicon(),
            level=data["level"],
            avoid=data["avoid"],
            fold_diacritics=not data["keep_accents"],
            moves=data["moves"],
        )


class LadderPicker(LadderRequestForm, WordRulesForm):
    """A button named "without" adds its word to those to avoid; one named "again" draws anew."""

    ladder_kind = CARROLL
    # The same form finds the same ladders, so what was shown is what is printed.
    seed = forms.IntegerField(
        min_value=0, max_value=2**31, required=False, widget=forms.HiddenInput
    )

    def __init__(self, data: QueryDict | None = None, **kwargs: Any) -> None:
        if data is not None:
            data = data.copy()
            if without := data.get("without"):
                data["avoid"] = ", ".join(filter(None, [data.get("avoid"), without]))
            if "again" in data or not data.get("seed"):
                data["seed"] = str(secrets.randbelow(2**31))
        super().__init__(data, **kwargs)

    def find(self) -> FoundLadders | None:
        """The ladders of a valid form; else None, with the reason among the form's errors."""
        rules, data = self.rules(), self.cleaned_data
        with refusal_shown_on(self):
            ladder_request = ladder_requests.check_request(
                self.ladder_kind, rules, replace(self.ladder_request(), seed=data["seed"])
            )
            return ladder_requests.find(
                self.ladder_kind, rules, ladder_request, prefer_everyday=data["prefer_everyday"]
            )
        return None

    def with_notes(self, found: FoundLadders) -> list[tuple[FoundLadder, KeyNotes]]:
        """Each ladder with the `notes` that picker_key.html wants."""
        rules = self.rules()
        return [(ladder, key_notes(rules, ladder.key)) for ladder in found.ladders]
