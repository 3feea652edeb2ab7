"""Ladders whose answers are known, on the built-in lexicons."""

import pytest

from ladders import Rules, load_lexicon, mark, neighbours, solve

COMMON = Rules(load_lexicon("en"), "common")
STEPS = {
    ("head", "tail"): 5,
    ("cold", "warm"): 4,
    ("pig", "sty"): 5,
    ("four", "five"): 7,
    ("wheat", "bread"): 6,
    ("pen", "ink"): 5,
    ("wet", "dry"): 5,
    ("eye", "lid"): 3,
    ("hate", "love"): 3,
    ("live", "dead"): 6,
    ("hare", "soup"): 7,
}
ALOOF = "aloof angry comma earth music queue sugar envy epic hymn lynx onyx tofu"


@pytest.mark.parametrize(("start", "end"), STEPS)
def test_classic_pairs_take_their_known_steps(start, end):
    assert solve(COMMON, start, end).steps == STEPS[start, end]


def test_cold_to_warm_has_four_shortest_ladders():
    solution = solve(COMMON, "cold", "warm")
    assert (solution.count, solution.detours) == (4, 0)
    assert solution.ladders[0] == ["cold", "cord", "card", "ward", "warm"]


@pytest.mark.parametrize("word", ALOOF.split())
def test_aloof_words_have_no_neighbour(word):
    assert neighbours(COMMON, word) == []
    solution = solve(COMMON, word, "bread" if len(word) == 5 else "cold")
    assert (solution.reason, solution.aloof) == ("aloof", [word])


def test_also_alto_and_auto_are_an_island():
    solution = solve(COMMON, "cold", "also")
    assert (solution.reason, solution.island) == ("island", ["also", "alto", "auto"])


@pytest.mark.parametrize(
    ("lexicon", "ladder", "folded", "right"),
    [
        ("en", "cold cord card ward warm", True, True),
        ("en", "pig wig wag way say sty", True, True),
        ("de", "wald bald ball fall hall halt", True, True),
        ("fr", "chat char cher chez", True, True),
        ("de", "schon schön", False, True),
        ("fr", "cote côte", False, True),
        ("fr", "sur sûr", False, True),
        ("de", "male maße", False, True),
        ("en", "cold card warm", True, False),
        ("de", "wald ball halt", True, False),
        ("fr", "chat cher chez", True, False),
        ("de", "schon schön", True, False),
        ("de", "masse maße", False, False),
    ],
)
def test_known_ladders_are_marked_right_or_wrong(lexicon, ladder, folded, right):
    assert mark(Rules(load_lexicon(lexicon), fold_diacritics=folded), ladder.split()).valid is right


@pytest.mark.parametrize(
    ("lexicon", "word"), [("en", "bass"), ("de", "Esel"), ("de", "Deich"), ("fr", "coq")]
)
def test_innocent_words_stay_usable(lexicon, word):
    rules = Rules(load_lexicon(lexicon))
    assert rules.level_of(word) and not rules.is_blocked(word)
