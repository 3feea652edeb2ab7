"""From a teacher's spelling words to ladders and hear-and-spell lists, without the database."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from math import ceil

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from classroom.assignments.keys import FoundLadder, key_holds
from classroom.display.tiles import capitalised_in, with_names
from classroom.kinds.spelling import MAX_CHARACTERS, with_plain_signs
from ladders import Rules, another_spelling_ladder, normalize, spelling_ladders, spelling_rules
from ladders.generate.clues import avoided_in, clue_for
from ladders.generate.giveaways import Exposure
from ladders.generate.spelling import holds_blocked
from ladders.lexicon import either_case

MAX_WORDS = 100
MAX_STEPS = 6
WORDS_A_LIST = 10

_WORD = r"[^\W\d_]+(?:['-][^\W\d_]+)*"
_OPTIONAL_ENDING = re.compile(rf"({_WORD})\(([^\W\d_]+)\)")
# An apostrophe after an s is the word's own (girls'), unless one opens a quotation before it.
_LISTED_WORD = re.compile(rf"'({_WORD})'|({_WORD}(?:(?<=s)')?)")
# German and French lists give a noun with its article: an entry of just these two words.
_ARTICLE = re.compile(
    r"""
    (?: ^ | (?<=[,;]) ) [\W\d]{0,8}?
    (?: (?i:der|die|das|eine?) \ + (?=[A-ZÄÖÜ])
      | (?i:les?|la|une?|des) \ + (?!(?:les?|la|une?|des)\b) )
    (?= [^\W\d_][\w'-]* [ .\r]* (?: [,;] | $ ) )
    """,
    re.VERBOSE | re.MULTILINE,
)


@dataclass(frozen=True)
class SpellingSet:
    ladders: list[FoundLadder]  # the hear-and-spell lists come last
    refused: list[str]  # blocked words


def listed_words(text: str) -> list[str]:
    """The words of a pasted list, with their capitals and signs. “accident(ally)” is two."""
    text = _OPTIONAL_ENDING.sub(r"\1 \1\2", _ARTICLE.sub(" ", with_plain_signs(text)))
    return list(dict.fromkeys(quoted or bare for quoted, bare in _LISTED_WORD.findall(text)))


def checked_spelling_words(words: Iterable[str]) -> list[str]:
    words = listed_words(", ".join(words))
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
        keys.remove(min(reversed(keys), key=lambda key: len(_among(rules, key, wanted))))
    size = ceil(len(dictated) / max(1, min(lists, room))) or 1
    keys += [["", *dictated[first : first + size]] for first in range(0, len(dictated), size)]
    cased = in_her_case(rules, words)
    ladders = [_with_capitals(cased, key, _among(rules, key, wanted)) for key in keys]
    return SpellingSet(ladders, plan.refused)


def in_her_case(rules: Rules, words: Sequence[str]) -> Rules:
    """Where her list has capitals at all, it says whether she means Essen or essen."""
    capitals = [normalize(word) for word in words if word.istitle()]
    names = list(filter(rules.may_be_noun, capitals))
    small = either_case(rules.lexicon.language).intersection(words) if capitals else ()
    return replace(rules, names=names, small=small)


def _with_capitals(rules: Rules, key: Sequence[str], hers: Sequence[str]) -> FoundLadder:
    return replace(ladder_of(key, hers), names=capitalised_in(rules, key))


def _among(rules: Rules, key: Sequence[str], wanted: Mapping[str, str]) -> list[str]:
    return [word for word in key[1:] if rules.identity(word) in wanted]


def ladder_of(key: Sequence[str], hers: Sequence[str] = ()) -> FoundLadder:
    return FoundLadder(key[0], key[-1], list(key), spelling=list(hers))


def ladder_under(rules: Rules, key: Sequence[str], hers: Sequence[str]) -> FoundLadder:
    """The key if it still holds, else another that asks for `hers`, else those as a list."""
    listed = checked_word_list(rules, hers)
    cased = with_names(spelling_rules(rules), key, [normalize(w) for w in key if w.istitle()])
    if key[0] and all(word.isalpha() for word in key):
        key, hers = list(map(normalize, key)), list(map(normalize, hers))
        if key_holds(spelling_rules(replace(rules, level="all"), hers), key):
            return _with_capitals(cased, key, hers)
        other = another_spelling_ladder(rules, key, hers, seed=0)
        if other and set(other.key[1:]).issuperset(hers):
            return _with_capitals(cased, other.key, hers)
    return ladder_of(listed, listed[1:])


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
