"""The built-in spelling lists: a curriculum's words, and a set for each common pattern."""

from dataclasses import dataclass
from functools import cache

from ladders.errors import Message, gettext_noop
from ladders.languages import Language, language_of

_ENDING = gettext_noop("Words ending in %(letters)s")
_BEGINNING = gettext_noop("Words beginning with %(letters)s")
_HOLDING = gettext_noop("Words with %(letters)s")
_STATUTORY = {
    "year-1": gettext_noop("England, Year 1: common exception words"),
    "year-2": gettext_noop("England, Year 2: common exception words"),
    "years-3-4": gettext_noop("England, Years 3 and 4"),
    "years-5-6": gettext_noop("England, Years 5 and 6"),
}
_NAMED = _STATUTORY | {
    "silent-letters": gettext_noop("Silent letters"),
    "double-letters": gettext_noop("Double letters"),
    "invariable-1": gettext_noop("Invariable words, first set"),
    "invariable-2": gettext_noop("Invariable words, second set"),
    "invariable-3": gettext_noop("Invariable words, third set"),
    "m-before-m-b-p": gettext_noop("m before m, b and p"),
}


@dataclass(frozen=True)
class SpellingList:
    """A built-in list. Its words have the capitals that a pupil must write."""

    name: str
    label: Message
    words: tuple[str, ...]
    statutory: bool


def spelling_lists(lexicon: str) -> list[SpellingList]:
    """The lists for the built-in lexicon or the language of this name. There may be none."""
    return list(_lists(language_of(lexicon)))


@cache
def listed_words(language: Language) -> frozenset[str]:
    """In lower case, as ladders spell them."""
    return frozenset(word.lower() for each in _lists(language) for word in each.words)


@cache
def _lists(language: Language) -> tuple[SpellingList, ...]:
    if not language.has_spelling_lists:
        return ()
    text = (language.folder / "spelling_lists.txt").read_text(encoding="utf-8")
    sections = (section.partition("]") for section in text.split("\n[")[1:])
    return tuple(
        SpellingList(
            "-".join(part.strip("-") for part in heading.split(", ")),
            _label(heading),
            tuple(words.split()),
            heading in _STATUTORY,
        )
        for heading, _, words in sections
    )


def _label(heading: str) -> Message:
    if heading in _NAMED:
        return Message(_NAMED[heading])
    template = _ENDING if heading[0] == "-" else _BEGINNING if heading[-1] == "-" else _HOLDING
    return Message(template, {"letters": heading})
