"""Her spelling words and her clues reach every pupil, and she can read what each one gets."""

from classroom.assignments import ladder_edits, lifecycle
from classroom.assignments.ladder_requests import LadderRequest
from classroom.jobs.runner import drain
from classroom.models import Clue, Puzzle
from tests.assignments.conftest import own, typed, url
from tests.factories import make_assignment

SPELLING = ["rain", "sail", "house", "light", "boat"]


def test_each_pupil_s_ladder_holds_the_spelling_words_of_its_pattern(draft, pupils):
    assignment = draft(LadderRequest("spelling", words=SPELLING, seed=1), own_ladders=True)
    for pattern in assignment.puzzles.filter(pupil=None):
        words = set(SPELLING).intersection(pattern.key)
        dealt = [puzzle for puzzle in own(assignment) if puzzle.position == pattern.position]
        assert [words <= set(p.key) and p.par == pattern.par for p in dealt] == [True] * 12
    assert len({tuple(p.key) for p in own(assignment) if "boat" in p.key}) == 12


def test_a_swap_keeps_the_spelling_words(draft, teacher):
    assignment = draft(LadderRequest("spelling", words=["boat"], seed=1))
    old = assignment.puzzles.get()
    ladder_edits.swap(teacher, old)
    drain()
    new = assignment.puzzles.get()
    assert ("boat" in new.key, new.par, new.key == old.key) == (True, old.par, False)


def test_a_swap_with_no_room_around_the_spelling_words_says_so(draft, teacher, browser, pupil):
    assignment = draft(LadderRequest("spelling", words=["cat", "dot"], steps=2), own_ladders=True)
    lifecycle.assign(teacher, assignment)
    ladder_edits.swap(teacher, assignment.puzzles.get(pupil=None))
    assert not Puzzle.objects.visible_to(pupil).exists()
    drain()
    assert {"cat", "dot"} <= set(Puzzle.objects.visible_to(pupil).get().key)
    assert "holds these spelling words" in browser.get(url("assignment", assignment)).text


def test_a_rewritten_clue_reaches_every_pupil_and_other_ladders_stay(draft, teacher, pupils):
    assignment = draft(LadderRequest(length=3, count=2, seed=1), kind="clue", own_ladders=True)
    pattern = assignment.puzzles.filter(pupil=None).first()
    others = [puzzle.pk for puzzle in own(assignment) if puzzle.position == 2]
    ladder_edits.write_clues(teacher, assignment, {pattern.pk: {pattern.key[2]: "Mine"}})
    lifecycle.assign(teacher, assignment)
    drain()
    firsts = [Puzzle.objects.visible_to(pupil).get(position=1) for pupil in pupils]
    assert [p.clues[p.key.index(pattern.key[2]) - 1] for p in firsts] == ["Mine"] * 12
    assert len({tuple(puzzle.key) for puzzle in firsts}) == 12
    assert [puzzle.pk for puzzle in own(assignment) if puzzle.position == 2] == others


def test_what_she_reads_in_a_draft_is_what_the_pupil_gets(draft, teacher, browser, api, pupils):
    assignment = draft(LadderRequest(length=3, seed=1), kind="clue", own_ladders=True)
    (read,) = api("get", f"assignments/{assignment.pk}/puzzles/?pupil={pupils[0].pk}")["results"]
    hand = browser.get(url("assignment-own", assignment)).context["hands"][0]
    api("post", f"assignments/{assignment.pk}/assign/")
    got = Puzzle.objects.visible_to(pupils[0]).get()
    assert (got.key, got.clues) == (read["key"], read["clues"])
    assert [line.clue for line in hand.cards[0].clues] == got.clues


def test_the_page_of_own_ladders_asks_once_for_those_that_are_missing(browser, school_class, pupil):
    address = url("assignment-own", make_assignment(school_class, own_ladders=True))
    assert "hx-trigger" in browser.get(address).text
    assert "Not every ladder has been dealt" in browser.get(address).text
    assert school_class.jobs.count() == 1
    drain()
    page = browser.get(address)
    assert page.context["hands"][0].cards[0].puzzle == pupil.own_puzzles.get()
    assert "hx-trigger" not in page.text


def test_a_page_left_open_does_not_undo_a_clue_rewritten_in_another(draft, browser):
    assignment = draft(typed("cat hat hot"), kind="clue")
    puzzle = assignment.puzzles.get()
    hat, hot = (f"clue-{puzzle.pk}-{word}" for word in ("hat", "hot"))
    shown = {hat: puzzle.clues[0], hot: puzzle.clues[1]}
    shown |= {f"was-{name}": clue for name, clue in shown.items()}
    browser.post(url("assignment-clues", assignment), shown | {hat: "First tab"})
    browser.post(url("assignment-clues", assignment), shown | {hot: "Second tab"})
    assert assignment.puzzles.get().clues == ["First tab", "Second tab"]
    assert [clue.text for clue in Clue.objects.all()] == ["First tab", "Second tab"]


def test_saved_clues_lead_on_only_within_the_site(draft, browser):
    assignment = draft(typed("cat hat"), kind="clue")
    address, options = url("assignment-clues", assignment), url("assignment-options", assignment)
    assert browser.post(address, {"next": options}).url == options
    assert browser.post(address, {"next": "//example.org/"}).url == url("assignment", assignment)
