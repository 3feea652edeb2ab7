"""The engine's sentences, in the language of the moment."""

from django.utils.translation import gettext

from ladders import FAULT_NAMES, Message


def say(message: Message) -> str:
    return message.render(gettext)


def fault_name(code: str) -> str:
    return say(FAULT_NAMES[code])
