"""Keeping a rung's answer off its own page, and saying so where that cannot be done."""

from collections.abc import Iterable, Sequence

from django.utils.translation import gettext_noop

from classroom.printing.sheets import PrintedLadder
from ladders import Message
from ladders.generate.giveaways import Exposure
from ladders.words import alphabetical

_WORDS_NAMED = 12


def exposure_of(ladder: PrintedLadder) -> Exposure:
    given = [ladder.rungs[0], *ladder.rungs[1 + len(ladder.to_find) :]]
    shown = [*(rung.word for rung in given), *(rung.clue for rung in ladder.rungs)]
    asked = (rung.word for rung in ladder.to_find)
    return Exposure.of(shown, asked, accents_count=ladder.accents_count)


def share_out(exposures: Sequence[Exposure], per_page: int, *, may_add: bool) -> list[list[int]]:
    """The indexes of each page's ladders: in order, but for those that must be kept apart.

    Such a ladder moves to a page with room, changes places with another, or if `may_add` gets a
    new page.
    """
    indexes = list(range(len(exposures)))
    pages = [indexes[first : first + per_page] for first in indexes[::per_page]]

    def suits(at: int, page: list[int], leaving: int | None = None) -> bool:
        others = (other for other in page if other not in (at, leaving))
        return not any(exposures[at].clashes_with(exposures[other]) for other in others)

    for at in reversed(indexes):
        home = next(page for page in pages if at in page)
        if suits(at, home):
            continue
        others = [page for page in pages if page is not home]
        roomy = (page for page in others if len(page) < per_page and suits(at, page))
        swaps = (
            (page, other)
            for page in others
            for other in page
            if suits(at, page, other) and suits(other, home, at)
        )
        if page := next(roomy, None):
            home.remove(at)
            page.append(at)
        elif swap := next(swaps, None):
            page, other = swap
            home[home.index(at)], page[page.index(other)] = other, at
        elif may_add:
            home.remove(at)
            pages.append([at])
    return sorted(map(sorted, pages))


def giveaway_notes(pages: Iterable[Sequence[PrintedLadder]]) -> list[Message]:
    """For the teacher, about the answers that these pages still show."""
    by_itself: set[str] = set()
    by_others: set[str] = set()
    for ladders in pages:
        shown = [exposure_of(ladder).shown for ladder in ladders]
        on_page = frozenset().union(*shown)
        for ladder, own in zip(ladders, shown, strict=True):
            clues = [rung.clue for rung in ladder.rungs]
            for rung in ladder.to_find:
                alone = Exposure.of(clues, [rung.word], accents_count=ladder.accents_count)
                if alone.asked & alone.shown:
                    by_itself.add(rung.word)
                # A typed ladder that comes back to one of its printed ends is meant to.
                elif alone.asked & (on_page - own):
                    by_others.add(rung.word)
    in_a_clue = gettext_noop(
        "These answers can be read in a clue of their own ladder: %(words)s. "
        "Rewrite that clue, or choose another ladder."
    )
    beside = gettext_noop(
        "These answers can be read in another ladder on the same page: %(words)s. "
        "Set “Ladders on a page” to “Automatic” to keep them apart."
    )
    found = ((in_a_clue, by_itself), (beside, by_others))
    return [Message(template, {"words": _listed(words)}) for template, words in found if words]


def _listed(words: set[str]) -> str:
    named = sorted(words, key=lambda word: alphabetical(word.lower()))[:_WORDS_NAMED]
    return ", ".join(named) + (", …" if len(words) > len(named) else "")
