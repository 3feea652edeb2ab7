"""The picker's fields for spelling ladders."""

from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from classroom.assignments.fields.base import BaseRequestForm, BaseRulesForm, number_field
from classroom.assignments.ladder_requests import LadderRequest
from classroom.assignments.spelling_lists import OfferedList, offered_lists
from classroom.assignments.spelling_sets import MAX_STEPS, listed_words
from classroom.models import Assignment
from ladders.languages import ENGLISH, LEXICONS


class SpellingRequestFields(BaseRequestForm):
    """An initial "school_class" says which words of a built-in list come next."""

    spelling_list = forms.CharField(label=_("Built-in list"), max_length=40, required=False)
    spelling_steps = number_field(_("Most steps"), 1, MAX_STEPS, initial=3)

    def offered_lists(self) -> list[OfferedList]:
        school_class = self.initial.get("school_class")
        lexicon = school_class.lexicon if school_class else self.initial.get("lexicon")
        return offered_lists(lexicon if lexicon in LEXICONS else ENGLISH.code, school_class)

    def ladder_request(self) -> LadderRequest:
        if not self.ladder_kind.asks_her_words:
            return super().ladder_request()
        data = self.cleaned_data
        words = listed_words(data.get("spelling", ""))
        if not words:  # no script has put the list's words into the field
            chosen = (each for each in self.offered_lists() if each.name == data["spelling_list"])
            words = [word for each in chosen for word in each.next_words]
        return LadderRequest("spelling", words=words, steps=data["spelling_steps"])


class SpellingRulesFields(BaseRulesForm):
    missed_words_return = Assignment._meta.get_field("missed_words_return").formfield()

    def kind_options(self) -> dict[str, Any]:
        if not self.ladder_kind.asks_her_words or "missed_words_return" not in self.fields:
            return super().kind_options()
        returns = self.cleaned_data["missed_words_return"]
        return super().kind_options() | {"missed_words_return": returns}
