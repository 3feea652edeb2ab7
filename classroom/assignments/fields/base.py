"""The picker's fields that all kinds share. A kind's mixins subclass these forms."""

from collections import defaultdict
from typing import Any, ClassVar

from django import forms
from django.utils.functional import lazy
from django.utils.translation import gettext_lazy as _

from classroom.assignments import ladder_requests
from classroom.assignments.ladder_requests import LadderRequest
from classroom.assignments.typed_ladders import MAX_PASTED
from classroom.kinds import CARROLL, KIND_CHOICES, KINDS
from classroom.kinds.base import Kind
from classroom.languages import say
from classroom.models.assignments import LEVEL_CHOICES
from classroom.models.classes import LEXICON_CHOICES
from classroom.web.forms import WORD_INPUT, WordField, WordsField
from ladders import PRESETS, Lexicon, Rules, load_lexicon, split_words
from ladders.imports.pasted_ladders import split_ladders
from ladders.languages import LEXICONS, language_of

say_later = lazy(say, str)
ACCENTED_LEXICONS = [name for name in LEXICONS if language_of(name).has_accents]
SOURCES = {name: label for kind in KINDS.values() for name, label in kind.sources.items()}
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


def number_field(
    label: Any, least: int, most: int, initial: int, unset: Any = None
) -> forms.TypedChoiceField:
    """`unset` names a further choice, 0, which leaves the number to us."""
    numbers = [(number, number) for number in range(least, most + 1)]
    return forms.TypedChoiceField(
        label=label,
        choices=numbers if unset is None else [(0, unset), *numbers],
        coerce=int,
        initial=initial,
        empty_value=initial,  # type: ignore[arg-type]
        required=False,
    )


def _word_field(label: Any) -> forms.CharField:
    return WordField(label=label, max_length=40, required=False)


class KindForm(forms.Form):
    """Which kind of ladder. With `offers_kinds` she chooses; else it is given as initial."""

    offers_kinds = False
    kind = forms.ChoiceField(
        choices=KIND_CHOICES, initial=CARROLL.name, required=False, widget=forms.HiddenInput
    )

    @property
    def ladder_kind(self) -> Kind:
        return KINDS.get(self["kind"].value(), CARROLL)

    @property
    def kinds(self) -> list[Kind]:
        """Those whose fields the page holds."""
        return list(KINDS.values()) if self.offers_kinds else [self.ladder_kind]

    def parts(self) -> dict[str, list[tuple[str, str]]]:
        """For each place on the form, the kinds' templates, with the kinds that each is for."""
        places: dict[str, dict[str, list[str]]] = defaultdict(lambda: defaultdict(list))
        for kind in self.kinds:
            for place, template in kind.form_templates.items():
                places[place][template].append(kind.name)
        return {
            place: [(template, ",".join(names)) for template, names in templates.items()]
            for place, templates in places.items()
        }

    def kinds_with_any_route(self) -> str:
        return ",".join(kind.name for kind in self.kinds if kind.any_route)

    def kinds_with_extra_moves(self) -> str:
        return ",".join(kind.name for kind in self.kinds if kind.has_extra_moves)


class BaseRequestForm(KindForm):
    """Which ladders. A kind's mixin adds fields, and extends `ladder_request` for its kind."""

    # The text fields that each source reads. The others are out of sight, so their errors don't
    # count. Those of all mixins hold together.
    fields_of_source: ClassVar[dict[str, tuple[str, ...]]] = {
        "words": ("start", "end"),
        "spelling": ("spelling",),
        "typed": ("ladder",),
    }

    source = forms.ChoiceField(
        label=_("Ladders"), choices=SOURCES, initial="suggest", widget=forms.RadioSelect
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
        help_text=_("Pupils spell every one. You can edit those from a built-in list."),
        widget=forms.Textarea({**WORD_INPUT, "rows": 3}),
    )
    ladder = forms.CharField(
        label=_("The ladder, from start to end"),
        max_length=MAX_PASTED,
        required=False,
        help_text=_("Type it or paste it from your book. For several, put each on a line."),
        widget=forms.Textarea({**WORD_INPUT, "rows": 3}),
    )

    def sources(self) -> list[tuple[str, Any, str]]:
        """Each source on offer, with its label and the kinds that it is for."""
        offered = {name: label for kind in self.kinds for name, label in kind.sources.items()}
        return [
            (name, label, ",".join(kind.name for kind in self.kinds if name in kind.sources))
            for name, label in offered.items()
        ]

    def chosen_source(self) -> str:
        """The source that the page shows as chosen."""
        offered, chosen = self.ladder_kind.sources, self["source"].value()
        return chosen if chosen in offered else next(iter(offered))

    def clean(self) -> dict[str, Any]:
        source = self.cleaned_data.get("source")
        for mixin in type(self).__mro__:
            for other, names in vars(mixin).get("fields_of_source", {}).items():
                for name in names if other != source else ():
                    self.errors.pop(name, None)
        super().clean()
        return self.cleaned_data

    def ladder_request(self) -> LadderRequest:
        data = self.cleaned_data
        source = data["source"]
        if source == "words":
            return LadderRequest(source, start=data["start"], end=data["end"])
        if source == "typed":
            return LadderRequest(source, pasted=split_ladders(data["ladder"]))
        if source == "spelling":
            return LadderRequest(source, words=split_words(data["spelling"]), steps=data["steps"])
        preset = data["preset"] if data["preset"] in ladder_requests.SIZES else ""
        shape = {name: data[name] for name in ("length", "steps", "count")}
        return LadderRequest(source, preset=preset, **shape)


class BaseRulesForm(KindForm):
    """Which words count. A kind's mixin adds fields, and extends `kind_options` for its kind."""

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

    def kind_options(self) -> dict[str, Any]:
        """The options that depend on the kind, named as an assignment's fields are."""
        return {"moves": self.cleaned_data["moves"] if self.ladder_kind.has_extra_moves else []}

    def rules(self) -> Rules:
        data, options = self.cleaned_data, self.kind_options()
        return Rules(
            self.chosen_lexicon(),
            level=data["level"],
            avoid=data["avoid"],
            fold_diacritics=not data["keep_accents"],
            moves=[*options["moves"], *self.ladder_kind.own_moves],
            graphemes=options.get("graphemes", ()),
            blends=options.get("blends"),
            held_back=options.get("held_back", ()),
        )
