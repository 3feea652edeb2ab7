"""The forms of challenges and of the tools."""

from typing import Any

from django import forms
from django.http import HttpRequest, QueryDict
from django.utils.translation import gettext_lazy as _

from classroom.models.classes import LEXICON_CHOICES
from classroom.play import tools
from classroom.play.words import chosen_lexicon, open_rules
from classroom.web.access import viewer
from classroom.web.forms import WORD_INPUT, WordField, WordsField
from ladders import LEXICONS, MAX_LETTERS, MIN_LETTERS, Rules, split_words
from ladders.suitability import silent_refusal


def _word_field(label: Any) -> forms.CharField:
    widget = forms.TextInput({**WORD_INPUT, "class": "typed"})
    return WordField(label=label, max_length=tools.MAX_TYPED_LETTERS, widget=widget)


def _common_only(initial: bool) -> forms.BooleanField:
    return forms.BooleanField(label=_("Common words only"), required=False, initial=initial)


class OpenForm(forms.Form):
    """What all these forms ask: the word list, and whether accents count."""

    lexicon = forms.ChoiceField(label=_("Word list"), choices=LEXICON_CHOICES)
    keep_accents = forms.BooleanField(
        label=_("Accents count"),
        help_text=_("Then é, ö and ß are letters of their own."),
        required=False,
    )

    def __init__(self, request: HttpRequest, data: QueryDict | None) -> None:
        super().__init__(data, initial={"lexicon": chosen_lexicon(request)})
        self.user = viewer(request)

    def rules(self) -> Rules:
        options = self.cleaned_data.keys() & {"lexicon", "common_only", "keep_accents"}
        return open_rules(self.user, **{name: self.cleaned_data[name] for name in options})

    def hide_rude_words(self) -> None:
        """Take rude words out of what was typed, before the form is shown again."""
        if not self.is_bound:
            return
        lexicon = self.data.get("lexicon")
        rules = open_rules(
            self.user,
            lexicon if lexicon in LEXICONS else self.initial["lexicon"],
            keep_accents=bool(self.data.get("keep_accents")),
        )
        shown = dict(self.data.items())
        for name, field in self.fields.items():
            if not isinstance(field, forms.CharField) or name not in shown:
                continue
            shown[name] = shown[name][: 2 * tools.MAX_CHECKED_CHARACTERS]
            words = split_words(shown[name])
            kept = [word for word in words if not silent_refusal(rules, word)]
            if kept != words:
                shown[name] = " ".join(kept)
                if name in self.errors:  # the message may quote the word
                    self.errors[name] = self.error_class([str(_("Check these words."))])
        self.data = shown


class ChallengeForm(OpenForm):
    start = _word_field(_("Start word"))
    end = _word_field(_("End word"))
    avoid = WordsField(label=_("Words to avoid"), limit=tools.MAX_AVOIDED_WORDS)


class SolverForm(ChallengeForm):
    common_only = _common_only(True)

    def avoid_as_shown(self) -> str:
        return str(self["avoid"].value() or "")


class CheckForm(OpenForm):
    ladder = forms.CharField(
        label=_("Your ladder"),
        help_text=_("Put spaces, commas, arrows or new lines between the words."),
        max_length=tools.MAX_CHECKED_CHARACTERS,
        widget=forms.Textarea({**WORD_INPUT, "rows": 6, "class": "typed"}),
    )
    common_only = _common_only(False)


class ExploreForm(OpenForm):
    word = _word_field(_("Word"))
    common_only = _common_only(True)


class LongestForm(OpenForm):
    length = forms.IntegerField(
        label=_("Letters in each word"), min_value=MIN_LETTERS, max_value=MAX_LETTERS, initial=4
    )
