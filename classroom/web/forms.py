"""What all forms share, and how a page shows a refusal."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django import forms
from django.contrib import messages
from django.forms.renderers import TemplatesSetting
from django.http import HttpRequest, QueryDict
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods

from classroom.errors import REFUSALS, as_validation_error, reason_for
from ladders import MAX_LETTERS, BadInput, split_words

MAX_LISTED_WORDS = 1000
# Or a tablet would correct, capitalise and underline the very thing that is being taught.
WORD_INPUT = {
    "autocomplete": "off",
    "autocorrect": "off",
    "autocapitalize": "none",
    "spellcheck": "false",
}

form_page = require_http_methods(["GET", "HEAD", "POST"])


class Renderer(TemplatesSetting):
    form_template_name = "site/form.html"
    field_template_name = "site/field.html"


def posted(request: HttpRequest) -> QueryDict | None:
    """What to bind a form to: None, unless it has been sent."""
    return request.POST if request.method == "POST" else None


@contextmanager
def refusal_shown_on(form: forms.BaseForm, field: str | None = None) -> Iterator[None]:
    """Leave the block at a refusal, and put each reason beside the field that it names.

    A reason that names none of the form's fields goes beside `field`, or else above the form.
    """
    try:
        yield
    except REFUSALS as error:
        for name, reasons in as_validation_error(error).update_error_dict({}).items():
            form.add_error(name if name in form.fields else field, forms.ValidationError(reasons))


@contextmanager
def refusal_as_message(request: HttpRequest) -> Iterator[None]:
    """Leave the block at a refusal, and show it at the top of the next page."""
    try:
        yield
    except REFUSALS as error:
        messages.error(request, reason_for(error))


def checked_words(text: str, limit: int = MAX_LISTED_WORDS) -> list[str]:
    """The different words in what a teacher typed, or a ValidationError that names the cause."""
    try:
        words = list(dict.fromkeys(split_words(text)))
    except BadInput as error:
        raise forms.ValidationError(reason_for(error)) from error
    if len(words) > limit:
        raise forms.ValidationError(_("Give at most %(limit)s words.") % {"limit": limit})
    for word in words:
        if not word.isalpha() or len(word) > MAX_LETTERS:
            raise forms.ValidationError(
                _("“%(word)s” is not a word of up to %(limit)s letters.")
                % {"word": word[:40], "limit": MAX_LETTERS}
            )
    return words


class WordField(forms.CharField):
    """One word, which may be pasted with its quotation marks or its tiles."""

    widget = forms.TextInput(WORD_INPUT)

    def to_python(self, value: Any) -> str:
        text = super().to_python(value) or ""
        words = split_words(text) if len(text) <= (self.max_length or 0) else []
        return words[0] if len(words) == 1 else text


class WordsField(forms.CharField):
    """A list of words, typed with any separator."""

    def __init__(self, *, limit: int = MAX_LISTED_WORDS, **kwargs: Any) -> None:
        kwargs.setdefault("required", False)
        kwargs.setdefault("widget", forms.TextInput(WORD_INPUT))
        super().__init__(max_length=limit * 25, **kwargs)
        self.limit = limit

    def prepare_value(self, value: Any) -> Any:
        return ", ".join(value) if isinstance(value, list) else value

    def clean(self, value: Any) -> list[str]:
        return checked_words(super().clean(self.prepare_value(value)), self.limit)
