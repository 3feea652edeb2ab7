"""The forms that ask for ladders of any kind. They need no account and store nothing.

`LadderPicker` is the whole of it, for a page that finds its ladders within the request:

    picker = LadderPicker(posted(request), initial={"lexicon": "de"})
    found = picker.find() if picker.is_valid() else None   # None: the form holds the reason

Its templates are picker_head.html (in the page's head), picker_kinds.html, picker_ladders.html and
picker_rules.html (the fields, inside a <form class="picker" data-follows>) and picker_key.html (one
found ladder).
"""

import secrets
from dataclasses import replace
from typing import Any

from django import forms
from django.http import QueryDict

from classroom.assignments import ladder_requests
from classroom.assignments.fields.clue import ClueRulesFields
from classroom.assignments.fields.phonics import PhonicsRequestFields, PhonicsRulesFields
from classroom.assignments.fields.picture import PictureRequestFields
from classroom.assignments.fields.spelling import SpellingRequestFields, SpellingRulesFields
from classroom.assignments.keys import FoundLadder, KeyNotes, key_notes, unpictured_in
from classroom.assignments.ladder_requests import FoundLadders
from classroom.display.tiles import as_written
from classroom.web.forms import refusal_shown_on


class LadderRequestForm(PhonicsRequestFields, PictureRequestFields, SpellingRequestFields):
    """Which ladders, with the fields of every kind."""


class WordRulesForm(ClueRulesFields, PhonicsRulesFields, SpellingRulesFields):
    """Which words count, with the fields of every kind."""


class LadderPicker(LadderRequestForm, WordRulesForm):
    """A button named "without" adds its word to those to avoid; one named "again" draws anew."""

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

        def notes_on(ladder: FoundLadder) -> KeyNotes:
            notes = key_notes(as_written(rules, ladder), ladder.key, typed=ladder.typed)
            unfamiliar = [word for word in notes.unfamiliar if word not in ladder.spelling]
            unpictured = unpictured_in(self.ladder_kind, rules, ladder.key[1:])
            return replace(notes, unfamiliar=unfamiliar, unpictured=unpictured)

        return [(ladder, notes_on(ladder)) for ladder in found.ladders]
