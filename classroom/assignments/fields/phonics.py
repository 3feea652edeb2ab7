"""The picker's fields for phonics chains."""

import json
from dataclasses import replace
from functools import cached_property
from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from classroom.assignments.fields.base import BaseRequestForm, BaseRulesForm, KindForm, number_field
from classroom.assignments.ladder_requests import MAX_STEPS, LadderRequest
from classroom.assignments.lessons import (
    grapheme_label,
    lesson_label,
    lesson_options,
    scheme_label,
    suited_to,
    taught_line,
    usual_lesson,
)
from classroom.languages import say
from classroom.models import Assignment
from ladders.languages import ENGLISH, LEXICONS, language_of
from ladders.phonics.boxes import letters_of
from ladders.phonics.registry import ALL_GRAPHEMES, phonics_of
from ladders.phonics.schemes import Lesson, Scheme, built_in_schemes, find_lesson
from ladders.phonics.system import Phonics

AIM_CHOICES = [
    ("", _("Any sound")),
    ("first", _("The first sound")),
    ("vowel", _("The vowel")),
    ("last", _("The last sound")),
]
NO_FOCUS = "none"


def _fitted_number(label: Any, least: int, most: int) -> forms.TypedChoiceField:
    """A number that, left alone, is 0: whatever the lesson's words allow."""
    return number_field(label, least, most, initial=0, unset=_("To suit the lesson"))


class LessonForm(KindForm):
    """Knows what has been taught: `lesson`, or a usual start."""

    def __init__(self, *args: Any, lesson: Lesson | None = None, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.first_lesson = lesson or usual_lesson(ENGLISH.code)

    @property
    def phonics(self) -> Phonics:
        return phonics_of(self.first_lesson.language)

    @property
    def lesson(self) -> Lesson:
        return self.first_lesson


class PhonicsRequestFields(LessonForm, BaseRequestForm):
    focus = forms.ChoiceField(
        label=_("Today’s grapheme"),
        choices=[(name, name) for name in (NO_FOCUS, *ALL_GRAPHEMES)],
        required=False,
    )
    sounds = _fitted_number(_("Sounds"), 2, 6)
    chain_steps = _fitted_number(_("Steps"), 1, MAX_STEPS)
    aim = forms.ChoiceField(label=_("Change"), choices=AIM_CHOICES, required=False)
    nonsense = forms.BooleanField(label=_("Mix in nonsense words"), required=False)

    def focus_choices(self) -> list[tuple[str, str]]:
        """All graphemes where the lesson can change: phonics-picker.js keeps the taught ones."""
        names = self.phonics.graphemes if "scheme" in self.fields else self.lesson.graphemes
        return [(name, grapheme_label(name, self.lesson.language)) for name in names]

    def lesson_focus_label(self) -> str:
        return _focus_label(self.lesson)

    def clean(self) -> dict[str, Any]:
        super().clean()
        data = self.cleaned_data
        counts = self.ladder_kind.by_sound and data.get("source") == "suggest"
        if counts and data.get("focus", "") not in ("", NO_FOCUS, *self.lesson.graphemes):
            message = gettext("“%(word)s” is not among the graphemes that have been taught.")
            self.add_error(
                "focus", message % {"word": grapheme_label(data["focus"], self.lesson.language)}
            )
        return data

    def ladder_request(self) -> LadderRequest:
        ladder_request, data = super().ladder_request(), self.cleaned_data
        if not self.ladder_kind.by_sound or ladder_request.source != "suggest":
            return ladder_request
        chosen = {"length": data["sounds"], "steps": data["chain_steps"]}
        asked = {name: value for name, value in chosen.items() if value}
        if data["focus"]:
            asked["focus"] = [] if data["focus"] == NO_FOCUS else [data["focus"]]
        asked |= {"preset": "", "aim": data["aim"], "nonsense": data["nonsense"]}
        return replace(ladder_request, **suited_to(self.lesson, asked))


def _focus_label(lesson: Lesson) -> str:
    if not lesson.subject:
        return gettext("As in the lesson")
    graphemes = ", ".join(grapheme_label(pair, lesson.language) for pair in lesson.subject)
    return gettext("As in the lesson: %(graphemes)s") % {"graphemes": graphemes}


class PhonicsRulesFields(LessonForm, BaseRulesForm):
    """The schemes of the word list's language.

    Each has a list of lessons of its own, so that choosing one needs no script.
    """

    graphemes = forms.MultipleChoiceField(
        choices=[(grapheme, grapheme) for grapheme in ALL_GRAPHEMES], required=False
    )
    reading_steps = Assignment._meta.get_field("reading_steps").formfield()
    change_only = forms.BooleanField(
        label=_("Only change sounds"),
        help_text=_("Otherwise chains also add and drop a sound, once blends are taught."),
        required=False,
    )

    def __init__(self, *args: Any, schemes: list[Scheme] | None = None, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        chosen = self.data.get("lexicon") or self.initial.get("lexicon", "")
        language = self.language_of_list(chosen) or self.first_lesson.language
        if self.first_lesson.language != language:
            self.first_lesson = usual_lesson(language)
        self.schemes = [each for each in schemes or built_in_schemes() if each.language == language]
        self._language_has_changed = self.data.get("taught_in", language) != language
        found = find_lesson(self.first_lesson.name, self.schemes)
        self.fields["scheme"] = forms.ChoiceField(
            label=_("Scheme"),
            choices=[
                *((scheme.name, scheme_label(scheme)) for scheme in self.schemes),
                ("", _("The graphemes that I tick")),
            ],
            initial=found[0].name if found else "",
            required=False,
        )
        for scheme in self.schemes:
            is_first = found and found[0] is scheme
            self.fields[f"lesson-{scheme.name}"] = forms.ChoiceField(
                label=_("Taught so far") if scheme.is_own_stages else _("Lesson"),
                choices=[(each.name, lesson_label(scheme, each)) for each in scheme.lessons],
                initial=(self.first_lesson if is_first else scheme.lessons[0]).name,
                required=False,
            )
        if self._language_has_changed:
            self._start_afresh()

    def language_of_list(self, choice: str) -> str | None:
        return language_of(choice).code if choice in LEXICONS else None

    def _start_afresh(self) -> None:
        """What was chosen for another language gives way to what a new page would show."""
        data = QueryDict(mutable=True)
        data.update(self.data)
        for name in ("focus", "nonsense"):
            data.pop(name, None)
        for name, field in self.fields.items():
            if name == "scheme" or name.startswith("lesson-"):
                data[name] = field.initial
        data.setlist("graphemes", list(self.first_lesson.graphemes))
        data["ticks_for"] = self.first_lesson.name
        self.data = data

    def clean(self) -> dict[str, Any]:
        super().clean()
        if self._language_has_changed and self.ladder_kind.by_sound:
            message = gettext("This word list is in another language. Say what has been taught.")
            self.add_error("scheme", message)
        return self.cleaned_data

    @cached_property
    def lesson(self) -> Lesson:
        """The chosen one. Ticks amend it only if they were made for it, as `ticks_for` says."""
        first = self.first_lesson
        if not self.is_bound or self.fields["graphemes"].disabled:
            return first
        ticked = set(self["graphemes"].value() or ())
        ticks = tuple(name for name in self.phonics.graphemes if name in ticked)
        field = f"lesson-{self['scheme'].value()}"
        found = field in self.fields and find_lesson(self[field].value() or "", self.schemes)
        lesson = found[1] if found else Lesson("", "", ticks, first.language)
        if self.data.get("ticks_for") != lesson.name:
            return lesson
        return replace(first if first.name == lesson.name else lesson, graphemes=ticks)

    def lesson_fields(self) -> list[tuple[Scheme, forms.BoundField]]:
        return [(scheme, self[f"lesson-{scheme.name}"]) for scheme in self.schemes]

    def published_schemes(self) -> str:
        return ",".join(scheme.name for scheme in self.schemes if scheme.source)

    def lessons_json(self) -> str:
        """For the script: what each lesson adds to the one before, and its focus."""
        lessons = {}
        for scheme in self.schemes:
            before: tuple[str, ...] = ()
            for lesson in scheme.lessons:
                new = [name for name in lesson.graphemes if name not in before]
                lessons[lesson.name], before = [new, _focus_label(lesson)], lesson.graphemes
        return json.dumps(lessons, ensure_ascii=False, separators=(",", ":"))

    def tick_groups(self) -> list[tuple[str, list[tuple[str, str, str]]]]:
        """Each stage's label, with the name, letters and example of each of its graphemes."""
        groups, start = [], 0
        for stage in self.phonics.stages:
            ticks = [
                (name, letters_of(name), self.phonics.examples[name])
                for name in stage.graphemes[start:]
            ]
            groups.append((say(stage.label), ticks))
            start = len(stage.graphemes)
        return groups

    def taught_line(self) -> str:
        return taught_line(self.lesson.graphemes)

    def kind_options(self) -> dict[str, Any]:
        options = super().kind_options()
        if self.ladder_kind.by_sound:
            lesson = self.lesson
            options |= lesson_options(lesson)
            usual = self.ladder_kind.usual_moves(lesson.graphemes, lesson.language, lesson.blends)
            options["moves"] = [] if self.cleaned_data["change_only"] else usual
            options["reading_steps"] = self.cleaned_data["reading_steps"]
        return options
