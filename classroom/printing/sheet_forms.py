"""The picker, as a worksheet that belongs to no class uses it."""

from typing import Any

from classroom.assignments.picker import LadderPicker, WordRulesForm


class SheetRulesForm(WordRulesForm):
    """It judges its own options, since no assignment follows that would."""

    def clean(self) -> dict[str, Any]:
        super().clean()
        if not self.errors:
            graphemes = self.kind_options().get("graphemes", ())
            errors = self.ladder_kind.option_errors(self.cleaned_data["lexicon"], graphemes)
            for name, error in errors.items():
                self.add_error(name, error)
        return self.cleaned_data


class SheetPicker(LadderPicker, SheetRulesForm):
    pass
