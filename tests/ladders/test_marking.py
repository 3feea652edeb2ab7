import pytest

from ladders import (
    FAULT_NAMES,
    FAULTS,
    LADDER_FAULTS,
    MOVES,
    BadInput,
    Rules,
    against_par,
    check_word,
    explain,
    lexicon_from_words,
    load_lexicon,
    mark,
    score,
    step,
)

EN = load_lexicon("en")
RULES = Rules(EN)


@pytest.mark.parametrize(
    ("ladder", "word", "faults"),
    [
        ("cold", "cord", []),
        ("cold", "cod", ["wrong_length"]),
        ("cold", "COLD", ["no_change"]),
        ("cold", "clod", ["rearranged"]),
        ("cold", "card", ["many_changes"]),
        ("cold", "colx", ["not_a_word"]),
        ("ship", "shit", ["blocked"]),
        ("cold", "gold", ["avoided"]),
        ("cold cord", "cold", ["repeated"]),
        ("cold", "xyzzy", ["wrong_length", "not_a_word"]),
        ("gold sold told tool", "gold", ["many_changes", "avoided", "repeated"]),
    ],
)
def test_each_fault_is_told_apart(ladder, word, faults):
    assert check_word(Rules(EN, avoid={"Gold"}), ladder.split(), word).faults == faults


def test_the_verdict_says_which_letters_changed():
    assert check_word(RULES, ["cold"], "card").changed == [1, 2]
    assert "a, r" in str(explain(RULES, "cold", "card", "many_changes"))


def test_only_rungs_can_be_above_the_level():
    rules = Rules(EN, "everyday")
    assert check_word(rules, ["cord"], "corm").faults == ["above_level"]
    assert check_word(rules, ["cord"], "corm", end="corm").faults == []
    assert mark(rules, ["corm", "cord"]).valid
    assert not mark(rules, ["cord", "corm", "worm"]).valid


def test_allowed_words_are_accepted_unless_avoided():
    rules = Rules(EN, "early", allowed={"shit", "shix", "shim"}, avoid={"shim"})
    verdicts = [check_word(rules, ["ship"], word).faults for word in ("shit", "shix", "shim")]
    assert verdicts == [[], [], ["avoided"]]


def test_a_rude_word_is_blocked_even_where_the_list_lacks_it():
    rules = Rules(lexicon_from_words(["ship", "shop"]))
    assert check_word(rules, ["ship"], "shit").faults == ["blocked"]


def test_a_clued_rung_takes_only_its_own_word():
    assert check_word(RULES, ["cat"], "cot", expected="cot").faults == []
    assert check_word(RULES, ["cat"], "cut", expected="cot").faults == ["not_the_clue"]
    assert check_word(RULES, ["cat"], "cxt", expected="cot").faults == ["not_a_word"]
    assert check_word(RULES, ["cat", ""], "dot", expected="dot").faults == []


def test_checking_a_word_builds_no_graph():
    rules = Rules(lexicon_from_words(["cat", "cot"]))
    assert check_word(rules, ["cat"], "cot").move == "change"
    assert len(rules.lexicon.graphs) == len(rules.lexicon.indexes) == 0


@pytest.mark.parametrize(
    ("before", "after", "move", "changed"),
    [
        ("cat", "cart", "add", [2]),
        ("cat", "cats", "add", [3]),
        ("cart", "art", "drop", []),
        ("cat", "act", "rearrange", [0, 1]),
        ("cat", "cord", None, []),
        ("cat", "cat", None, []),
    ],
)
def test_extra_moves_are_named_when_switched_on(before, after, move, changed):
    made = step(Rules(EN, moves=MOVES), before, after)
    assert (made.move, made.changed) == (move, changed)
    assert step(RULES, before, after).move is None


def test_sharp_s_is_one_letter_when_accents_are_kept_and_two_when_folded():
    lexicon = load_lexicon("de")
    kept = Rules(lexicon, fold_diacritics=False)
    assert check_word(kept, ["masse"], "maße").faults == ["wrong_length"]
    assert check_word(Rules(lexicon), ["masse"], "maße").faults == ["no_change"]
    assert (kept.boxes("Maße"), Rules(lexicon).boxes("Maße")) == (list("maße"), list("masse"))


def test_a_word_without_its_accent_is_accepted_only_when_folded():
    lexicon = load_lexicon("fr")
    assert check_word(Rules(lexicon), [], "ecole").word == "école"
    assert check_word(Rules(lexicon, fold_diacritics=False), [], "ecole").faults == ["not_a_word"]


def test_a_chain_is_marked_by_sounds():
    rules = Rules(EN, graphemes=["sh", "ch", "i", "p", "n", "b"])
    assert mark(rules, ["ship", "chip", "chin", "bin"]).valid
    assert check_word(rules, ["bin"], "tin").faults == ["above_level"]
    assert "sounds" in str(explain(rules, "ship", "bin", "many_changes"))


def test_one_slip_hides_nothing_after_it():
    verdict = mark(RULES, ["cold", "colx", "colt", "ward", "warm"])
    faults = [each.faults for each in verdict.words]
    assert faults == [[], ["not_a_word"], [], ["many_changes"], []]
    assert (verdict.valid, verdict.marks) == (False, 0)


@pytest.mark.parametrize(
    ("words", "faults"),
    [
        ("", ["unfinished"]),
        ("cold", ["unfinished"]),
        ("cold cord", ["unfinished"]),
        ("card ward warm", ["wrong_start"]),
    ],
)
def test_a_ladder_must_join_the_given_ends(words, faults):
    assert mark(RULES, words.split(), start="cold", end="warm").faults == faults


def test_head_to_tail_is_worth_eight():
    verdict = mark(RULES, ["head", "heal", "teal", "tell", "tall", "tail"])
    assert (verdict.par, verdict.marks, verdict.full_marks) == (5, 8, 8)


@pytest.mark.parametrize(
    ("steps", "valid", "faultless", "strict", "hints", "marks"),
    [
        (4, True, 4, True, 0, 8),
        (6, True, 6, True, 0, 7),
        (13, True, 13, True, 0, 0),
        (20, True, 20, True, 0, 0),
        (13, True, 13, False, 0, 4),
        (5, False, 4, True, 0, 0),
        (5, False, 2, False, 0, 2),
        (9, False, 8, False, 0, 3),
        (5, True, 5, False, 2, 6),
        (5, False, 1, False, 3, 0),
    ],
)
def test_marks_follow_carroll_or_the_kinder_scheme(steps, valid, faultless, strict, hints, marks):
    given = {"steps": steps, "valid": valid, "strict": strict, "hints": hints}
    assert score(full=8, par=5, faultless_steps=faultless, **given) == marks


def test_results_read_against_par():
    assert [against_par(steps, 5) for steps in (4, 5, 7)] == ["−1", "par", "+2"]


@pytest.mark.parametrize("fault", FAULTS + LADDER_FAULTS)
def test_every_fault_has_a_name_and_a_sentence_that_repeats_no_blocked_word(fault):
    assert str(FAULT_NAMES[fault])
    sentence = str(explain(RULES, "cold", "shit", fault))
    assert sentence.endswith(".")
    assert "shit" not in sentence.replace(", ", "")


def test_an_endless_ladder_is_refused():
    with pytest.raises(BadInput, match="at most"):
        mark(RULES, ["cold"] * 10_001)
