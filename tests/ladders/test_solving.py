import gc
import weakref
from concurrent.futures import ThreadPoolExecutor
from dataclasses import fields, replace
from itertools import product
from math import factorial
from string import ascii_lowercase

import pytest

from ladders import (
    BadInput,
    GaveUp,
    Rules,
    Solution,
    lexicon_from_words,
    load_lexicon,
    mark,
    par,
    solve,
)
from ladders.search import bitsets, budget, graph, paths

EN = load_lexicon("en")


@pytest.fixture(autouse=True)
def _no_hurry(monkeypatch):
    monkeypatch.setattr(budget.Budget, "SECONDS", 60)


def own(words, language="en", **options):
    return Rules(lexicon_from_words(words.split(), language), **options)


def test_case_spaces_and_composition_do_not_matter():
    rules = own("côte cote", "fr", fold_diacritics=False)
    assert solve(rules, " COTE ", "Co\u0302te").ladders == [["cote", "côte"]]


def test_folded_words_are_shown_in_the_dictionarys_spelling():
    solution = solve(own("fête tête bête bêta", "fr"), "tete", "beta")
    assert solution.ladders == [["tête", "bête", "bêta"]]
    assert (solution.start, solution.end) == ("tête", "bêta")


def test_accented_ladders_are_listed_as_a_dictionary_would():
    for moves in ((), ["add"]):
        rules = own("zx éx zy éy", "fr", fold_diacritics=False, moves=moves)
        assert [ladder[1] for ladder in solve(rules, "zx", "éy").ladders] == ["éx", "zy"]


def test_the_level_limits_the_rungs_but_not_the_ends():
    rules = own("zat cat cot zot cax", level="everyday")
    assert solve(rules, "zat", "cot").ladders == [["zat", "cat", "cot"]]
    assert solve(rules, "zat", "zot").steps == 1


@pytest.mark.parametrize(
    ("start", "end", "code", "word"),
    [
        ("cold", "wxyz", "not_a_word", "wxyz"),
        ("shit", "warm", "blocked", "shit"),
        ("cold", "Corm", "avoided", "corm"),
        ("cold", "hot", "unequal_lengths", "hot"),
        ("cold", "COLD", "same_word", "cold"),
        ("a", "i", "bad_length", "a"),
        ("", "cold", "empty", ""),
    ],
)
def test_bad_ends_are_refused_by_name(start, end, code, word):
    with pytest.raises(BadInput) as caught:
        solve(Rules(EN, avoid={"corm"}), start, end)
    assert (caught.value.code, caught.value.word) == (code, word)
    assert word in str(caught.value)


def test_an_allowed_word_may_be_an_end_but_is_never_chosen_as_a_rung():
    rules = own("chit shit shot whit", allowed={"shit", "zhit"})
    assert solve(rules, "shit", "shot").steps == 1
    assert solve(rules, "zhit", "chit").steps == 1
    assert solve(rules, "chit", "shot").steps is None
    assert solve(replace(rules, allow_blocked=True), "chit", "shot").steps == 2


def test_the_avoid_list_names_the_words_that_would_reopen_the_way():
    rules = own("cat cot cut dot dog cab", avoid={"cot", "cab"})
    solution = solve(rules, "cat", "dog")
    assert (solution.reason, solution.reopening) == ("avoided", ["cot"])
    assert solve(replace(rules, avoid={"cot", "dot"}), "cat", "dog").reopening == ["cot", "dot"]


def test_a_wider_level_that_would_join_the_pair_is_named():
    solution = solve(own("cat cax cox dox dog", level="everyday"), "cat", "dog")
    assert (solution.steps, solution.count, solution.ladders) == (None, 0, [])
    assert solution.wider_level == "common"


def test_preferring_everyday_words_may_take_longer_and_says_so():
    rules = own("cat cag dag dog hat hot hog")
    assert solve(rules, "cat", "dog").unfamiliar == ["cag", "dag"]
    solution = solve(rules, "cat", "dog", prefer_everyday=True)
    assert solution.ladders == [["cat", "hat", "hot", "hog", "dog"]]
    assert (solution.steps, solution.shortest_steps) == (4, 3)
    assert solution.longer_than_shortest
    assert "4 steps instead of 3" in str(solution.explanation[0])


def test_par_goes_through_rarer_words_only_where_it_must():
    assert solve(Rules(EN), "four", "five").steps < par(Rules(EN), "four", "five") == 7
    assert par(Rules(EN), "aloof", "bread") is None
    assert par(Rules(EN, avoid={"cord", "wold"}), "cold", "warm") > 4


def test_one_way_moves_lead_one_way():
    rules = own("at cat cart", moves=["add"])
    assert solve(rules, "at", "cart").ladders == [["at", "cat", "cart"]]
    with pytest.raises(BadInput, match="differ in length"):
        solve(rules, "cart", "at")


def test_with_graphemes_one_step_changes_one_sound():
    rules = Rules(EN, graphemes=["sh", "ch", "i", "p", "n", "b", "s", "a", "w"])
    assert ["ship", "chip", "chin"] in solve(rules, "ship", "chin").ladders
    assert solve(rules, "chin", "bin").steps == 1
    with pytest.raises(BadInput) as caught:
        solve(rules, "was", "bin")
    assert caught.value.code == "not_decodable"


@pytest.mark.parametrize("moves", [(), ("add", "drop")])
@pytest.mark.parametrize("prefer_everyday", [False, True])
def test_another_spelling_of_the_same_sounds_is_no_step(moves, prefer_everyday):
    rules = own("see sea say", graphemes=["s", "ee", "ea", "ay"], moves=moves)
    solution = solve(rules, "see", "sea", prefer_everyday=prefer_everyday)
    assert solution.ladders == [["see", "say", "sea"]]
    assert mark(rules, ["see", "say", "sea"]).valid
    assert mark(rules, ["see", "sea"]).words[1].faults == ["no_change"]


def test_a_solution_has_every_field():
    solution = solve(Rules(EN), "cold", "warm")
    assert vars(solution).keys() == {field.name for field in fields(Solution)}


@pytest.mark.parametrize("length", [13, 15])
def test_billions_of_ladders_are_counted_exactly(length):
    rules = Rules(lexicon_from_words(map("".join, product("xy", repeat=length))))
    solution = solve(rules, "x" * length, "y" * length)
    assert solution.count == factorial(length) > 6e9
    assert len(solution.ladders) == 50
    assert solution.ladders == sorted(solution.ladders)
    assert solve(rules, "x" * length, "y" * length, prefer_everyday=True) == solution


def test_a_dense_list_is_searched_around_avoided_words():
    rules = Rules(lexicon_from_words(map("".join, product("xy", repeat=13))))
    first_rungs = ["x" * at + "y" + "x" * (12 - at) for at in range(13)]
    avoiding = replace(rules, avoid=first_rungs[1:])
    assert solve(avoiding, "x" * 13, "y" * 13).count == factorial(12)
    detour = solve(replace(rules, avoid=first_rungs[:2]), "x" * 13, "yy" + "x" * 11)
    assert (detour.steps, detour.count) == (4, 22)


def test_a_ladder_may_be_longer_than_the_recursion_limit():
    letters = [chr(0x4E00 + number) for number in range(700)]
    words = [letters[(at + 1) // 2] + letters[at // 2] for at in range(1300)]
    for prefer_everyday in (False, True):
        rules = Rules(lexicon_from_words([*words, "an"]))
        solution = solve(rules, words[0], words[-1], prefer_everyday=prefer_everyday)
        assert solution.ladders == [words]


def test_a_search_that_outlasts_its_budget_gives_up(monkeypatch):
    clock = iter(range(0, 10**9, 100))
    monkeypatch.setattr(budget, "monotonic", lambda: next(clock))
    monkeypatch.setattr(budget, "thread_time", lambda: next(clock))
    rules = Rules(lexicon_from_words(map("".join, product(ascii_lowercase, repeat=2))))
    with pytest.raises(GaveUp, match="too long"):
        solve(rules, "aa", "zz")


def test_a_search_that_was_only_kept_waiting_goes_on(monkeypatch):
    clock = iter(range(0, 10**9, 100))
    monkeypatch.setattr(budget, "monotonic", lambda: next(clock))
    assert solve(own("cat cot dot dog"), "cat", "dog").steps == 3


def test_a_list_too_long_to_sort_into_anagrams_gives_up_at_once(monkeypatch):
    monkeypatch.setattr(graph, "MAX_REARRANGED", 3)
    with pytest.raises(GaveUp):
        solve(own("cat cot dot dog", moves=["rearrange"]), "cat", "dog")


def test_threads_agree_while_the_caches_overflow(monkeypatch):
    words = [word for word in EN.word_table(4, True).grades if word[0] in "bcdhtw"]
    pairs = [("cold", "warm"), ("head", "tail"), ("dark", "heat"), ("tree", "bird")] * 4
    expected = [solve(Rules(lexicon_from_words(words)), *pair) for pair in pairs[:4]] * 4
    monkeypatch.setattr(paths, "MAX_LINKS", 200)
    monkeypatch.setattr(bitsets, "MAX_BYTES", 1000)
    rules = Rules(lexicon_from_words(words))
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(lambda pair: solve(rules, *pair), pairs)) == expected
        list(pool.map(lambda pair: solve(rules, *pair, prefer_everyday=True), pairs))
    assert sum(map(len, graph.graph_for(rules).values())) < 400
    assert bitsets.group_cache.bytes <= 1000


def test_no_cache_keeps_an_own_list_alive():
    rules = own("cat cot dot dog")
    solve(rules, "cat", "dog", prefer_everyday=True)
    lexicon = weakref.ref(rules.lexicon)
    del rules
    gc.collect()
    assert lexicon() is None
