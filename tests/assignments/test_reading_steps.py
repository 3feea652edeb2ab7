"""Words that are read, and nonsense words: on the board, on paper and in reports."""

import pytest

from classroom.answers.paper import enter_from_paper
from classroom.answers.pupil_board import board_of
from classroom.assignments import lifecycle
from classroom.assignments.ladder_requests import LadderRequest
from classroom.jobs.runner import drain
from classroom.printing import sentences
from classroom.reports.confusions import confusions_in
from ladders.nonsense import nonsense_rows
from tests.assignments.conftest import typed, url
from tests.assignments.test_typed_ladders import CHAINS, sheet_of
from tests.factories import climb


@pytest.fixture
def chain(draft, teacher):
    """The second and fourth steps are read, and the last two words are nonsense."""
    assignment = draft(typed("tap top job jub jum"), reading_steps=True, **CHAINS)
    return lifecycle.assign(teacher, assignment).puzzles.get()


def test_a_word_is_heard_and_the_next_is_read(draft, teacher, pupil):
    assignment = draft(typed("cat cap can"), reading_steps=True, **CHAINS)
    puzzle = lifecycle.assign(teacher, assignment).puzzles.get()
    heard = board_of(climb(puzzle, pupil), pupil)["rungs"][1]
    assert (heard["speak"], "read" in heard) == ("cap", False)
    read = board_of(climb(puzzle, pupil, "cap"), pupil)["rungs"][2]
    assert (read["note"], "speak" in read) == ("Change “p” to “n”.", False)
    assert "can" in read["read"]["choices"]
    assert len(set(read["read"]["choices"])) == 3


def test_nonsense_is_shown_as_such_and_earns_its_marks(chain, pupil, browser):
    rungs = board_of(climb(chain, pupil), pupil)["rungs"]
    assert ["nonsense" in rung["tiles"][0] for rung in rungs] == [False] * 3 + [True] * 2
    work = climb(chain, pupil, *chain.key[1:])
    assert (work.valid, work.marks) == (True, 4)
    assert "Nonsense words: jub, jum" in browser.get(url("assignment", chain.assignment)).text
    assert "nonsense" in browser.get(url("submission", work), follow=True).text


def test_the_script_does_not_say_a_word_that_is_read(chain, pupil):
    sheet = sheet_of(chain.assignment)
    rungs = sheet.ladders[0].rungs
    assert [sentences.dictation(*rungs[at : at + 2]) for at in (2, 3)] == [
        "Change a middle sound of “job” to make “jub”. A nonsense word!",
        "Change “b” to “m”. What is the word? A nonsense word!",
    ]
    assert "At “Read it”" in sentences.instructions(sheet, 0)
    assert enter_from_paper(chain, pupil, " ".join(chain.key)).marks == 4


def test_slips_in_nonsense_and_in_reading_count_as_confusions(chain, pupil):
    work = climb(chain, pupil, "top", "job", "jud", "jub", "jug")
    faults = [entry.fault_codes for entry in work.entries.exclude(faults="")]
    assert faults == [["not_the_clue"]] * 2
    confusions, _own = confusions_in([chain.assignment], pupil.submissions.all())
    assert {(each.wanted, each.given) for each in confusions} == {("b", "d"), ("m", "g")}


def test_nonsense_comes_only_when_asked_for_and_survives_a_deal(draft, teacher, pupil):
    def made_up(**asked):
        wish = LadderRequest(length=3, steps=5, count=3, seed=1, **asked)
        assignment = lifecycle.assign(teacher, draft(wish, own_ladders=True, **CHAINS))
        drain()
        own = assignment.puzzles.filter(pupil=pupil)
        assert [climb(each, pupil, *each.key[1:]).valid for each in own] == [True] * 3
        return {word for each in own for word in each.key} & set(nonsense_rows("en"))

    assert made_up(nonsense=True)
    assert not made_up()
