"""Tiles that are carried down, kept after a miss, and thinned out after two."""

import pytest

from classroom.answers.log import append, new_event, open_submission
from classroom.answers.pupil_board import board_of
from ladders.phonics.registry import phonics_of
from tests.factories import climb, make_assignment


def chain(pupil, *key, lexicon="en", **fields):
    fields = {"kind": "phonics", "graphemes": list(phonics_of(lexicon).graphemes), **fields}
    return make_assignment(pupil.school_class, [key], lexicon=lexicon, **fields).puzzles.get()


def board_after(puzzle, pupil, *words):
    submission, entries = open_submission(puzzle, pupil), []
    for word in words:
        submission, entries = append(submission, [new_event("word", word=word)])
    return board_of(submission, pupil, entries)


def marked(rung):
    tiles = rung.get("tried", [])
    return " ".join(f"[{tile['text']}]" if tile.get("wrong") else tile["text"] for tile in tiles)


@pytest.mark.parametrize(
    ("lexicon", "key", "tried", "shown"),
    [
        ("en", ("dish", "wish"), "wis", "w i [s]"),
        ("en", ("dish", "wish"), "wissh", "w i [ssh]"),
        ("en", ("flip", "slip"), "sip", "s [] i p"),
        ("en", ("cap", "cape"), "cap", "c [a] p"),
        ("en", ("cape", "cap"), "cape", "c [a-e] p"),
        ("en", ("cap", "cape"), "cope", "c [o-e] p"),
        ("en", ("rink", "wink"), "wing", "w i [ng]"),
        ("en", ("vap", "vop"), "vip", "v [i] p"),
        ("de", ("fisch", "tisch"), "tis", "T i [s]"),
        ("fr", ("poule", "boule"), "boul", "b ou l []"),
        ("en", ("dish", "wish"), "top", ""),
        ("en", ("dish", "wish"), "wishwishwish", ""),
        ("en", ("shot", "shut"), "shat", ""),
        ("en", ("shot", "shut"), "shet", ""),
        ("en", ("mass", "pass"), "dass", ""),
    ],
)
def test_a_miss_keeps_the_right_tiles_unless_they_are_rude(pupil, lexicon, key, tried, shown):
    board = board_after(chain(pupil, *key, lexicon=lexicon), pupil, tried)
    assert marked(board["rungs"][1]) == shown
    assert board["verdict"]["tone"] == "error"
    assert "word list" not in board["verdict"]["text"]


def test_two_misses_leave_fewer_tiles_even_after_a_reload(pupil):
    puzzle = chain(pupil, "dish", "wish", "fish")
    at_first = board_after(puzzle, pupil)["rungs"][1]["offered"]
    assert board_after(puzzle, pupil, "wis")["rungs"][1]["offered"] == at_first
    second = board_after(puzzle, pupil, "wid")["rungs"]
    assert (len(second[1]["offered"]), "sh" in second[1]["offered"]) == (2, True)
    assert len(second[2]["offered"]) > 3
    assert board_after(puzzle, pupil)["rungs"] == second
    assert board_after(puzzle, pupil, "wit")["rungs"][1]["offered"] == ["sh"]
    onward = board_after(puzzle, pupil, "wish")["rungs"][2]
    assert (onward["offered"], "tried" in onward) == (second[2]["offered"], False)
    assert climb(puzzle, pupil, "fish").first_tries == ["", "wrong", "right"]


def test_a_test_carries_down_her_own_word_and_marks_nothing(pupil):
    puzzle = chain(pupil, "dish", "wish", "fish", mode="test")
    at_first = board_after(puzzle, pupil)["rungs"]
    assert "carried" not in at_first[2]
    rungs = board_after(puzzle, pupil, "wis", "f" * 16, "f" * 16)["rungs"]
    assert (rungs[2]["carried"], rungs[2]["offered"]) == (["w", "i", "s"], at_first[2]["offered"])
    assert not any("tried" in rung for rung in rungs)


@pytest.mark.parametrize(
    ("key", "help_level", "carried"),
    [
        (("cat", "cot"), "none", ["c", "a", "t"]),
        (("cat", "cot"), "fill", None),
        (("lip", "slip"), "box", ["l", "i", "p"]),
        (("rap", "trap"), "box", None),
    ],
)
def test_what_is_carried_down(pupil, key, help_level, carried):
    puzzle = chain(pupil, *key, help_level=help_level, moves=["add", "drop"])
    assert board_after(puzzle, pupil)["rungs"][1].get("carried") == carried


@pytest.mark.parametrize(("help_level", "carried"), [("none", None), ("box", ["c", "a", "t"])])
def test_no_empty_box_misleads_on_a_picture_ladder(pupil, help_level, carried):
    fields = {"kind": "picture", "help_level": help_level}
    puzzle = make_assignment(pupil.school_class, [("cat", "coat")], **fields).puzzles.get()
    assert board_after(puzzle, pupil)["rungs"][1].get("carried") == carried


def test_a_typed_word_is_marked_only_if_it_is_near(pupil):
    assignment = make_assignment(pupil.school_class, [["", "february"]], kind="spelling")
    puzzle = assignment.puzzles.get()
    assert marked(board_after(puzzle, pupil, "febuary")["rungs"][1]) == "f e b [] u a r y"
    assert marked(board_after(puzzle, pupil, "friday")["rungs"][1]) == ""


def test_a_marked_test_does_not_speak_of_the_word_list(pupil):
    submission = climb(chain(pupil, "dish", "wish", mode="test"), pupil, "wis", "<hand_in>")
    rung = board_of(submission, pupil)["rungs"][1]
    assert rung["faulty"]
    assert "word list" not in rung["note"]
