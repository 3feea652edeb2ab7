"""A library ladder as a worksheet."""

from classroom.kinds import CLUE
from classroom.library.entries import Entry
from classroom.printing.forms import PageForm
from classroom.printing.sheets import Sheet, Worksheet, page_options, printed_ladder


def worksheet_of(entry: Entry, paper: str) -> Worksheet:
    """With its title and its key, and the Worksheet page's usual options."""
    ladder = entry.ladder
    form = PageForm(kind=CLUE, lexicon=entry.lexicon, title=ladder.title, paper=paper)
    printed = printed_ladder(CLUE, entry.rules, ladder.key, clues=ladder.clues, hide_end=True)
    return Worksheet((Sheet((printed,)),), language=entry.language, **page_options(form.defaults()))
