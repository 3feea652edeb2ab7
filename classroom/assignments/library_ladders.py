"""Choosing ladders from the library, and knowing one again."""

from collections.abc import Collection, Iterator

from classroom.assignments.keys import FoundLadder, key_holds
from classroom.kinds.base import Kind
from classroom.models import Puzzle, SchoolClass
from ladders import LibraryLadder, Rules, library_ladders
from ladders.generate.clues import avoided_in
from ladders.library import ladder_between


def suits(rules: Rules, ladder: LibraryLadder) -> bool:
    """Whether it holds no word that the rules avoid: in its key, its clues or its title."""
    return not avoided_in(rules, " ".join((ladder.title, *ladder.written, *ladder.clues)))


def pick_ladders(
    rules: Rules,
    *,
    ages: str = "",
    topic: str = "",
    season: str = "",
    exclude: Collection[tuple[str, str]] = (),
) -> list[LibraryLadder]:
    """All that fit, in the library's order. A blank criterion lets any pass.

    `exclude` holds pairs of start and end. Of the rules, only language and avoided words count.
    """
    return [
        ladder
        for ladder in library_ladders(rules.lexicon.language)
        if ages in ("", ladder.ages)
        and topic in ("", ladder.topic)
        and season in ("", ladder.season)
        and (ladder.start, ladder.end) not in exclude
        and suits(rules, ladder)
    ]


def pairs_had(school_class: SchoolClass) -> set[tuple[str, str]]:
    """The ends of the ladders in its assignments, drafts included and the bin left out."""
    puzzles = Puzzle.objects.filter(
        assignment__school_class=school_class, assignment__deleted_at=None, pupil=None
    )
    return set(puzzles.order_by().values_list("start", "end"))


def original_of(kind: Kind, language: str, puzzle: Puzzle) -> LibraryLadder | None:
    """The library's ladder that has the puzzle's ends and most of its words."""
    ladder = ladder_between(puzzle.start, puzzle.end, language) if kind.has_library else None
    words = set(puzzle.key or puzzle.result.lost_key)
    return ladder if ladder and 2 * len(words.intersection(ladder.key)) > len(ladder.key) else None


def others_like(
    rules: Rules, original: LibraryLadder, exclude: Collection[tuple[str, str]]
) -> Iterator[LibraryLadder]:
    """Those of its age band that keep the rules. Its topic comes first, and other seasons last."""
    others = pick_ladders(rules, ages=original.ages, exclude=exclude)
    others.sort(
        key=lambda other: (other.season not in ("", original.season), other.topic != original.topic)
    )
    return (other for other in others if other != original and key_holds(rules, other.key))


def as_found(ladder: LibraryLadder) -> FoundLadder:
    clues = dict(zip(ladder.key[1:], ladder.clues, strict=True))
    return FoundLadder(ladder.start, ladder.end, ladder.key, names=ladder.names, clues=clues)


def as_puzzle(ladder: LibraryLadder, **fields: object) -> Puzzle:
    """An unsaved puzzle that is ready for pupils."""
    return Puzzle(
        start=ladder.start,
        end=ladder.end,
        key=ladder.key,
        clues=list(ladder.clues),
        names=ladder.names,
        status=Puzzle.Status.READY,
        **fields,
    )
