import pytest

from bench.keys import off_key_ladders, rules_for
from ladders import (
    LEXICONS,
    MOVES,
    Hint,
    Rules,
    choose_key,
    hint,
    key_help,
    lexicon_from_words,
    load_lexicon,
    par,
    risky_rungs,
    solve,
    step_help,
)
from ladders.grades import grading
from ladders.hints import choose_hint

EN = load_lexicon("en")
KEY = ["cold", "cord", "word", "worm", "warm"]


def own(words, **options):
    return Rules(lexicon_from_words(words.split()), **options)


def test_a_hint_is_the_most_familiar_word_that_keeps_the_ladder_shortest():
    assert hint(own("cat cag hat hag"), ["cat"], "hag") == Hint("hat")


def test_a_hint_goes_back_to_a_word_already_on_the_ladder():
    assert hint(own("cat cot dot dog cab"), ["cat", "cab"], "dog") == Hint("cat", 0)


def test_a_hint_leads_back_from_a_dead_end():
    rules = own("cat cot dot dog", allowed={"caz", "zaz"})
    assert hint(rules, ["cot", "cat", "caz", "zaz"], "dog") == Hint("caz", 2)


def test_there_is_no_hint_at_the_end_or_without_a_way():
    assert hint(Rules(EN), KEY, "warm") == Hint(None)
    assert hint(own("cat dog"), ["cat"], "dog") == Hint(None)


def test_hints_and_keys_go_round_a_sensitive_word_where_they_can():
    word = min(each for each in grading("en").sensitive if len(each) == 4)
    start, end = "q" + word[1:], word[:3] + "q"
    way_round = ["qq" + word[2:], "qq" + word[2] + "q", word[0] + "q" + word[2] + "q"]
    rules = own(" ".join([start, word, end, *way_round]))
    assert solve(rules, start, end).ladders == [[start, word, end]]
    assert solve(rules, start, end, prefer_everyday=True).ladders == [[start, *way_round, end]]
    assert hint(rules, [start], end).word == way_round[0]
    assert hint(own(f"{start} {word} {end}"), [start], end).word == word


def test_a_child_s_hint_follows_the_key_and_then_familiar_words():
    assert choose_hint(Rules(EN), ["cold", "CORD"], "warm", KEY) == Hint("word")
    assert choose_hint(Rules(EN), ["cold", "cord", "card"], "warm", KEY) == Hint("ward")
    assert hint(Rules(EN), ["four"], "five") == Hint("tour")  # shorter, through rare words
    assert choose_hint(Rules(EN), ["four"], "five") == Hint("foul")


def test_a_strict_hint_is_never_a_sensitive_word():
    rules = own("qill kill kilq")
    assert choose_hint(rules, ["qill"], "kilq") == Hint("kill")
    assert choose_hint(rules, ["qill"], "kilq", strict=True) == Hint(None)


def test_help_follows_the_key_while_the_pupil_does():
    help_ = step_help(Rules(EN), ["cold", "cord"], "warm", KEY)
    assert (help_.move, help_.position, help_.pattern) == ("change", 0, ["", "o", "r", "d"])


def test_help_is_found_afresh_off_the_key():
    help_ = step_help(Rules(EN), ["cold", "cord", "card"], "warm", KEY)
    assert help_.pattern == ["", "a", "r", "d"]


def test_help_never_points_at_a_word_already_used():
    assert step_help(own("cat cot dot dog cab"), ["cat", "cab"], "dog") is None


def test_help_names_the_move():
    helps = key_help(Rules(EN, moves=MOVES), ["cat", "cart", "art", "rat"])
    assert [each.move for each in helps] == ["add", "drop", "rearrange"]
    assert [each.pattern for each in helps] == [["c", "a", "", "t"], [""] * 3, [""] * 3]


def test_a_blank_that_invites_a_blocked_word_is_flagged():
    assert risky_rungs(Rules(EN), ["duck", "luck", "lurk"]) == ["luck"]
    assert risky_rungs(Rules(EN), ["shot", "shut"]) == ["shut"]
    assert not step_help(Rules(EN), ["duck"], "luck").safe


def test_a_blank_for_a_whole_grapheme_is_flagged_too():
    rules = Rules(EN, graphemes=["s", "p", "l", "i", "t", "qu"])
    assert risky_rungs(rules, ["quit", "sit"]) == ["sit"]


def test_a_grapheme_invites_nothing_until_it_is_taught():
    assert risky_rungs(Rules(EN, graphemes=[*"cath"]), ["cat", "hat"]) == []
    assert risky_rungs(Rules(EN, graphemes=[*"cath", "sh"]), ["cat", "hat"]) == ["hat"]


def test_a_single_letter_invites_a_blocked_word_taught_or_not():
    assert risky_rungs(Rules(EN, graphemes=[*"dlu", "ck"]), ["duck", "luck"]) == ["luck"]


def test_the_key_is_the_first_ladder_without_a_risky_rung():
    rules = own("duck luck lucy ducy")
    solution = solve(rules, "luck", "ducy")
    assert solution.ladders[0] == ["luck", "duck", "ducy"]
    assert choose_key(rules, solution) == ["luck", "lucy", "ducy"]


@pytest.mark.parametrize("name", LEXICONS)
def test_hints_off_the_key_keep_to_everyday_words_and_say_how_much_longer_that_is(name):
    rules, detours = rules_for(name), 0
    for key, ladder in off_key_ladders(rules):
        least = len(ladder) - 1 + par(rules, ladder[-1], key[-1])
        detour = 0
        while ladder[-1] != key[-1]:
            found = choose_hint(rules, ladder, key[-1], key)
            assert rules.level_of(found.word) in ("early", "everyday")
            detour = max(detour, found.detour)
            ladder = [*ladder[: found.back_to], found.word]
        assert len(ladder) - 1 <= least + detour
        detours += detour > 0
    assert detours


def test_a_hint_takes_a_rarer_word_only_where_no_everyday_way_leads_on():
    words = ["fee", "fey", "key", "see", "sea", "pea", "pet", "get", "net", "new", "hew", "hey"]
    rules = Rules(lexicon_from_words(words))
    assert choose_hint(rules, ["fee"], "key") == Hint("fey")
    rules = Rules(lexicon_from_words([*words, "hen", "pen"]))
    assert choose_hint(rules, ["fee"], "key") == Hint("see", detour=5)


def test_a_hint_goes_round_the_other_countrys_words():
    assert choose_hint(Rules(load_lexicon("en-GB")), ["pray"], "cram").word == "pram"
    assert choose_hint(Rules(EN), ["pray"], "cram").word != "pram"
    assert choose_hint(Rules(EN), ["pray"], "pram").word == "pram"
