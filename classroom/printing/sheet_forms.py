"""The picker, as a worksheet that belongs to no class uses it."""

from typing import Any

from classroom.assignments.picker import LadderPicker, WordRulesForm
from classroom.assignments.spelling_lists import OfferedList, in_weeks, offered_lists
from ladders import LEXICONS


class SheetRulesForm(WordRulesForm):
    """It judges its own options, since no assignment follows that would."""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        del self.fields["missed_words_return"]  # there are no pupils

    def clean(self) -> dict[str, Any]:
        super().clean()
        if not self.errors:
            graphemes = self.kind_options().get("graphemes", ())
            errors = self.ladder_kind.option_errors(self.cleaned_data["lexicon"], graphemes)
            for name, error in errors.items():
                self.add_error(name, error)
        return self.cleaned_data


class SheetPicker(LadderPicker, SheetRulesForm):
    def offered_lists(self) -> list[OfferedList]:
        lexicon = self["lexicon"].value()
        whole = offered_lists(lexicon) if lexicon in LEXICONS else []
        return [week for each in whole for week in in_weeks(each)]
