"""A ladder from her own book is taken as it is, and works everywhere afterwards."""

import pytest
from django.core.exceptions import ValidationError

from classroom.answers.paper import enter_from_paper
from classroom.answers.pupil_board import board_of
from classroom.assignments import ladder_edits, lifecycle
from classroom.assignments.options import change_options
from classroom.jobs.runner import drain
from classroom.models import Puzzle
from classroom.printing import sentences
from classroom.printing.class_sheets import assignment_worksheet
from classroom.printing.forms import PageForm
from classroom.printing.rows import pupil_figure
from classroom.reports.confusions import confusions_in
from classroom.reports.routes import class_routes
from ladders.phonics.boxes import spell
from ladders.phonics.english import STAGES
from tests.assignments.conftest import FORM, own, typed, url
from tests.assignments.test_avoided_words import avoid_in_class
from tests.factories import client_for, climb, make_class, make_pupil

CHAINS = {"kind": "phonics", "graphemes": list(STAGES[4].graphemes)}
KINDS = {"carroll": {"level": "early"}, "clue": {"kind": "clue"}, "phonics": CHAINS}
BOOK = "sat Sam ham him ham hand a zop plain plane don't"
ODD = [BOOK, "cat cot dot cot cat", "cat cot dot cot", "cat cat hat", "cat hat cat bat cat"]


def texts(rung):
    return [tile["text"] for tile in rung["tiles"]]


def sheet_of(assignment, help_level="none"):
    options = PageForm().defaults() | {"qr_code": False, "pack": False, "help_level": help_level}
    return assignment_worksheet(assignment, options, "").sheets[0]


@pytest.fixture
def set_ladder(draft, teacher):
    def set_ladder(ladder, **options):
        assignment = draft(typed(ladder), **options)
        puzzle = assignment.puzzles.get(pupil=None)
        if puzzle.clues:
            clues = dict.fromkeys(puzzle.key, "Guess")
            ladder_edits.write_clues(teacher, assignment, {puzzle.pk: clues})
        lifecycle.assign(teacher, assignment)
        drain()
        return Puzzle.objects.get(pk=puzzle.pk)

    return set_ladder


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("ladder", ODD)
def test_her_words_in_her_order_earn_full_marks(set_ladder, school_class, kind, ladder):
    puzzle = set_ladder(ladder, **KINDS[kind])
    assert puzzle.key == ladder.lower().split()
    online = climb(puzzle, make_pupil(school_class), *puzzle.key[1:])
    on_paper = enter_from_paper(puzzle, make_pupil(school_class, "Ben"), ladder)
    hinted = climb(puzzle, make_pupil(school_class, "Cy"), *["<hint>"] * puzzle.par)
    for work in (online, on_paper):
        assert (work.valid, work.closed, work.marks) == (True, True, work.full_marks)
    assert (on_paper.ladder, hinted.valid) == (puzzle.key, True)
    assert kind != "carroll" or puzzle.key in class_routes(puzzle.assignment).ladders


def test_the_notes_say_what_is_unusual(api, school_class):
    wish = {"source": "typed", "text": "1. Sam → sat → set → sat → pond → zond\n2. cot, cog, cot"}
    body = {"ladders": wish, "avoid": ["set"], "level": "early"}
    made = api("post", f"classes/{school_class.pk}/assignments/", body, expect=201, format="json")
    first, second = api("get", f"assignments/{made['id']}/puzzles/")["results"]
    assert first["unusual"] == [
        "“pond” is longer than “sat”.",
        "Used more than once: sat",
        "Shown with a capital: Sam",
        "Not in the word list: zond",
        "Among your words to avoid: set",
    ]
    assert (first["names"], second["unusual"][0]) == (["sam"], "It ends where it began.")


@pytest.mark.parametrize(
    ("ladder", "names"),
    [("Cat cot", []), ("Cat Cot Dot", []), ("CAT COT", []), ("Pat pet Ben", ["pat", "ben"])],
)
def test_only_a_name_keeps_its_capital(draft, ladder, names):
    assert draft(typed(ladder)).puzzles.get().names == names


@pytest.mark.parametrize(
    ("ladder", "why"),
    [("ship shit", "blocked word"), ("cat c4t", "is not a word"), ("cat " * 41, "2 to 40 words")],
)
def test_what_stops_her(draft, ladder, why):
    with pytest.raises(ValidationError, match=why):
        draft(typed(ladder))


def test_a_special_step_is_told_and_other_routes_still_count(set_ladder, school_class, pupil):
    puzzle = set_ladder("cat cot dog")
    told = "You may go from “cot” to “dog”."
    assert told in client_for(pupil).get(url("my-ladder", puzzle.assignment, 1)).text
    assert board_of(climb(puzzle, pupil, "cot"), pupil)["next"]["note"] == told
    assert climb(puzzle, pupil, "cog", "dog").valid
    assert climb(puzzle, make_pupil(school_class, "Ben"), "dog").ladder == ["cat"]
    for help_level in ("none", "box", "fill"):
        sheet = sheet_of(puzzle.assignment, help_level)
        assert "unless a note says otherwise" in sentences.instructions(sheet, 0)
        assert pupil_figure(sheet.ladders[0], 1, help_level, 0, True).rows[2].note == told


def test_a_round_trip_cannot_be_cut_short(set_ladder, pupil):
    puzzle = set_ladder("cat cot hot hat cat")
    assert climb(puzzle, pupil, "bat", "cat").ladder == ["cat", "bat"]
    assert climb(puzzle, pupil, "bit", "fit", "fat", "cat").valid


def test_a_wrong_word_at_a_special_step_is_not_told_to_change_just_one(set_ladder, pupil):
    puzzle = set_ladder("cat dog", **CHAINS)
    work = climb(puzzle, pupil, "dig")
    assert work.entries.get().fault_codes == ["not_the_clue"]
    assert board_of(work, pupil)["rungs"][1]["note"] == "More than one sound changes this time."


def test_the_tiles_build_every_word_and_names_keep_their_capital(set_ladder, pupil):
    puzzle = set_ladder(f"{BOOK} rice jumped", **CHAINS)
    rungs = board_of(climb(puzzle, pupil), pupil)["rungs"]
    work = climb(puzzle, pupil, *puzzle.key[1:])
    for word, waiting, done in list(
        zip(puzzle.key, rungs, board_of(work, pupil)["rungs"], strict=True)
    )[1:]:
        boxes = [box.lower() for box in texts(done)]
        assert (spell(boxes), len(waiting["tiles"])) == (word, len(boxes))
        assert set(boxes) <= set(waiting["offered"])
    assert texts(board_of(work, pupil)["rungs"][1]) == ["S", "a", "m"]


def test_a_name_keeps_its_capital_in_the_dictation_script(set_ladder):
    rungs = sheet_of(set_ladder("sat Sam", **CHAINS).assignment).ladders[0].rungs
    assert sentences.dictation(*rungs) == "Change the last sound of “sat” to make “Sam”."


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("ladder", ODD)
def test_swapping_it_gives_another_or_leaves_it(draft, teacher, kind, ladder):
    puzzle = draft(typed(ladder), **KINDS[kind]).puzzles.get()
    job = ladder_edits.swap(teacher, puzzle)
    drain()
    job.refresh_from_db()
    puzzle.refresh_from_db()
    assert job.status == "done"
    assert puzzle.typed == (puzzle.key == ladder.lower().split())
    assert len(puzzle.key) == len(ladder.split())


@pytest.mark.parametrize("kind", ["carroll", "phonics"])
def test_it_survives_options_a_copy_and_a_deal(set_ladder, teacher, pupils, kind):
    puzzle = set_ladder(BOOK, own_ladders=True, avoid=["ham"], **KINDS[kind])
    change_options(teacher, puzzle.assignment, {"level": "everyday", "lexicon": "en-GB"})
    drain()
    ladder_edits.search_again(teacher, puzzle)
    copy = lifecycle.copy(teacher, puzzle.assignment, make_class(teacher, "Wrens"))
    drain()
    assert len(own(puzzle.assignment)) == len(pupils)
    for each in [*puzzle.assignment.puzzles.all(), copy.puzzles.get()]:
        assert (each.key, each.names, each.status) == (puzzle.key, ["sam"], "ready")


def test_a_word_avoided_later_holds_it_back_until_she_has_seen_to_it(
    set_ladder, teacher, school_class, browser
):
    puzzle = set_ladder("mum Sam dad")
    assert avoid_in_class(teacher, school_class, "dad")
    puzzle.refresh_from_db()
    assert (puzzle.status, puzzle.result.reason) == ("impossible", "avoided")
    assert 'value="mum Sam dad"' in browser.get(url("assignment", puzzle.assignment)).text
    browser.post(url("puzzle-change", puzzle), {"key": "mum Sam dad"})
    puzzle.refresh_from_db()
    assert (puzzle.status, puzzle.key, puzzle.names) == ("ready", ["mum", "sam", "dad"], ["sam"])


def test_her_own_key_may_have_other_ends(draft, browser):
    puzzle = draft(typed("cold cord card ward warm")).puzzles.get()
    browser.post(url("puzzle-change", puzzle), {"key": "Pat → pot → plot"})
    puzzle.refresh_from_db()
    assert (puzzle.start, puzzle.end, puzzle.par, puzzle.names) == ("pat", "plot", 2, ["pat"])


def test_pasted_chains_keep_their_boxes(browser, school_class):
    form = FORM | {"kind": "phonics", "source": "typed"}
    form |= {"scheme": "stages", "lesson-stages": "digraphs"}
    ladders = "1. st-o-p → sh-o-p\n2. c-a-e-k, l a-e k"
    browser.post(url("assignment-new", school_class), form | {"ladder": ladders})
    drain()
    first, second = school_class.assignments.get().puzzles.all()
    assert (first.key, first.splits) == (["stop", "shop"], {"stop": ["st", "o", "p"]})
    assert second.key == ["cake", "lake"]


def test_her_split_is_used_on_the_board_on_paper_and_in_reports(set_ladder, browser, pupil):
    puzzle = set_ladder("shop stop", **CHAINS)
    refused = browser.post(url("puzzle-change", puzzle), {"splits": "", "split-stop": "st o"})
    assert "“st o” does not spell “stop”." in refused.text
    browser.post(url("puzzle-change", puzzle), {"splits": "", "split-stop": "st-o-p"})
    puzzle.refresh_from_db()
    work = climb(puzzle, pupil, "chop")
    rung = board_of(work, pupil)["rungs"][1]
    assert (len(rung["tiles"]), "st" in rung["offered"], "note" in rung) == (3, True, False)
    assert sheet_of(puzzle.assignment).ladders[0].rungs[1].boxes == ("st", "o", "p")
    (confusion,), _own = confusions_in([puzzle.assignment], pupil.submissions.all())
    assert (confusion.wanted, confusion.given) == ("st", "ch")


def test_words_still_sound_the_same_in_her_boxes(set_ladder, pupil):
    puzzle = set_ladder("pl-ai-n plane", **CHAINS)
    assert "sounds the same" in board_of(climb(puzzle, pupil), pupil)["rungs"][1]["note"]


def test_splits_in_the_api_reach_own_ladders_and_can_be_taken_back(set_ladder, api, pupils):
    puzzle = set_ladder("cat stop", own_ladders=True, **CHAINS)
    path = f"puzzles/{puzzle.pk}/splits/"
    card = api("post", path, {"splits": {"stop": ["st", "op"]}}, format="json")
    assert card["boxes"] == {"cat": ["c", "a", "t"], "stop": ["st", "op"]}
    assert [each.splits for each in own(puzzle.assignment)] == [card["splits"]] * len(pupils)
    api("post", path, {"splits": {"dog": ["d", "og"]}}, format="json", expect=400)
    assert api("post", path, {"splits": {"stop": []}}, format="json")["splits"] == {}


@pytest.mark.parametrize("written", ["sat sit", "sat sat sit"])
def test_a_repeated_start_word_from_paper_is_an_answer(set_ladder, pupil, written):
    assert enter_from_paper(set_ladder("sat sat sit", **CHAINS), pupil, written).marks == 2
