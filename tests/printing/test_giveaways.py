"""No rung's answer stands elsewhere on its page."""

import re
from random import Random

from classroom.assignments import own_ladders
from classroom.kinds import CARROLL, CLUE
from classroom.printing.giveaways import share_out
from classroom.printing.layout import lay_out
from classroom.printing.sheets import Sheet, Worksheet, printed_ladder
from ladders import Rules, load_lexicon, suggest
from ladders.generate.clues import clue_ladders
from ladders.generate.giveaways import Exposure, draw_without_giveaways
from tests.factories import make_assignment

RULES = Rules(load_lexicon("en"))
CAT, COT, PEN, SUN = (
    printed_ladder(CARROLL, RULES, key.split())
    for key in ("cat cot dot", "cot hot hit", "pen pin pig", "sun bun bug")
)


def laid_out(*ladders, **options):
    """The start words on each page, and the notes."""
    printout = lay_out(Worksheet((Sheet(ladders),), capitals=False, **options))
    starts = [ladder.rungs[0].word for ladder in ladders]
    pages = [" ".join(line for text in p.texts for line in text.lines) for p in printout.pages]
    found = [[word for word in starts if word in page.split()] for page in pages]
    return found, [str(note) for note in printout.notes]


def test_a_start_word_that_is_anothers_answer_gets_another_page():
    assert laid_out(CAT, PEN, SUN) == ([["cat", "pen", "sun"]], [])
    assert laid_out(CAT, COT, PEN) == ([["cat", "pen"], ["cot"]], [])


def test_a_chosen_number_on_a_page_is_kept_and_ladders_change_places():
    assert laid_out(SUN, PEN, CAT, COT, per_page=2) == ([["sun", "cat"], ["pen", "cot"]], [])


def test_she_is_told_when_her_number_on_a_page_leaves_no_way():
    pages, (note,) = laid_out(CAT, COT, per_page=2)
    assert pages == [["cat", "cot"]]
    assert note.startswith("These answers can be read in another ladder on the same page: cot.")


def test_an_answer_in_a_clue_counts():
    def clued(*clues):
        return printed_ladder(CLUE, RULES, ["map", "mop", "top"], clues=clues, hide_end=True)

    assert laid_out(PEN, clued("It cleans.", "Pin it up high.")) == ([["pen"], ["map"]], [])
    _pages, (note,) = laid_out(clued("It cleans the top step.", "Highest."))
    assert note.startswith("These answers can be read in a clue of their own ladder: top.")


def test_every_ladder_lands_on_one_page_that_it_does_not_spoil():
    random = Random(1)
    for _ in range(200):
        words = (random.sample("abcdefghijklmnop", 3) for _ in range(random.randint(1, 12)))
        exposures = [Exposure.of(some[:1], some[1:]) for some in words]
        per_page, may_add = random.choice([2, 4, 6]), random.random() < 0.5
        pages = share_out(exposures, per_page, may_add=may_add)
        assert sorted(at for page in pages for at in page) == list(range(len(exposures)))
        assert all(1 <= len(page) <= per_page for page in pages)
        pairs = [(exposures[a], exposures[b]) for p in pages for a in p for b in p if a < b]
        if may_add:
            assert not any(one.clashes_with(other) for one, other in pairs)
        else:
            assert len(pages) == -(-len(exposures) // per_page)


def spoil(keys):
    return any({key[0], key[-1]} & set(other[1:-1]) for key in keys for other in keys)


def test_ladders_are_drawn_so_that_none_gives_another_away():
    early, spoilt = Rules(load_lexicon("en"), level="early"), 0
    for seed in range(20):

        def draw(count, seed=seed):
            return suggest(early, 3, 3, count=count, seed=seed)

        spoilt += spoil([puzzle.key for puzzle in draw(6)])
        keys = [puzzle.key for puzzle in draw_without_giveaways(draw, 6)]
        assert (len(keys), spoil(keys)) == (6, False)
    assert spoilt


def test_a_suggested_clue_ladder_names_none_of_its_own_answers():
    for puzzle in clue_ladders(RULES, 3, 6, count=60, seed=1):
        assert set(puzzle.key[1:]).isdisjoint(re.findall("[a-z]+", " ".join(puzzle.clues).lower()))


def test_a_pupil_is_dealt_ladders_that_can_share_a_page(monkeypatch, pupil, classmate):
    # The draw is random, so fix one that would spoil a page if it were dealt in order.
    draws = iter([["cat cot dot", "pen pin pig"], ["cot hot hit", "sun bun bug"]])
    monkeypatch.setattr(own_ladders, "keys_like", lambda *_: [key.split() for key in next(draws)])
    keys = [["map", "mop", "top"], ["bed", "bad", "bag"]]
    own_ladders.deal(make_assignment(pupil.school_class, keys=keys, own_ladders=True))
    assert [puzzle.start for puzzle in pupil.own_puzzles.all()] == ["cat", "sun"]
    assert [puzzle.start for puzzle in classmate.own_puzzles.all()] == ["pen", "cot"]


def test_a_ladder_that_returns_to_its_start_is_not_said_to_have_a_bad_clue():
    ladder = printed_ladder(CARROLL, RULES, ["cat", "hat", "cat", "bat"], typed=True)
    assert laid_out(ladder) == ([["cat"]], [])
