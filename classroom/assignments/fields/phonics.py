"""The picker's fields for phonics chains."""

import json
from dataclasses import replace
from functools import cached_property
from typing import Any

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from classroom.assignments.fields.base import BaseRequestForm, BaseRulesForm, KindForm, number_field
from classroom.assignments.ladder_requests import MAX_STEPS, LadderRequest
from classroom.assignments.lessons import (
    USUAL_LESSON,
    grapheme_label,
    lesson_label,
    lesson_options,
    lesson_or_refusal,
    scheme_label,
    suited_to,
    taught_line,
)
from classroom.languages import say
from classroom.models import Assignment
from ladders.phonics.boxes import letters_of
from ladders.phonics.english import ENGLISH_PHONICS, GRAPHEMES, STAGES
from ladders.phonics.schemes import OWN_STAGES, Lesson, Scheme, built_in_schemes, find_lesson

AIM_CHOICES = [
    ("", _("Any sound")),
    ("first", _("The first sound")),
    ("vowel", _("The vowel")),
    ("last", _("The last sound")),
]
NO_FOCUS = "none"


def _fitted_number(label: Any, least: int, most: int) -> forms.TypedChoiceField:
    """A number that, left alone, is 0: whatever the lesson's words allow."""
    field = number_field(label, least, most, initial=0)
    field.choices = [(0, _("To suit the lesson")), *((n, n) for n in range(least, most + 1))]
    return field


class LessonForm(KindForm):
    """Knows what has been taught: `lesson`, or a usual start."""

    def __init__(self, *args: Any, lesson: Lesson | None = None, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.first_lesson = lesson or lesson_or_refusal(None, USUAL_LESSON)

    @property
    def lesson(self) -> Lesson:
        return self.first_lesson


class PhonicsRequestFields(LessonForm, BaseRequestForm):
    focus = forms.ChoiceField(
        label=_("Today’s grapheme"),
        choices=[(name, name) for name in (NO_FOCUS, *GRAPHEMES)],
        required=False,
    )
    sounds = _fitted_number(_("Sounds"), 2, 6)
    chain_steps = _fitted_number(_("Steps"), 1, MAX_STEPS)
    aim = forms.ChoiceField(label=_("Change"), choices=AIM_CHOICES, required=False)
    nonsense = forms.BooleanField(label=_("Mix in nonsense words"), required=False)

    def focus_choices(self) -> list[tuple[str, str]]:
        """All graphemes where the lesson can change: phonics-picker.js keeps the taught ones."""
        names = GRAPHEMES if "scheme" in self.fields else self.lesson.graphemes
        return [(name, grapheme_label(name)) for name in names]

    def lesson_focus_label(self) -> str:
        return _focus_label(self.lesson)

    def clean(self) -> dict[str, Any]:
        super().clean()
        data = self.cleaned_data
        counts = self.ladder_kind.by_sound and data.get("source") == "suggest"
        if counts and data.get("focus", "") not in ("", NO_FOCUS, *self.lesson.graphemes):
            message = gettext("“%(word)s” is not among the graphemes that have been taught.")
            self.add_error("focus", message % {"word": grapheme_label(data["focus"])})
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
    graphemes = ", ".join(map(grapheme_label, lesson.subject))
    return gettext("As in the lesson: %(graphemes)s") % {"graphemes": graphemes}


class PhonicsRulesFields(LessonForm, BaseRulesForm):
    """Each scheme has a list of lessons of its own, so that choosing one needs no script."""

    graphemes = forms.MultipleChoiceField(
        choices=[(grapheme, grapheme) for grapheme in GRAPHEMES], required=False
    )
    reading_steps = Assignment._meta.get_field("reading_steps").formfield()

    def __init__(self, *args: Any, schemes: list[Scheme] | None = None, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.schemes = schemes or list(built_in_schemes())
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
                label=_("Taught so far") if scheme.name == OWN_STAGES else _("Lesson"),
                choices=[(each.name, lesson_label(scheme, each)) for each in scheme.lessons],
                initial=(self.first_lesson if is_first else scheme.lessons[0]).name,
                required=False,
            )

    @cached_property
    def lesson(self) -> Lesson:
        """The chosen one. Ticks amend it only if they were made for it, as `ticks_for` says."""
        first = self.first_lesson
        if not self.is_bound or self.fields["graphemes"].disabled:
            return first
        ticks = tuple(filter(set(self["graphemes"].value() or ()).__contains__, GRAPHEMES))
        field = f"lesson-{self['scheme'].value()}"
        found = field in self.fields and find_lesson(self[field].value() or "", self.schemes)
        lesson = found[1] if found else Lesson("", "", ticks)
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
        for stage in STAGES:
            ticks = [
                (name, letters_of(name), ENGLISH_PHONICS.examples[name])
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
            options |= lesson_options(self.lesson)
            options["reading_steps"] = self.cleaned_data["reading_steps"]
        return options
