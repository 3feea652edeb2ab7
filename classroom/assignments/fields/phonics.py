"""The picker's fields for phonics chains."""

import json
from dataclasses import replace
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from classroom.assignments.fields.base import (
    BaseRequestForm,
    BaseRulesForm,
    number_field,
    say_later,
)
from classroom.assignments.follow_up import CHAINS, USUAL_STAGE
from classroom.assignments.ladder_requests import MAX_STEPS, LadderRequest
from ladders.phonics.english import GRAPHEMES, STAGES

STAGE_GRAPHEMES = {stage.name: list(stage.graphemes) for stage in STAGES}
AIM_CHOICES = [
    ("", _("Any sound")),
    ("first", _("The first sound")),
    ("vowel", _("The vowel")),
    ("last", _("The last sound")),
]


class PhonicsRequestFields(BaseRequestForm):
    sounds = number_field(_("Sounds"), 2, 5, initial=CHAINS.length)
    chain_steps = number_field(_("Steps"), 1, MAX_STEPS, initial=CHAINS.steps)
    aim = forms.ChoiceField(label=_("Change"), choices=AIM_CHOICES, required=False)

    def ladder_request(self) -> LadderRequest:
        ladder_request, data = super().ladder_request(), self.cleaned_data
        if not self.ladder_kind.by_sound:
            return ladder_request
        length, steps = data["sounds"], data["chain_steps"]
        return replace(ladder_request, preset="", length=length, steps=steps, aim=data["aim"])


class PhonicsRulesFields(BaseRulesForm):
    stage = forms.ChoiceField(
        label=_("Taught so far"),
        choices=[
            *((stage.name, say_later(stage.label)) for stage in STAGES),
            ("", _("The graphemes that I tick")),
        ],
        initial=USUAL_STAGE.name,
        required=False,
        widget=forms.Select({"data-graphemes": json.dumps(STAGE_GRAPHEMES)}),
    )
    graphemes = forms.MultipleChoiceField(
        label=_("Graphemes taught so far"),
        choices=[(grapheme, grapheme) for grapheme in GRAPHEMES],
        required=False,
        widget=forms.CheckboxSelectMultiple,
    )

    def kind_options(self) -> dict[str, Any]:
        options, data = super().kind_options(), self.cleaned_data
        if self.ladder_kind.by_sound:
            options["graphemes"] = STAGE_GRAPHEMES.get(data["stage"], data["graphemes"])
        return options
