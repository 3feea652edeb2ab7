"""From a teacher's spelling words to ladders and hear-and-spell lists, without the database."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from math import ceil

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from classroom.assignments.keys import FoundLadder
from classroom.kinds.spelling import MAX_CHARACTERS, with_plain_signs
from ladders import Rules, spelling_ladders
from ladders.generate.clues import avoided_in, clue_for
from ladders.generate.giveaways import Exposure
from ladders.generate.spelling import holds_blocked

MAX_WORDS = 100
MAX_STEPS = 6
WORDS_A_LIST = 10

_WORD = r"[^\W\d_]+(?:['-][^\W\d_]+)*"
_OPTIONAL_ENDING = re.compile(rf"({_WORD})\(([^\W\d_]+)\)")
# An apostrophe after an s is the word's own (girls'), unless one opens a quotation before it.
_LISTED_WORD = re.compile(rf"'({_WORD})'|({_WORD}(?:(?<=s)')?)")


@dataclass(frozen=True)
class SpellingSet:
    ladders: list[FoundLadder]  # the hear-and-spell lists come last
    refused: list[str]  # blocked words


def listed_words(text: str) -> list[str]:
    """The words of a pasted list, with their capitals and signs. “accident(ally)” is two."""
    text = _OPTIONAL_ENDING.sub(r"\1 \1\2", with_plain_signs(text))
    return list(dict.fromkeys(quoted or bare for quoted, bare in _LISTED_WORD.findall(text)))


def checked_spelling_words(words: Iterable[str]) -> list[str]:
    words = listed_words(" ".join(words))
    if not 1 <= len(words) <= MAX_WORDS:
        raise ValidationError(_("Give 1 to %(limit)s spelling words.") % {"limit": MAX_WORDS})
    if any(len(word) > MAX_CHARACTERS for word in words):
        message = _("A spelling word can have at most %(limit)s characters.")
        raise ValidationError(message % {"limit": MAX_CHARACTERS})
    # A list that is all in capitals says nothing about how its words are written.
    return [word.lower() for word in words] if "".join(words).isupper() else words


def checked_word_list(rules: Rules, words: Iterable[str]) -> list[str]:
    """The key of a hear-and-spell list of these words."""
    words = checked_spelling_words(words)
    if any(holds_blocked(rules, word) for word in words):
        raise ValidationError(_("One of these words is blocked. Take it out."))
    return ["", *{rules.identity(word): word for word in words}.values()]


def plan_set(
    rules: Rules, words: Sequence[str], *, steps: int, seed: int | None, room: int
) -> SpellingSet:
    """At most `room` ladders and lists, which between them ask for every word but a blocked one."""
    plan = spelling_ladders(rules, words, steps=min(steps, MAX_STEPS), seed=seed)
    keys = [puzzle.key for puzzle in plan.puzzles]
    wanted: dict[str, str] = {}
    for word in words:
        if word not in plan.refused:
            wanted.setdefault(rules.identity(word), word)
    while True:
        asked = {rules.identity(word) for key in keys for word in key[1:]}
        dictated = [word for identity, word in wanted.items() if identity not in asked]
        lists = ceil(len(dictated) / WORDS_A_LIST)
        if not keys or len(keys) + lists <= room:
            break
        keys.remove(min(reversed(keys), key=lambda key: _count_wanted(rules, key, wanted)))
    size = ceil(len(dictated) / max(1, min(lists, room))) or 1
    keys += [["", *dictated[first : first + size]] for first in range(0, len(dictated), size)]
    return SpellingSet([ladder_of(key) for key in keys], plan.refused)


def _count_wanted(rules: Rules, key: Sequence[str], wanted: Mapping[str, str]) -> int:
    return sum(rules.identity(word) in wanted for word in key[1:])


def ladder_of(key: Sequence[str]) -> FoundLadder:
    return FoundLadder(key[0], key[-1], list(key))


def built_in_clues(rules: Rules, words: Iterable[str], asked: Iterable[str]) -> dict[str, str]:
    """The clues for these words, but for any that holds an avoided word or one that is `asked`."""
    answers = Exposure.of((), asked)
    clues = {word: clue_for(word, rules.lexicon.language) for word in words}
    return {
        word: clue
        for word, clue in clues.items()
        if clue
        and not avoided_in(rules, clue)
        and not Exposure.of([clue], ()).clashes_with(answers)
    }
