import pytest

from ladders import Rules, load_lexicon, mark, read_word_list, split_words

WORDS = ["cold", "cord", "card"]


@pytest.mark.parametrize(
    "text",
    [
        "cold cord  card",
        "Cold, CORD; card.",
        "Cold cord card.",
        "cold -> cord → card",
        "cold-cord – card",
        "1. cold\r\n2) cord\n\n3.card\n",
        "1. COLD 2. CORD 3. card.",
        "• cold\n• cord\n• card",
        "cold›cord » card",
        "cold · cord · card, …",
        '["cold", "cord", "card"]',
        "co\u00adld\u200b cord card",
        "C O L D\r\nC O R D\r\nC A R D",
        "cold c o l d cord c o r d card c a r d",
        "c\no\nl\nd\ncord\nc\no\nr\nd\ncard\nc\na\nr\nd",
        "2. cold › cord › card (2 steps. There is 1\n    shortest ladder)",
        "1 COLD CORD A thin rope. CARD Is it an ace? 2 steps.",
        "1 COLD\nCORD\nCARD\n2 étapes. Il y a 1 échelle la plus courte.",
    ],
)
def test_a_pasted_ladder_may_be_written_in_many_ways(text):
    assert split_words(text) == WORDS


def test_the_solver_s_own_ladder_earns_full_marks():
    verdict = mark(Rules(load_lexicon("en")), split_words("cold › cord › card › ward › warm"))
    assert (verdict.marks, verdict.full_marks) == (8, 8)


def test_phonics_boxes_make_words():
    assert split_words("sh · a–e · k\nc · a–e · k") == ["shake", "cake"]
    assert split_words("sh i p chip ch i p") == ["ship", "chip"]


@pytest.mark.parametrize(
    "text", ["carpet car pet into in to", "cold cold ok", "at it in", "cold ? ? warm", "up to par"]
)
def test_words_that_only_look_like_our_print_are_all_kept(text):
    assert split_words(text) == text.split()


def test_a_printed_ladder_is_a_word_list():
    report = read_word_list("cold › cord › card")
    assert (report.words, report.left_out) == (WORDS, [])
