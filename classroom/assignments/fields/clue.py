"""The picker's fields for clue ladders."""

from typing import Any

from classroom.assignments.fields.base import BaseRulesForm
from classroom.models import Assignment


class ClueRulesFields(BaseRulesForm):
    hide_end = Assignment._meta.get_field("hide_end").formfield()

    def kind_options(self) -> dict[str, Any]:
        hide_end = self.cleaned_data["hide_end"] and self.ladder_kind.may_hide_end
        return super().kind_options() | {"hide_end": hide_end}
