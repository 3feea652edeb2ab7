"""The errors with which the app refuses a request.

All are Django's `ValidationError`. Raise that itself for a fault in a form's values, and a
`Refusal` for one sentence about the request as a whole. Each interface translates them once:
`api/errors.py`, `web/forms.py` and `management/word_command.py`.
"""

from typing import TYPE_CHECKING

from django.core.exceptions import ValidationError
from django.utils.functional import lazy

from classroom.languages import say
from ladders import LadderError, Message

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise

# What to catch in order to tell the user why. Anything else is a bug.
REFUSALS = (ValidationError, LadderError)


class Refusal(ValidationError):
    """A request that cannot be met as it stands.

    A `Message` is translated when it is read, so that it reaches the teacher in her own language
    even if it was raised while a sheet was being written in her class's.
    """

    status = 400

    def __init__(self, reason: "StrOrPromise | Message", code: str | None = None) -> None:
        super().__init__(lazy(say, str)(reason) if isinstance(reason, Message) else reason, code)

    def __str__(self) -> str:
        return str(self.message)


class Conflict(Refusal):
    """A sound request that the present state of things does not allow."""

    status = 409


class Throttled(Refusal):
    """One request too many. It was not looked at, and can be sent again later."""

    status = 429

    def __init__(self, reason: "StrOrPromise | Message", retry_after: int | None = None) -> None:
        super().__init__(reason)
        self.retry_after = retry_after


def as_validation_error(error: ValidationError | LadderError) -> ValidationError:
    """Bring an error of the engine, which knows no Django, into the family."""
    return Refusal(error.message) if isinstance(error, LadderError) else error


def reason_for(error: ValidationError | LadderError) -> str:
    """All that the error says, as one text in the language of the moment."""
    return " ".join(as_validation_error(error).messages)
