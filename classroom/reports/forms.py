"""What a teacher types while marking."""

from django import forms
from django.utils.translation import gettext_lazy as _

from classroom.reports.marking import MAX_COMMENT, MAX_PAPER_TEXT


class MarkForm(forms.Form):
    override = forms.IntegerField(
        label=_("Your mark"),
        min_value=0,
        required=False,
        help_text=_("Leave it empty to keep the marks that the ladder earns."),
    )
    comment = forms.CharField(
        label=_("Comment"),
        max_length=MAX_COMMENT,
        required=False,
        widget=forms.Textarea({"rows": 3}),
        help_text=_("The pupil reads it beside the ladder."),
    )


class PaperForm(forms.Form):
    words = forms.CharField(max_length=MAX_PAPER_TEXT, required=False)
    replace = forms.BooleanField(required=False)
