"""What to look for in the library."""

from collections.abc import Mapping
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from classroom.assignments.library_labels import AGES, SEASONS, TOPICS
from classroom.library.entries import MAX_SEARCH, pattern_label, patterns_of
from classroom.web.forms import WORD_INPUT


def _filter(label: Any, choices: Mapping[str, Any]) -> forms.ChoiceField:
    everything = "", pgettext_lazy("library", "All")
    return forms.ChoiceField(label=label, choices=[everything, *choices.items()], required=False)


class SearchForm(forms.Form):
    text = forms.CharField(
        label=_("A word or a title"),
        max_length=MAX_SEARCH,
        required=False,
        widget=forms.SearchInput(WORD_INPUT),
    )
    ages = _filter(pgettext_lazy("library", "Age"), AGES)
    topic = _filter(pgettext_lazy("library", "Topic"), TOPICS)
    season = _filter(pgettext_lazy("library", "Season"), SEASONS)

    def __init__(self, data: Any, lexicon: str) -> None:
        super().__init__(data)
        labels = {name: pattern_label(name) for name in patterns_of(lexicon)}
        named_first = sorted(labels.items(), key=lambda each: (each[0] == each[1], each[1]))
        self.fields["pattern"] = _filter(_("Spelling pattern"), dict(named_first))
