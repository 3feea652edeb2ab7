import threading

import pytest
from django.db import connection

from classroom.answers.log import open_submission
from classroom.assignments import ladder_edits, lifecycle, overview, own_ladders
from classroom.assignments.ladder_requests import LadderRequest
from classroom.assignments.rules import rules_of
from classroom.assignments.word_lists import import_word_list
from classroom.errors import Conflict
from classroom.jobs.runner import drain
from classroom.models import Puzzle, Submission
from ladders import mark
from ladders.phonics.english import STAGES
from tests.assignments.conftest import between, own, typed
from tests.factories import make_assignment, make_pupil


def at_once(*tasks):
    """Run each in a thread of its own, and raise what any of them raised."""
    barrier, errors = threading.Barrier(len(tasks)), []

    def run(task):
        barrier.wait()
        try:
            task()
        except Exception as error:
            errors.append(error)
        finally:
            connection.close()

    threads = [threading.Thread(target=run, args=[task]) for task in tasks]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    if errors:
        raise errors[0]


@pytest.mark.parametrize(
    "options",
    [{}, {"kind": "clue"}, {"kind": "phonics", "graphemes": STAGES[4].graphemes}],
    ids=["carroll", "clue", "phonics"],
)
def test_each_pupil_gets_different_ladders_of_the_same_shape(draft, teacher, pupils, options):
    assignment = draft(
        LadderRequest(length=3, steps=4, count=2, seed=1), own_ladders=True, **options
    )
    lifecycle.assign(teacher, assignment)
    drain()
    rules, puzzles = rules_of(assignment), own(assignment)
    assert len({(p.start, p.end) for p in puzzles}) == len(puzzles) == 24
    assert {(len(rules.boxes(p.start)), p.par) for p in puzzles} == {(3, 4)}
    assert all(mark(rules, p.key).valid and p.result.count is not None for p in puzzles)
    clue_count = 4 if assignment.kind == "clue" else 0
    assert {len(list(filter(None, p.clues))) for p in puzzles} == {clue_count}
    assert [p.position for p in Puzzle.objects.visible_to(pupils[0])] == [1, 2]


def test_a_latecomer_is_dealt_in_and_the_others_keep_theirs(school_class, pupils):
    assignment = make_assignment(school_class, own_ladders=True)
    own_ladders.deal(assignment)
    before = {puzzle.pk: puzzle.key for puzzle in own(assignment)}
    latecomer = make_pupil(school_class, "Late")
    own_ladders.deal_later(school_class)
    drain()
    assert latecomer.own_puzzles.get().key not in before.values()
    assert {p.pk: p.key for p in own(assignment) if p.pupil_id != latecomer.pk} == before


def test_only_the_audience_is_dealt_to(school_class, pupil, classmate):
    assignment = make_assignment(school_class, own_ladders=True, whole_class=False)
    assignment.pupils.add(pupil)
    own_ladders.deal(assignment)
    assert [puzzle.pupil for puzzle in own(assignment)] == [pupil]


def test_when_words_run_out_ladders_are_shared_evenly(draft, teacher, pupils):
    word_list = import_word_list(teacher, "Few", "en", "cat cot dot dog")
    assignment = draft(between("cat", "dot"), word_list=word_list, own_ladders=True)
    own_ladders.deal(assignment)
    ends = [frozenset((p.start, p.end)) for p in own(assignment)]
    assert sorted(map(ends.count, set(ends))) == [6, 6]
    assert overview.shared_ladders(assignment) == [1]


@pytest.mark.parametrize("keep_accents", [True, False])
@pytest.mark.parametrize("level", ["early", "everyday", "all"])
def test_german_clue_ladders_are_dealt_with_built_in_clues(draft, pupil, level, keep_accents):
    options = {"lexicon": "de", "level": level, "keep_accents": keep_accents}
    assignment = draft(LadderRequest(), kind="clue", own_ladders=True, **options)
    own_ladders.deal(assignment)
    dealt = list(pupil.own_puzzles.all())
    assert dealt
    assert all(len(list(filter(None, each.clues))) == each.par for each in dealt)


def test_clue_ladders_on_her_own_list_are_dealt_only_with_her_clues(draft, teacher, pupil):
    word_list = import_word_list(teacher, "Few", "en", "hilt\nmilt\nsilt")
    assignment = draft(typed("silt milt"), kind="clue", word_list=word_list, own_ladders=True)
    own_ladders.deal(assignment)
    assert own(assignment) == []
    ladder_edits.write_clues(
        teacher, assignment, {assignment.puzzles.get().pk: {"milt": "Fish roe"}}
    )
    own_ladders.deal(assignment)
    assert pupil.own_puzzles.get().clues == ["Fish roe"]


def test_a_key_of_another_par_deals_again(school_class, teacher, pupil):
    assignment = make_assignment(school_class, [["cat", "cot", "dot"]], own_ladders=True)
    own_ladders.deal(assignment)
    ladder_edits.choose_key(teacher, assignment.puzzles.get(pupil=None), ["hat", "hot"])
    drain()
    assert pupil.own_puzzles.get().par == 3


def test_a_pattern_swapped_during_the_deal_is_the_one_that_counts(school_class, teacher, pupil):
    assignment = make_assignment(school_class, [["cat", "cot", "dot"]], own_ladders=True)
    pattern = assignment.puzzles.get()
    own_ladders.deal(
        assignment, lambda done: ladder_edits.choose_key(teacher, pattern, ["hat", "hot"])
    )
    assert pupil.own_puzzles.get().par == 3


def test_deals_at_the_same_moment_give_one_ladder_each(transactional_db, school_class, pupils):
    assignment = make_assignment(school_class, own_ladders=True)
    at_once(*[lambda: own_ladders.deal(assignment)] * 4)
    assert len({(p.start, p.end) for p in own(assignment)}) == len(own(assignment)) == 12


def test_either_the_pupil_opens_a_ladder_or_the_teacher_removes_it(
    transactional_db, school_class, pupil
):
    def race(puzzle):
        winners = []

        def attempt(who, act):
            try:
                act()
            except (Conflict, Puzzle.DoesNotExist):
                return
            winners.append(who)

        at_once(
            lambda: attempt("pupil", lambda: open_submission(puzzle, pupil)),
            lambda: attempt("teacher", lambda: ladder_edits.remove(puzzle)),
        )
        return winners

    for _round in range(8):
        puzzle = make_assignment(school_class, [["cat", "cot"], ["dog", "dig"]]).puzzles.first()
        winners = race(puzzle)
        answered = Submission.objects.filter(puzzle=puzzle.pk).exists()
        assert winners == ["pupil" if answered else "teacher"]
