"""Sentences for users, kept translatable without Django, and the errors that carry them."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field


def gettext_noop(template: str) -> str:
    """Mark an English sentence so that `makemessages` finds it."""
    return template


@dataclass(frozen=True)
class Message:
    """An English sentence and its values, to be translated when it is shown."""

    template: str
    params: Mapping[str, object] = field(default_factory=dict, hash=False)

    def render(self, translate: Callable[[str], str]) -> str:
        params = {
            name: value.render(translate) if isinstance(value, Message) else value
            for name, value in self.params.items()
        }
        return translate(self.template) % params

    def __str__(self) -> str:
        return self.render(str)


@dataclass(frozen=True)
class Shape:
    """A request for `count` puzzles of a word length and a number of steps."""

    length: int
    steps: int
    count: int


class LadderError(Exception):
    """The base of the engine's errors."""

    def __init__(self, message: Message) -> None:
        super().__init__(message)
        self.message = message


class BadInput(LadderError, ValueError):
    """The question cannot be asked as it stands. `code` names the cause, `word` the culprit."""

    def __init__(self, message: Message, code: str = "bad_input", word: str | None = None) -> None:
        super().__init__(message)
        self.code = code
        self.word = word


class GaveUp(LadderError):
    """A search ran out of time."""


class NoPuzzle(LadderError):
    """The words allow no such puzzle. `nearest` is the nearest request that can be met."""

    def __init__(self, message: Message, nearest: Shape | None = None) -> None:
        super().__init__(message)
        self.nearest = nearest


def require_one_of(value: str, choices: tuple[str, ...], code: str) -> None:
    if value not in choices:
        template = gettext_noop("“%(value)s” is not one of these: %(choices)s.")
        params = {"value": str(value)[:40], "choices": ", ".join(choices)}
        raise BadInput(Message(template, params), code)
