import io
import re

import openpyxl
import pytest

from ladders import (
    BadInput,
    Message,
    Rules,
    fold,
    is_rude,
    lexicon_from_words,
    load_lexicon,
    read_word_list,
)
from ladders.grades import grading
from ladders.imports import word_lists
from ladders.languages import DATA
from ladders.lexicon import MOST_LIGATURES

WORDS = ["cold", "cord", "card"]


def test_folding_drops_accents_and_opens_ligatures():
    assert [fold(word) for word in ("École", "STRAẞE", "cœur", "ex æquo")] == [
        "ecole",
        "strasse",
        "coeur",
        "ex aequo",
    ]


@pytest.mark.parametrize(
    "text",
    [
        "cold\ncord\ncard\n",
        "\ufeffCOLD\r\n\r\n Cord \r\ncard",
        "cold, cord, card",
        "cold;cord\ncard",
        "cold cord card",
        "1. cold\n2. cord\n3. card",
        "# for Monday\ncold\ncord\ncard",
        "Week 3 spellings\n\ncold\ncord\ncard",
        "Word\ncold\ncord\ncard",
        "word,count\ncold,3\ncord,1\ncard,2",
        "word,count\ncold,3\ncord,1\ncard,2\nTotal,6",
        "Details,Values\nword,count\ncold,3\ncord,1\ncard,2",
        "My list\nno;Word;meaning\n1;cold;not warm\n2;cord;string\n3;card;stiff paper",
    ],
)
def test_a_word_list_reads_the_same_however_it_was_saved(text):
    assert read_word_list(text.encode()).words == WORDS


def test_total_is_a_word_where_it_adds_nothing_up():
    assert read_word_list("Word,Week\nCold,1\nCord,1\nTotal,1").words == ["cold", "cord", "total"]


def test_a_workbook_is_read_too():
    workbook, file = openpyxl.Workbook(), io.BytesIO()
    for row in (["Word", "Week"], *([word, 1] for word in WORDS)):
        workbook.active.append(row)
    workbook.save(file)
    assert read_word_list(file.getvalue()).words == WORDS


@pytest.mark.parametrize("text", ["word\nward\nwarm", "word,ward\nwarm", "WORD\nWARD\nWARM"])
def test_the_word_word_is_not_always_a_heading(text):
    assert read_word_list(text).words == ["word", "ward", "warm"]


def test_the_teacher_is_told_what_was_left_out_and_why():
    report = read_word_list("cold\nI\ndon't\nice cream\nCold\nuncharacteristically\nshit")
    assert report.words == ["cold", "shit"]
    assert report.blocked == 1
    assert [(each.entry, each.reason) for each in report.left_out] == [
        ("I", "too_short"),
        ("don't", "not_letters"),
        ("ice cream", "several_words"),
        ("Cold", "duplicate"),
        ("uncharacteristically", "too_long"),
    ]
    assert all(each.entry in str(each.message) for each in report.left_out)


def test_all_that_was_left_out_is_counted_though_not_all_is_listed():
    report = read_word_list("cold\n" * 1000)
    assert (len(report.left_out), report.left_out_counts) == (200, {"duplicate": 999})


def test_a_list_over_the_limits_is_refused(monkeypatch):
    with pytest.raises(BadInput, match="10 MB"):
        read_word_list(b"a" * (word_lists.MAX_BYTES + 1))
    monkeypatch.setattr(word_lists, "MAX_WORDS", 3)
    assert read_word_list("aa bb cc cc").words == ["aa", "bb", "cc"]
    with pytest.raises(BadInput, match="at most"):
        read_word_list("aa bb cc dd")


def test_an_own_list_keeps_the_languages_grades_and_blocks():
    rules = Rules(lexicon_from_words(["Cat", "zorp", "shit"]))
    assert [rules.level_of(word) for word in ("cat", "zorp", "dog")] == ["early", "common", None]
    assert rules.is_blocked("shit")


def test_a_blocked_word_stays_blocked_in_a_list_without_accents():
    assert Rules(lexicon_from_words(["encules"], "fr")).is_blocked("encules")
    assert Rules(lexicon_from_words(["enculee"], "fr")).is_blocked("enculée")


def test_a_folded_word_is_usable_if_one_of_its_spellings_is():
    rude = min(word for word in grading("fr").blocked if word.isascii() and "u" in word)
    innocent = rude.replace("u", "ü")
    rules = Rules(lexicon_from_words([rude, innocent], "fr"))
    assert not rules.is_blocked(rude)
    assert rules.spelling(rude) == innocent


def test_spellings_that_fold_together_take_the_most_familiar_level():
    rules = Rules(lexicon_from_words(["ecole", "école"], "fr"))
    assert rules.level_of("ecole") == "early"
    assert (rules.spelling("ecole"), rules.spelling("écolé")) == ("ecole", "école")


def test_a_name_is_never_taken_for_a_path(tmp_path):
    path = tmp_path / "words.txt"
    path.write_text("cold")
    with pytest.raises(BadInput, match="not one of"):
        load_lexicon(str(path))
    assert Rules(load_lexicon(path)).level_of("cold")
    path.write_text("warmer")
    assert Rules(load_lexicon(path)).level_of("cold") is None


@pytest.mark.parametrize("option", [{"level": "x"}, {"moves": ["x"]}, {"graphemes": ["xq"]}])
def test_unknown_rules_are_refused(option):
    with pytest.raises(BadInput, match="“x"):
        Rules(load_lexicon("en"), **option)


def test_a_class_code_is_searched_for_rude_words_of_every_language():
    assert is_rude("7SHIT4") and is_rude("xmerdex")
    assert not is_rude("B7W4ZR")


def test_a_message_is_translated_before_it_is_filled_in():
    message = Message("Hello %(name)s", {"name": "100%(x)s"})
    assert message.render(lambda text: text.replace("Hello", "Hallo")) == "Hallo 100%(x)s"


@pytest.mark.parametrize("name", ["de", "fr"])
def test_no_built_in_word_has_more_ligatures_than_loading_allows_for(name):
    texts = [path.read_text(encoding="utf-8") for path in (DATA / "lexicons" / name).iterdir()]
    tied = re.findall(r"[ßœæ].*", "\n".join(texts))
    assert 1 <= max(len(fold(rest)) - len(rest) for rest in tied) <= MOST_LIGATURES
