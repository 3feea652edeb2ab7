import pytest
from django.core.exceptions import ValidationError

from classroom.assignments import ladder_edits, lifecycle
from classroom.assignments.keys import key_notes
from classroom.assignments.library_drafts import class_rules, draft_from_library
from classroom.assignments.library_ladders import pairs_had, pick_ladders
from classroom.assignments.locks import own_puzzles, teachers_puzzles
from classroom.assignments.options import change_options
from classroom.jobs.runner import drain
from classroom.models import Clue, Job
from ladders import library_ladders, risky_rungs
from ladders.library import ladder_between
from tests.factories import client_for, climb, make_class

FIRST = library_ladders("en")[0]


def only_puzzle(assignment):
    drain()
    assignment.refresh_from_db()
    return teachers_puzzles(assignment).get()


def original(puzzle):
    """The library's ladder, which the puzzle must be in every word and clue."""
    ladder = ladder_between(puzzle.start, puzzle.end, puzzle.assignment.lexicon)
    assert (puzzle.key, puzzle.clues) == (ladder.key, list(ladder.clues))
    return ladder


def a_word_of_a_clue(ladder):
    return max((word for word in ladder.clues[0].split() if word.isalpha()), key=len).lower()


@pytest.mark.parametrize("lexicon", ["en", "en-GB", "de", "fr"])
def test_a_draft_needs_no_job_and_can_be_climbed(teacher, school_class, pupil, lexicon):
    ladder = library_ladders(lexicon)[-1]
    draft = draft_from_library(teacher, school_class, ladder, {"lexicon": lexicon})
    assert (draft.title, Job.objects.count()) == (ladder.title, 0)
    lifecycle.assign(teacher, draft)
    submission = climb(draft.puzzles.get(), pupil, *ladder.written[1:])
    assert submission.finished_at


def test_picking_leaves_out_what_was_had_and_what_is_avoided(teacher, school_class):
    picked = pick_ladders(class_rules(school_class), ages="6-8", season="winter")
    assert {(each.ages, each.season) for each in picked} == {("6-8", "winter")}
    draft_from_library(teacher, school_class, FIRST)
    assert FIRST not in pick_ladders(class_rules(school_class), exclude=pairs_had(school_class))
    for word in (FIRST.key[2], a_word_of_a_clue(FIRST)):
        school_class.avoid = [word]
        assert FIRST not in pick_ladders(class_rules(school_class))
        with pytest.raises(ValidationError):
            draft_from_library(teacher, school_class, FIRST)
    assert school_class.assignments.count() == 1


def test_each_swap_gives_a_new_ladder_of_the_library_with_its_title(teacher, school_class):
    draft, seen = draft_from_library(teacher, school_class, FIRST), [FIRST]
    for _ in range(3):
        ladder_edits.swap(teacher, only_puzzle(draft))
        seen.append(original(only_puzzle(draft)))
        assert (draft.title, seen[-1].ages) == (seen[-1].title, FIRST.ages)
    assert len(set(seen)) == 4


def test_her_clues_and_the_librarys_stay_apart(teacher, school_class):
    word = FIRST.key[1]
    Clue.objects.create(teacher=teacher, language="en", word=word, text="Mine")
    draft = draft_from_library(teacher, school_class, FIRST)
    copy = lifecycle.copy(teacher, draft, make_class(teacher, "Wrens"))
    puzzle = only_puzzle(copy)
    assert original(puzzle) == FIRST
    for text in ("Mine again", FIRST.clues[0]):
        ladder_edits.write_clues(teacher, copy, {puzzle.pk: {word: text}})
    assert list(Clue.objects.values_list("text", flat=True)) == ["Mine again"]
    shorter = ladder_edits.choose_key(teacher, puzzle, FIRST.key[:-1])
    assert shorter.clues[: FIRST.par - 1] == list(FIRST.clues[:-1])


def test_a_copy_for_a_class_that_avoids_a_word_of_a_clue_is_another_ladder(teacher, school_class):
    wrens = make_class(teacher, "Wrens", avoid=[a_word_of_a_clue(FIRST)])
    copy = lifecycle.copy(teacher, draft_from_library(teacher, school_class, FIRST), wrens)
    other = original(only_puzzle(copy))
    assert other != FIRST
    assert copy.title == other.title


def test_own_ladders_come_from_the_library(teacher, school_class, pupil, classmate):
    draft = draft_from_library(teacher, school_class, FIRST)
    change_options(teacher, draft, {"own_ladders": True})
    drain()
    assert FIRST.title not in only_puzzle(draft).assignment.title
    dealt = {original(puzzle) for puzzle in own_puzzles(draft)}
    assert [(each.ages, each.par) for each in dealt] == [(FIRST.ages, FIRST.par)] * 2


def test_the_librarys_own_keys_raise_no_alarm(teacher, school_class):
    rules = class_rules(school_class)
    ladder = next(each for each in library_ladders("en") if risky_rungs(rules, each.key[:-1]))
    draft = draft_from_library(teacher, school_class, ladder, {"help_level": "fill"})
    for path in ("", "print/"):
        page = client_for(teacher).get(draft.get_absolute_url() + path)
        assert page.status_code == 200 and "a rude" not in page.text
    assert key_notes(rules, ladder.key[:-1]).risky
