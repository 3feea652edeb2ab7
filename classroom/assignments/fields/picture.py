"""The picker's fields for picture ladders."""

from dataclasses import replace

from django.utils.translation import gettext_lazy as _

from classroom.assignments.fields.base import BaseRequestForm, number_field
from classroom.assignments.ladder_requests import FOR_BEGINNERS, LadderRequest


class PictureRequestFields(BaseRequestForm):
    picture_length = number_field(
        _("Letters in the first word"), 3, 6, initial=FOR_BEGINNERS, unset=_("Automatic")
    )
    picture_steps = number_field(_("Steps"), 1, 8, initial=4)

    def ladder_request(self) -> LadderRequest:
        request, data = super().ladder_request(), self.cleaned_data
        if not self.ladder_kind.has_pictures or request.source != "suggest":
            return request
        length, steps = data["picture_length"], data["picture_steps"]
        return replace(request, preset="", length=length, steps=steps)
