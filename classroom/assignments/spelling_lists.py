"""The built-in spelling lists, each with the words of it that a class is to have next."""

from dataclasses import dataclass, replace

from classroom.kinds import SPELLING
from classroom.languages import say
from classroom.models import Puzzle, SchoolClass
from ladders import SpellingList, normalize, spelling_lists

WORDS_A_WEEK = 10


@dataclass(frozen=True)
class OfferedList:
    name: str
    label: str
    statutory: bool
    words: list[str]
    next_words: list[str]


def offered_lists(lexicon: str, school_class: SchoolClass | None = None) -> list[OfferedList]:
    """A long list comes a week's worth at a time, and begins again when the class has had it."""
    had = _words_had(school_class) if school_class else set()

    def offer(each: SpellingList) -> OfferedList:
        words = list(each.words)
        new = [word for word in words if normalize(word) not in had] or words
        next_words = new[:WORDS_A_WEEK] if each.statutory else words
        return OfferedList(each.name, say(each.label), each.statutory, words, next_words)

    return list(map(offer, spelling_lists(lexicon)))


def in_weeks(offered: OfferedList) -> list[OfferedList]:
    """Each week of a long list, for where no class remembers how far it has come."""
    if not offered.statutory:
        return [offered]
    firsts = range(0, len(offered.words), WORDS_A_WEEK)
    return [
        replace(
            offered,
            name=f"{offered.name}-{number}",
            label=f"{offered.label} ({week[0]} … {week[-1]})",
            next_words=week,
        )
        for number, week in enumerate((offered.words[at : at + WORDS_A_WEEK] for at in firsts), 1)
    ]


def _words_had(school_class: SchoolClass) -> set[str]:
    """The teachers' own words in the class's spelling sets. Drafts count, so she can plan ahead."""
    puzzles = Puzzle.objects.filter(
        assignment__school_class=school_class,
        assignment__kind=SPELLING.name,
        assignment__deleted_at=None,
        pupil=None,
    )
    had: set[str] = set()
    for puzzle in puzzles.only("key", "solution"):
        had |= set(map(normalize, puzzle.key[1:])) & set(map(normalize, puzzle.recipe.spelling))
    return had
