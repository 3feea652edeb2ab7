"""Marking by sound, and the steps that pupils read."""

from itertools import pairwise

import pytest

from ladders import Rules, load_lexicon, mark, neighbours, solve, step
from ladders.grades import grading
from ladders.phonics.english import GRAPHEMES
from ladders.phonics.nonsense import nonsense_rows
from ladders.reading import is_read, named_change, spoken_choices
from tools.rude_sounds import seems_rude


def by_sound(*moves, lexicon="en"):
    return Rules(load_lexicon(lexicon), graphemes=["all"], moves=moves)


# Model-written, in the manner of the chains that schemes print.
CHAINS = """
at cat cot cost lost loft lift left let
sunk sulk silk sink sick stick slick slip
play plate late lake like bike bite bit
rice race face lace lake cake cage page
jump jumped bumped dumped damped
my by buy bite bait wait way
ball call tall talk walk wall all
go so sew show shown own oak soak
head bed bread red read lead led
son sun run ruff rough tough
fox fog frog from
motion lotion potion portion
caught taught tight night knight
school cool pool spool spoon soon
deer dear fear near hear here
mild wild child chilled filled
camel mammal
wishes dishes ditches pitches patches
nature nurture
"""
SAME_SOUNDS = {
    ("by", "buy"), ("so", "sew"), ("son", "sun"), ("ruff", "rough"), ("night", "knight"),
    ("deer", "dear"), ("hear", "here"),
}  # fmt: skip


@pytest.mark.parametrize("lexicon", ["en", "en-GB"])
@pytest.mark.parametrize("chain", CHAINS.strip().splitlines())
def test_a_books_chain_is_right_but_for_steps_that_change_no_sound(chain, lexicon):
    words = chain.split()
    verdict = mark(by_sound("add", "drop", lexicon=lexicon), words, par=len(words) - 1)
    expected = [["no_change"] if pair in SAME_SOUNDS else [] for pair in pairwise(words)]
    assert [word.faults for word in verdict.words] == [[], *expected]


@pytest.mark.parametrize(
    ("before", "after", "move"),
    [
        ("sunk", "sulk", "change"),
        ("hop", "hope", "change"),
        ("fox", "fog", "change"),
        ("jumping", "jumps", "change"),
        ("play", "plate", "add"),
        ("cast", "cat", "drop"),
        ("book", "boot", None),
        ("cow", "low", None),
        ("going", "goat", None),
        ("plain", "plane", None),
    ],
)
def test_a_step_goes_by_sound(before, after, move):
    rules = by_sound("add", "drop")
    assert step(rules, before, after).move == move
    assert (after in neighbours(rules, before)) == bool(move)


def test_two_sounds_are_two_changes():
    assert mark(by_sound(), ["book", "boot"]).words[1].faults == ["many_changes"]
    assert solve(by_sound(), "book", "boot").distance == 2


def test_all_stands_for_every_grapheme():
    assert by_sound().graphemes == GRAPHEMES


def test_spelling_and_reading_take_turns():
    assert [is_read(position) for position in range(5)] == [False, False, True, False, True]


@pytest.mark.parametrize(
    ("before", "after", "named"),
    [
        ("tap", "tan", ("p", "n", "a")),
        ("hop", "hope", ("o", "o–e", "h")),
        ("at", "chat", ("", "ch", "")),
        ("cast", "cat", ("s", "", "a")),
        ("play", "plate", ("ay", "ate", "l")),
    ],
)
def test_a_reading_step_names_its_change(before, after, named):
    rules = by_sound()
    assert named_change(rules.boxes(before), rules.boxes(after))[:3] == named


def test_a_read_word_is_chosen_among_words_that_sound_nearly_like_it():
    rules = by_sound()
    choices = spoken_choices(rules, "tap", "tan", seed=1)
    assert choices == spoken_choices(rules, "tap", "tan", seed=1)
    others = set(choices) - {"tan", "tap"}
    assert ("tan" in choices, len(others)) == (True, 2)
    assert len({step(rules, "tan", other).place for other in others}) == 2
    assert spoken_choices(rules, "ship", "shup", seed=1) == []


def test_no_nonsense_word_is_real_or_seems_rude():
    rules, blocked = Rules(load_lexicon("en"), allow_blocked=True), grading("en").blocked_folded
    made_up = nonsense_rows("en")
    assert len(made_up) > 2000
    assert [w for w in made_up if rules.level_of(w) or w in blocked or seems_rude(w)] == []


@pytest.mark.parametrize("word", ["fuk", "phuck", "shyt", "kunt", "kock", "dik", "pis", "wanc"])
def test_another_spelling_of_a_rude_word_seems_rude(word):
    assert seems_rude(word)
