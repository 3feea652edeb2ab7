from unittest.mock import Mock

import pytest
from django.core.exceptions import ValidationError

from classroom.assignments import key_review, keys, ladder_edits, ladder_requests, solve_job
from classroom.assignments.fitted_requests import Refusals
from classroom.assignments.follow_up import make_follow_up
from classroom.assignments.ladder_requests import LadderRequest
from classroom.assignments.options import change_options, create_assignment
from classroom.assignments.rules import rules_of
from classroom.errors import Refusal
from classroom.jobs.runner import drain
from classroom.kinds import carroll
from classroom.models import Assignment, Job
from ladders import DIFFICULTIES, LEXICONS, GaveUp, Message, Shape, mark
from ladders.phonics.english import STAGES
from ladders.search.budget import Budget
from tests.assignments.conftest import between, typed
from tests.factories import make_class


def test_two_words_get_a_key_a_par_and_a_count(draft):
    puzzle = draft(between("COLD ", "Warm")).puzzles.get()
    assert (puzzle.status, puzzle.start, puzzle.end, puzzle.par) == ("ready", "cold", "warm", 4)
    assert (puzzle.result.count, puzzle.result.shortest_steps) == (4, 4)


def test_a_key_through_everyday_words_may_be_longer_than_the_shortest(draft):
    familiar = draft(between("wheat", "bread")).puzzles.get()
    shortest = draft(between("wheat", "bread"), prefer_everyday=False).puzzles.get()
    assert familiar.par > familiar.result.shortest_steps == shortest.par == 6


@pytest.mark.parametrize(
    ("start", "end", "reason"), [("sugar", "bread", "aloof"), ("also", "cold", "island")]
)
def test_a_pair_without_a_ladder_says_why(draft, start, end, reason):
    puzzle = draft(between(start, end), level="common").puzzles.get()
    assert (puzzle.status, puzzle.result.reason) == ("impossible", reason)
    assert start in puzzle.result.why[0]


def test_an_avoided_word_that_blocks_the_way_is_named(draft):
    puzzle = draft(between("also", "auto"), avoid=["alto"], level="common").puzzles.get()
    assert puzzle.result.reason == "avoided"
    assert "alto" in puzzle.result.why[0]


@pytest.mark.parametrize(
    ("start", "end", "cause"),
    [("cold", "wxyz", "not in the word list"), ("cat", "warm", "differ"), ("cat", "CAT", "same")],
)
def test_bad_ends_are_refused_before_anything_is_stored(draft, start, end, cause):
    with pytest.raises(ValidationError, match=cause):
        draft(between(start, end))
    assert not Assignment.objects.exists()


@pytest.mark.parametrize("lexicon", LEXICONS)
def test_the_default_suggestion_works_in_each_lexicon(draft, teacher, lexicon):
    school_class = make_class(teacher, lexicon=lexicon)
    assignment = draft(LadderRequest(preset="confident", count=3), school_class)
    assert assignment.keep_accents == (lexicon in ("de", "fr"))
    keys = [puzzle.key for puzzle in assignment.puzzles.all()]
    assert [len(key) for key in keys] == [5, 5, 5]
    assert all(mark(rules_of(assignment), key).valid for key in keys)


@pytest.mark.parametrize("difficulty", DIFFICULTIES)
def test_a_difficulty_sets_the_par(draft, difficulty):
    least, most = DIFFICULTIES[difficulty]
    assert least <= draft(LadderRequest(preset=difficulty, seed=1)).puzzles.get().par <= most


def test_the_hardest_ladders_are_longer_than_the_hard_ones(draft):
    assert draft(LadderRequest(preset="hardest", length=4)).puzzles.get().par > 9


def test_more_classics_continue_where_the_first_left_off(draft, teacher):
    assignment = draft(LadderRequest("classics", count=2))
    ladder_edits.add_ladders(teacher, assignment, LadderRequest("classics", count=2))
    drain()
    pairs = [(puzzle.start, puzzle.end) for puzzle in assignment.puzzles.all()]
    assert pairs[0] == ("head", "tail")
    assert len(set(pairs)) == 4


def test_extra_moves_join_words_of_different_lengths(draft):
    assert draft(between("cat", "coat"), moves=["add"]).puzzles.get().key == ["cat", "coat"]


def test_spelling_words_that_cannot_be_used_are_reported(draft):
    assignment = draft(LadderRequest("spelling", words=["rain", "freind", "don't"]))
    assert "rain" in assignment.puzzles.get().key
    unused = assignment.jobs.get().payload["unused"]
    assert [each["word"] for each in unused] == ["freind", "don't"]


def test_spelling_words_that_find_no_room_are_reported(draft, teacher):
    assignment = draft(LadderRequest(count=19))
    job = ladder_edits.add_ladders(
        teacher, assignment, LadderRequest("spelling", words=["cat", "stone"])
    )
    drain()
    job.refresh_from_db()
    assert assignment.puzzles.count() == 20
    assert job.payload["unused"] == [
        {"word": "stone", "why": "There was no room for a ladder with “stone”."}
    ]
    with pytest.raises(ValidationError, match="at most 20"):
        ladder_edits.add_ladders(teacher, assignment, between("cat", "dog"))


def test_an_impossible_wish_fails_and_its_nearest_succeeds(draft, teacher):
    assignment = draft(LadderRequest(length=2, steps=15))
    job = assignment.jobs.get()
    assert job.status == "failed"
    assert "nearest" in job.error
    ladder_edits.try_again(teacher, job, nearest=True)
    drain()
    assert assignment.puzzles.get().par == job.payload["nearest"]["steps"]


def test_a_job_that_runs_twice_adds_its_ladders_once(teacher, school_class):
    assignment = create_assignment(teacher, school_class, {}, LadderRequest(count=2))
    first, second = Job.objects.get(), Job.objects.get()
    solve_job.solve_job(first, lambda done: None)
    solve_job.solve_job(second, lambda done: None)
    assert assignment.puzzles.count() == 2


def test_a_word_avoided_during_the_search_is_not_in_the_key(teacher, school_class, monkeypatch):
    assignment = create_assignment(teacher, school_class, {}, between("cold", "warm"))
    find, avoided = solve_job.find, []

    def find_while_she_edits(*args, **kwargs):
        found = find(*args, **kwargs)
        if not avoided:
            avoided.append(found.ladders[0].key[1])
            change_options(teacher, assignment, {"avoid": avoided})
        return found

    monkeypatch.setattr(solve_job, "find", find_while_she_edits)
    solve_job.solve_job(Job.objects.get(), lambda done: None)
    assert avoided[0] not in assignment.puzzles.get().key


def test_a_ladder_removed_during_its_search_stays_removed(draft, teacher):
    assignment = draft(between("cold", "warm"))
    job = ladder_edits.search_again(teacher, assignment.puzzles.get())
    solve_job.solve_job(job, lambda done: ladder_edits.remove(assignment.puzzles.get()))
    assert not assignment.puzzles.exists()


def test_a_typed_ladder_is_kept_as_typed(draft):
    assert draft(typed("cat cot cog dog dig")).puzzles.get().par == 4
    assert draft(typed("cat dog")).puzzles.get().key == ["cat", "dog"]


def test_chains_keep_to_their_graphemes_and_aim(draft):
    graphemes = STAGES[2].graphemes
    wish = LadderRequest(length=3, steps=2, count=3, aim="vowel")
    keys = [p.key for p in draft(wish, kind="phonics", graphemes=graphemes).puzzles.all()]
    assert [len({(word[0], word[2]) for word in key}) for key in keys] == [1, 1, 1]
    assert set("".join(map("".join, keys))) <= set(graphemes)


def test_a_follow_up_is_a_draft_that_practises_the_graphemes(
    teacher, school_class, pupil, classmate
):
    assignment = make_follow_up(teacher, school_class, [pupil], ["sh", "ch", "?"])
    drain()
    assert (assignment.kind, assignment.assigned_at) == ("phonics", None)
    assert list(assignment.audience()) == [pupil]
    openings = [" ".join(puzzle.key[:2]) for puzzle in assignment.puzzles.all()]
    assert ["sh" in words or "ch" in words for words in openings] == [True] * 3
    with pytest.raises(Refusal):
        make_follow_up(teacher, school_class, [pupil], ["?"])


def test_a_follow_up_that_no_chain_can_practise_says_so_at_once(teacher, school_class, monkeypatch):
    searches = Mock(wraps=ladder_requests.generate)
    monkeypatch.setattr(ladder_requests, "generate", searches)
    assignment = make_follow_up(teacher, school_class, [], ["tion"])
    drain()
    assert "a chain that practises “tion”" in assignment.jobs.get().error
    assert searches.call_count == 1


def test_once_time_is_up_only_what_was_offered_is_tried(monkeypatch):
    refusals = Refusals()
    refusals.note(["tion"], Shape(5, 3, 2))
    assert refusals.leave_hope_for(Shape(4, 4, 3), ["tion"])
    monkeypatch.setattr(Budget, "is_spent", lambda _budget: True)
    shapes = [Shape(4, 4, 3), Shape(5, 3, 3), Shape(5, 3, 1)]
    assert [refusals.leave_hope_for(each, ["tion"]) for each in shapes] == [False, False, True]
    assert refusals.leave_hope_for(Shape(4, 4, 3), [])


def give_up(monkeypatch, module, name, times):
    real, left = getattr(module, name), iter(range(times))

    def slow(*args, **kwargs):
        if next(left, None) is not None:
            raise GaveUp(Message("It took too long."))
        return real(*args, **kwargs)

    monkeypatch.setattr(module, name, slow)


@pytest.mark.parametrize(
    ("wish", "module", "name"),
    [(LadderRequest(), carroll, "suggest"), (between("cat", "dog"), keys, "solve")],
)
def test_a_job_goes_on_with_a_search_that_gave_up(draft, monkeypatch, wish, module, name):
    give_up(monkeypatch, module, name, times=key_review.SEARCHES - 1)
    assert draft(wish).puzzles.get().status == "ready"


def test_searching_again_goes_on_too(draft, teacher, monkeypatch):
    assignment = draft(between("cold", "warm"))
    give_up(monkeypatch, keys, "solve", times=2)
    ladder_edits.search_again(teacher, assignment.puzzles.get(), ["cord"])
    drain()
    assert assignment.puzzles.get().status == "ready"


def test_a_search_that_always_gives_up_fails_with_its_reason(draft, monkeypatch):
    give_up(monkeypatch, carroll, "suggest", times=key_review.SEARCHES)
    assert draft(LadderRequest()).jobs.get().error == "It took too long."


def test_a_key_is_flagged_when_the_class_comes_to_avoid_one_of_its_words(assignment):
    assignment.school_class.avoid = ["ward"]
    key = assignment.puzzles.get().key
    assert keys.key_notes(rules_of(assignment), key).sensitive == ["ward"]
