import pytest

from ladders.imports.pasted_ladders import box_readings, split_ladders

TWO = [["cat", "cot", "dot"], ["hen", "pen", "pin"]]


@pytest.mark.parametrize(
    "text",
    [
        "cat cot dot\nhen pen pin",
        "cat → cot → dot\r\n\r\nhen → pen → pin\r\n",
        "1. cat, cot, dot\n2. hen, pen, pin.",
        "a) cat->cot->dot\nb) hen > pen > pin",
        "• CAT – COT – DOT\n• HEN – PEN – PIN",
        "cat-cot-dot\nhen-pen-pin",
        "cat\tcot\tdot\t\nhen\tpen\tpin\t",
        "Chain 1: cat, cot, dot\nShort e: hen, pen, pin",
        "Lesson 12\ncat → cot →\ndot\nLesson 13\nhen → pen\n→ pin",
        "Word chains for Monday\n\ncat, cot, dot\nhen, pen, pin",
        "Monday\ncat cot dot\nTuesday\nhen pen pin",
        "```text\ncat cot dot\nhen pen pin\n```",
        "sep=;\ncat;cot;dot\nhen;pen;pin",
        "1\tcat\tcot\tdot\n2\then\tpen\tpin",
        "cat\then\ncot\tpen\ndot\tpin",
        "Week 3\nChain 1\tChain 2\ncat\then\ncot\tpen\ndot\tpin",
        "\tMonday\tTuesday\n1\tcat\then\n2\tcot\tpen\n3\tdot\tpin",
        "cat to dot, par 2: cat cot dot\nhen to pin, par 2: hen pen pin",
    ],
)
def test_each_line_is_a_ladder(text):
    assert split_ladders(text) == TWO


@pytest.mark.parametrize(
    "text",
    [
        "cat\ncot\ndot",
        "1. cat\n\n2. cot\n\n3. dot",
        "My first ladder\ncat\ncot\ndot",
        "1. cat 2. cot 3. dot",
        "cat\nc\na\nt\ncot\nc\no\nt\ndot\nd\no\nt",
        "CAT\nA bed for a baby.\nCOT\nA small round mark.\nDOT",
    ],
)
def test_a_word_to_a_line_is_one_ladder(text):
    assert split_ladders(text) == TWO[:1]


@pytest.mark.parametrize(
    ("text", "written"),
    [
        ("sat → Sam → I → it’s", ["sat", "Sam", "I", "it’s"]),
        ("sh-i-p st-o-p", ["sh-i-p", "st-o-p"]),
        ("c a-e k → l a-e k", ["c a-e k", "l a-e k"]),
        ("/sh/ /i/ /p/, ch·i·p", ["/sh/ /i/ /p/", "ch·i·p"]),
        ("sh-i-p\nch-i-p", ["sh-i-p", "ch-i-p"]),
        ("a-at-it-in", ["a", "at", "it", "in"]),
    ],
)
def test_capitals_and_boxes_stay(text, written):
    assert split_ladders(text) == [written]


@pytest.mark.parametrize("written", ["c a-e k", "c-a_e-k", "C · a–e · k", "c-a-e-k"])
def test_a_split_digraph_is_one_box(written):
    assert ["c", "a-e", "k"] in box_readings(written)


def test_columns_may_differ_in_length_and_begin_with_names():
    assert split_ladders("Sam\tBen\nham\tpen\n\tpin") == [["Sam", "ham"], ["Ben", "pen", "pin"]]


def test_rows_stay_rows_when_the_columns_are_no_more_alike():
    assert split_ladders("cat\tcot\nhat\thot") == [["cat", "cot"], ["hat", "hot"]]
