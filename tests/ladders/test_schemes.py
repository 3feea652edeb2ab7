"""Published phonics schemes, and sequences that a teacher types."""

from itertools import pairwise

import pytest

from ladders import BadInput
from ladders.imports.sequences import MAX_CHARACTERS, MAX_LESSONS, read_sequence
from ladders.phonics.english import ENGLISH_PHONICS, GRAPHEMES, STAGES
from ladders.phonics.schemes import (
    build_scheme,
    built_in_lesson,
    built_in_schemes,
    scheme_data,
)

OWN, UFLI, LETTERS_AND_SOUNDS = built_in_schemes()[:3]


def own(text):
    return build_scheme("own", "Ours", "en", read_sequence(text, "en"))


def test_every_name_in_the_data_is_known():
    data = scheme_data("en")
    plans = [plan for scheme in data["schemes"] for plan in scheme["lessons"]]
    named = [plan.get(field, "") for plan in plans for field in ("new", "also", "focus")]
    pairs = " ".join([*named, *data["notation"]["spellings"].values()]).split()
    assert set(pairs) - set(GRAPHEMES) == set(data["examples"])
    assert set(map(ENGLISH_PHONICS.name_of, pairs)) <= set(GRAPHEMES)


@pytest.mark.parametrize("scheme", built_in_schemes(), ids=lambda scheme: scheme.name)
def test_a_lesson_keeps_what_was_taught_and_practises_only_that(scheme):
    assert len({lesson.name for lesson in scheme.lessons}) == len(scheme.lessons)
    for before, after in pairwise(scheme.lessons):
        assert {*before.graphemes, *map(ENGLISH_PHONICS.name_of, after.subject)} <= set(
            after.graphemes
        )
        assert after.blends or not before.blends


def test_ufli_has_its_128_lessons():
    assert [lesson.id for lesson in UFLI.lessons] == [str(number) for number in range(1, 129)]
    assert set(built_in_lesson("ufli-9").graphemes) == set("amstpfin")
    assert built_in_lesson("UFLI-45").subject == ("sh",)
    assert "th" not in built_in_lesson("ufli-45").graphemes
    assert [built_in_lesson(f"ufli-{number}").blends for number in (24, 25)] == [False, True]


def test_letters_and_sounds_goes_by_phase_and_set():
    assert built_in_lesson("letters-and-sounds-3.6").subject == tuple("jvwx")
    assert built_in_lesson("letters-and-sounds-2").id == "2.5"
    assert [built_in_lesson(f"letters-and-sounds-{n}").blends for n in (3, 4)] == [False, True]


def test_a_sound_that_comes_later_is_held_back_until_then():
    held = [built_in_lesson(f"ufli-{number}").held_back for number in (85, 86, 89, 90, 96)]
    assert held == [(), ("ow=ow",), ("oo=oo", "ow=ow"), ("ow=ow",), ()]
    assert built_in_lesson("letters-and-sounds-4").held_back == ("ow=oa",)


def test_a_stage_is_a_lesson_and_a_grapheme_is_none():
    assert built_in_lesson("digraphs").graphemes == STAGES[4].graphemes
    assert built_in_lesson("sh") is None
    with pytest.raises(BadInput, match="Try ufli-1 to ufli-128"):
        built_in_lesson("ufli-129")


@pytest.mark.parametrize(
    ("line", "taught"),
    [
        ("S, A, T and P", "s a t p"),
        ("SS, LL", "ss ll"),
        ("Aa Bb Ss", "a b s"),
        ("Week 3: a_e, i–e, o-e", "a-e i-e o-e"),
        ("Unit 1, Lesson 4a) ff/ll/ss", "ff ll ss"),
        ("Set 2 - i n m d", "i n m d"),
        ("12\tsh", "sh"),
        ("• q", "qu"),
        ("ea (head), ea (sea)", "ea=e ea"),
        ("y as in happy", "y=ee"),
        ("c (rice), g (cage)", "c=s g=j"),
        ("/s/ c", "c=s"),
        ("/ai/ ai, ay, a, ey", "ai ay a=ai ey=ai"),
        ("/s/ /a/ /t/", "s a t"),
        ("c /s/, g/j/, x /ks/", "c=s g=j x"),
        ("y /ī/, ea /short e/", "y=igh ea=e"),
        ("oo (book), ow /ō/", "oo=uu ow=oa"),
        ("ch=k", "ch=k"),
        ("-ed, -ing, _ce", "ed ed=d ed=t ing ce"),
        ("-all, -old", "a=aw o=oa"),
        ("Soft c", "c=s ce"),
        ("short a", "a"),
        ("long a: ai, ay", "ai ay"),
        ("st (listen)", "st"),
    ],
)
def test_graphemes_are_read_as_teachers_write_them(line, taught):
    (plan,) = read_sequence(line, "en")
    assert plan.new == taught


def test_her_numbers_are_kept_if_each_line_has_its_own():
    ids = [[each.id for each in own(text).lessons] for text in ("7. s\n\n9. a", "1. s\n1. a")]
    assert ids == [["7", "9"], ["1", "2"]]
    assert [each.id for each in own("Phase 2\nSet 1: s\nSet 2: a").lessons] == ["1", "2"]


@pytest.mark.parametrize(
    "text",
    [
        "Lesson\tGraphemes\n1\ts a t\n2\tp",
        "Our phonics order\n\nAutumn term\nWeek 1: s a t\nSpring term\nWeek 2: p",
        "```text\ns a t\np\n```",
    ],
)
def test_titles_and_headers_are_passed_over(text):
    assert [(plan.id, plan.new) for plan in read_sequence(text, "en")] == [
        ("1", "s a t"),
        ("2", "p"),
    ]


def test_reviews_and_blends_are_lessons_without_graphemes():
    first, review, blends = own("s a t p\nReview\nst, sp").lessons
    assert first.graphemes == review.graphemes == blends.graphemes
    assert (review.is_review, review.blends, blends.blends) == (True, False, True)
    assert own("s a t").lessons[0].blends is None


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("s a t\n\np zzq", "Line 3: “zzq” is not a grapheme"),
        ("satpin\nm d", "Line 1: “satpin” is not a grapheme"),
        ("1. s a t\nzzq\n2. p", "Line 2: “zzq” is not a grapheme"),
        ("ea (dog)", "Line 1: Laddergram does not know “ea” with the sound of “dog”"),
        ("b /s/", "does not know “b”"),
        (" \n1.\nreview", "Give the graphemes"),
        ("s\n" * (MAX_LESSONS + 1), "at most 200 lessons"),
        ("s " * MAX_CHARACTERS, "at most 20000 characters"),
        ("1 " * 5000 + "é", "“é” is not a grapheme"),
    ],
    ids=lambda value: value[:20],
)
def test_what_cannot_be_read_is_named(text, message):
    with pytest.raises(BadInput, match=message):
        read_sequence(text, "en")
