import re
from collections import Counter
from dataclasses import replace
from itertools import pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ladders import MOVES, NoPuzzle, Rules, load_lexicon, mark, risky_rungs, step
from ladders.generate.clues import (
    ClueWalker,
    avoided_in,
    clue_for,
    clue_ladders,
    clued_spellings,
    function_words,
    gives_away,
)
from ladders.generate.variations import keys_containing, repair_key, shortest_walk
from ladders.grades import EARLY, EVERYDAY, LEVELS, grading
from ladders.languages import ALL_LANGUAGES, language_of
from ladders.phonics.english import STAGES
from ladders.words import fold

ENGLISH = Rules(load_lexicon("en"))
EARLY_WORDS = sorted(word for word, level in grading("en").levels.items() if level == EARLY)
GRADED = sorted(grading("en").levels)
CLUED = list(filter(clue_for, GRADED))

every_language = pytest.mark.parametrize("code", [e.code for e in ALL_LANGUAGES if e.has_clues])


def clues_in(code):
    return {word: clue_for(word, code) for word in clued_spellings(code)}


@every_language
def test_every_early_word_has_a_short_clue(code):
    early = sorted(word for word, level in grading(code).levels.items() if level == EARLY)
    assert len(early) > 1000
    assert [word for word in early if not 0 < len(clue_for(word, code) or "") <= 60] == []


@every_language
def test_the_file_has_one_line_for_each_word_and_no_long_clue(code):
    text = (language_of(code).folder / "clues.tsv").read_text(encoding="utf-8")
    rows = [line.split("\t") for line in text.splitlines() if not line.startswith("#")]
    assert [row for row in rows if len(row) != 2 or not 0 < len(row[1]) <= 80] == []
    assert [w for w, lines in Counter(row[0].lower() for row in rows).items() if lines > 1] == []


@every_language
def test_no_word_that_is_unfit_in_its_language_has_a_clue(code):
    assert clues_in(code).keys() & (grading(code).sensitive | grading(code).blocked) == set()


@pytest.mark.parametrize("name", ["en", "en-GB"])
def test_every_everyday_word_of_up_to_six_letters_has_a_clue(name):
    tables = [load_lexicon(name).word_table(length, folded=False) for length in range(1, 7)]
    short = [word for table in tables for word, grade in table.grades.items() if grade <= EVERYDAY]
    assert len(short) > 5000
    assert [word for word in short if not 0 < len(clue_for(word) or "") <= 80] == []


def test_no_sensitive_or_blocked_word_has_a_clue():
    unfit = grading("en").sensitive | grading("en").blocked
    assert {"beer", "stab", "spook", "spooks", "mugged", "dating", "looted", "scalps"} <= unfit
    assert {"spooked", "spooking", "mugger", "mugging", "looter", "looting", "scalped"} <= unfit
    assert sorted(filter(clue_for, unfit)) == []


@pytest.mark.parametrize("word", ["sang", "knew", "spent", "swam", "drank", "wrote", "drew"])
def test_a_gap_for_a_past_form_says_that_it_is_past(word):
    assert re.search(r"(?i)\b(yesterday|was)\b", clue_for(word))


def test_a_clue_beyond_the_early_words_is_more_than_a_bare_synonym():
    harder = set(CLUED) - set(EARLY_WORDS)
    assert sorted(word for word in harder if len(clue_for(word).split()) < 4) == []


def test_older_pupils_are_asked_for_words_beyond_the_early_ones():
    made = clue_ladders(replace(ENGLISH, level="everyday"), 4, 5, count=5, seed=1)
    answers = [word for ladder in made for word in ladder.key[1:]]
    assert sum(word not in EARLY_WORDS for word in answers) >= 8  # of 25


def test_forms_that_one_move_reaches_have_clues_that_tell_them_apart():
    assert step(ENGLISH, "song", "sang").move == step(ENGLISH, "song", "sing").move == "change"
    assert "Yesterday we all ___" in clue_for("sang")
    assert "can ___" in clue_for("sing")


@every_language
def test_no_clue_gives_its_answer_away(code):
    assert [word for word, clue in clues_in(code).items() if gives_away(clue, word, code)] == []


@every_language
def test_no_clue_holds_a_blocked_word(code):
    used = set(re.findall(r"\w+", " ".join(clues_in(code).values()).lower()))
    assert used & grading(code).blocked == set()


@every_language
@pytest.mark.parametrize("level", LEVELS)
@pytest.mark.parametrize("folds", [True, False])
def test_each_language_has_clue_ladders_at_every_level_with_or_without_accents(code, level, folds):
    rules = Rules(load_lexicon(code), level, fold_diacritics=folds)
    for ladder in clue_ladders(rules, 4, 4, count=5, seed=1):
        assert mark(rules, ladder.key, start=ladder.start, end=ladder.end).valid
        assert ladder.clues == [clue_for(word, code) for word in ladder.key[1:]]
        told = re.findall(r"\w+", fold(" ".join(ladder.clues)))
        assert set(map(fold, ladder.key[1:])).isdisjoint(told)


def test_a_clue_is_found_whatever_the_case_and_only_in_its_language():
    assert clue_for(" CAT ") == clue_for("cat") is not None
    assert clue_for("cat", "de") is None
    assert clue_for("zymurgy") is None


@pytest.mark.parametrize(
    ("clue", "word"),
    [
        ("A CAT's toy.", "cat"),
        ("More than one cat.", "cats"),
        ("What a baker does.", "baking"),
        ("You are running.", "run"),
        ("She cries.", "cry"),
        ("More than one mouse.", "mice"),
        ("Today I swim, yesterday I ___.", "swam"),
        ("It gives sunshine.", "sun"),
    ],
)
def test_the_answer_and_its_forms_are_give_aways(clue, word):
    assert gives_away(clue, word)


@pytest.mark.parametrize(
    ("clue", "word"), [("It can catch mice.", "cat"), ("Look at the ___.", "thing"), ("Any.", "")]
)
def test_a_chance_likeness_is_no_give_away(clue, word):
    assert not gives_away(clue, word)


@pytest.mark.parametrize(
    ("code", "clue", "word", "tells"),
    [
        ("de", "Die Haustür gehört dazu.", "Haus", True),
        ("de", "Mehr als ein Baum.", "Bäume", True),
        ("de", "Viele Bücher stehen im Regal.", "Buch", True),
        ("de", "Er hat zwei Füße.", "Fuss", True),
        ("de", "Sie hat es gemalt.", "malen", True),
        ("de", "Heute esse ich.", "isst", True),
        ("de", "Das tut man im Backofen.", "backen", True),
        ("de", "Innen ist das Eigelb.", "Ei", True),
        ("de", "Ein Eis für eine Reise.", "Ei", False),
        ("de", "Sie steht in der Mitte.", "mit", False),
        ("fr", "On va à l'ecole.", "école", True),
        ("fr", "Le petit de l’âne.", "ânes", True),
        ("fr", "Il faut qu'il dorme.", "que", True),
        ("fr", "Des chevaux.", "cheval", True),
        ("fr", "Nous chantons.", "chanter", True),
        ("fr", "On en a deux, les yeux.", "oeil", True),
        ("fr", "Elle est bonne.", "bon", True),
        ("fr", "Il mange du raisin.", "rat", False),
    ],
)
def test_each_language_has_its_own_forms(code, clue, word, tells):
    assert gives_away(clue, word, code) == tells


@pytest.mark.parametrize("folds", [True, False])
def test_a_word_to_avoid_is_found_in_its_languages_plurals(folds):
    german = Rules(load_lexicon("de"), avoid=["Hund", "Baum"], fold_diacritics=folds)
    assert avoided_in(german, "Hundert Hunde unter Bäumen") == ["hunde", "bäumen"]
    french = Rules(load_lexicon("fr"), avoid=["jeu", "âne"], fold_diacritics=folds)
    assert avoided_in(french, "Les jeux de l'âne, jeudi") == ["jeux", "âne"]


@settings(derandomize=True, max_examples=60, deadline=None)
@given(
    name=st.sampled_from(["en", "en-GB"]),
    level=st.sampled_from(["early", "all"]),
    moves=st.sets(st.sampled_from(MOVES)),
    graphemes=st.sampled_from([(), (), (), STAGES[4].graphemes]),
    length=st.integers(2, 7),
    steps=st.integers(1, 10),
    seed=st.integers(0, 999),
)
def test_every_clue_ladder_passes_its_own_rules_or_the_nearest_request_does(
    name, level, moves, graphemes, length, steps, seed
):
    rules = Rules(load_lexicon(name), level, ["hat", "cake"], moves=moves, graphemes=graphemes)
    count = 3
    try:
        made = clue_ladders(rules, length, steps, count=count, seed=seed)
    except NoPuzzle as refusal:
        length, steps, count = vars(refusal.nearest).values()
        made = clue_ladders(rules, length, steps, count=count, seed=seed)
    assert len({frozenset((ladder.start, ladder.end)) for ladder in made}) == count
    for ladder in made:
        verdict = mark(rules, ladder.key, start=ladder.start, end=ladder.end, par=ladder.par)
        assert verdict.valid
        assert (verdict.steps, len(rules.boxes(ladder.start))) == (steps, length)
        assert ladder.clues == [clue_for(word) for word in ladder.key[1:]]
        assert all(ladder.clues)
        assert not re.search(r"\b(hat|cake)\b", " ".join(ladder.clues))
        assert risky_rungs(rules, ladder.key) == []
        assert not any(map(rules.is_sensitive, ladder.key))


@pytest.mark.parametrize(
    ("before", "after", "is_taken"),
    [
        ("gray", "grey", False),
        ("dish", "disc", False),  # or disk
        ("dish", "disk", False),
        ("dusk", "disk", True),
        ("prey", "grey", True),
    ],
)
def test_no_step_is_taken_whose_clue_fits_two_words(before, after, is_taken):
    assert (shortest_walk(ClueWalker(ENGLISH), before, after) == [before, after]) == is_taken


def test_german_clue_ladders_ask_for_things_and_actions():
    made = clue_ladders(Rules(load_lexicon("de"), "early"), 3, 4, count=10, seed=1)
    assert sum(word in function_words("de") for each in made for word in each.key[1:]) <= 2  # of 40


def test_a_german_clue_says_whether_it_means_the_noun():
    assert [clued_spellings("de")[word] for word in ("essen", "weg", "bär")] == [
        "essen",
        "Weg",
        "Bär",
    ]
    assert clue_for("Bär", "de") != clue_for("bar", "de")


def test_beginners_get_early_words_only():
    made = clue_ladders(Rules(ENGLISH.lexicon, "early"), 3, 4, count=20, seed=1)
    assert {word for ladder in made for word in ladder.key} <= set(EARLY_WORDS)


def test_ladders_vary_the_place_that_changes_and_are_not_all_plurals():
    made = clue_ladders(ENGLISH, 4, 5, count=20, seed=1)
    places = [[step(ENGLISH, *pair).changed for pair in pairwise(each.key)] for each in made]
    assert sum(a == b for ladder in places for a, b in pairwise(ladder)) <= 8  # of 80
    assert sum(word.endswith("s") for ladder in made for word in ladder.key) <= 12  # of 120


def test_the_moves_that_are_switched_on_get_used():
    rules = Rules(ENGLISH.lexicon, moves=MOVES)
    made = clue_ladders(rules, 4, 6, count=5, seed=1)
    used = {step(rules, *pair).move for ladder in made for pair in pairwise(ladder.key)}
    assert used == {"change", *MOVES}
    assert made == clue_ladders(rules, 4, 6, count=5, seed=1)


def answers_in_clues(key):
    return set(key[1:]) & {*re.findall(r"\w+", " ".join(map(clue_for, key[1:])).lower())}


def test_clue_ladders_around_her_word_ask_for_it_and_give_no_answer_away():
    key, walker = ["bite", "bike", "bake", "wake", "wave"], ClueWalker(ENGLISH)
    keys = keys_containing(walker, key, ["wake"], count=60, set_words=True, seed=1)
    assert len(keys) == 60
    assert all("wake" in each[1:-1] and not answers_in_clues(each) for each in keys)


def test_a_repaired_clue_ladder_gives_no_answer_away():
    rules = replace(ENGLISH, avoid=["wake"])
    key = repair_key(rules, ClueWalker(rules), ["bite", "bike", "bake", "wake", "lake"], keep=())
    assert (len(key), answers_in_clues(key)) == (5, set())
