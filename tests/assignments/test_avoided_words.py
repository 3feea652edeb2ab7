"""A word that comes to be avoided changes the ladders that hold it, and no others."""

from collections import Counter
from itertools import pairwise

import pytest

from classroom.assignments import ladder_edits, lifecycle
from classroom.assignments.avoided_words import review_class
from classroom.assignments.clues import remember
from classroom.assignments.ladder_requests import LadderRequest
from classroom.assignments.options import change_options
from classroom.assignments.rules import rules_of
from classroom.classes.forms import SettingsForm
from classroom.jobs.runner import drain
from classroom.models import Puzzle
from ladders import mark
from ladders.generate.clues import clue_for
from ladders.phonics.english import STAGES
from tests.assignments.conftest import between, own, typed, url
from tests.factories import COLD_WARM, climb, make_assignment, make_class
from tests.ladders.phonics import changes_one_sound

CHAINS = {"kind": "phonics", "graphemes": STAGES[6].graphemes}


def keys_of(assignment):
    return {(p.pupil_id, p.position): (p.pk, p.key) for p in assignment.puzzles.all()}


def avoid_in_class(teacher, school_class, *words):
    school_class.avoid = list(words)
    school_class.save()
    sentences = review_class(teacher, school_class, [])
    drain()
    return sentences


def one_pupil_s_word(assignment):
    uses = Counter(word for puzzle in assignment.puzzles.all() for word in puzzle.key)
    return next((p, word) for p in own(assignment) for word in p.key if uses[word] == 1)


@pytest.mark.parametrize("options", [{}, {"kind": "clue"}, CHAINS], ids=["plain", "clue", "chain"])
def test_avoiding_an_unrelated_word_changes_no_ladder(draft, teacher, pupils, options):
    assignment = draft(LadderRequest(length=3, count=2, seed=1), own_ladders=True, **options)
    before = keys_of(assignment)
    change_options(teacher, assignment, {"avoid": ["zebra"]})
    drain()
    assert len(before) == 26
    assert keys_of(assignment) == before
    assert not any(puzzle.was_changed for puzzle in assignment.puzzles.all())


def test_only_the_pupil_who_had_the_word_is_dealt_again_and_she_is_named(
    draft, teacher, browser, pupils
):
    assignment = draft(LadderRequest(count=2, seed=1), own_ladders=True)
    before, (puzzle, word) = keys_of(assignment), one_pupil_s_word(assignment)
    change_options(teacher, assignment, {"avoid": [word]})
    drain()
    after = keys_of(assignment)
    assert [at for at in before if after[at] != before[at]] == [(puzzle.pupil_id, puzzle.position)]
    notice = f"Ladder {puzzle.position} was dealt again for: {puzzle.pupil.first_name}"
    assert notice in browser.get(url("assignment", assignment)).text
    page = browser.post(url("assignment-dismiss-changes", assignment), follow=True).text
    assert "dealt again" not in page


@pytest.mark.parametrize("at", [0, 2])
def test_a_pattern_s_word_costs_no_pupil_her_own_ladder(draft, teacher, pupils, at):
    assignment = draft(typed(" ".join(COLD_WARM)), own_ladders=True)
    spared = {p.pk for p in own(assignment) if COLD_WARM[at] not in p.key}
    change_options(teacher, assignment, {"avoid": [COLD_WARM[at]]})
    drain()
    assert spared <= {puzzle.pk for puzzle in own(assignment)}
    assert assignment.puzzles.get(pupil=None).previous_key == COLD_WARM


def test_the_class_s_settings_change_unopened_ladders_and_say_so(browser, school_class, pupil):
    keys = [COLD_WARM, ["card", "cart"], ["cat", "cot"], ["hard", "card", "care"]]
    assignment = make_assignment(school_class, keys)
    climb(assignment.puzzles.last(), pupil)
    address = url("class-settings", school_class)
    shown = browser.get(address).context["form"]
    data = {name: shown[name].value() or "" for name in SettingsForm.base_fields}
    page = browser.post(address, data | {"avoid": "card"}, follow=True).text
    assert "ladders 1, 2 held an avoided word" in page
    assert "ladder 4 holds an avoided word, but stays" in page
    assert [puzzle.position for puzzle in Puzzle.objects.visible_to(pupil)] == [3, 4]
    drain()
    first, second, *rest = Puzzle.objects.visible_to(pupil)
    assert "card" not in first.key + second.key
    assert (first.start, first.end, second.par) == ("cold", "warm", 1)
    assert [puzzle.key for puzzle in rest] == keys[2:]
    assert "Ladder 2 was card › cart." in browser.get(url("assignment", assignment)).text


def test_the_api_deals_an_unopened_own_ladder_again_though_classmates_have_started(
    api, draft, teacher, school_class, pupils
):
    assignment = lifecycle.assign(teacher, draft(LadderRequest(seed=1), own_ladders=True))
    puzzle, word = one_pupil_s_word(assignment)
    opened = next(each for each in own(assignment) if each != puzzle)
    climb(opened, opened.pupil)
    api("patch", f"classes/{school_class.pk}/", {"avoid": [word, opened.key[1]]})
    assert word not in Puzzle.objects.visible_to(puzzle.pupil).get().key
    assert Puzzle.objects.visible_to(opened.pupil).get().key == opened.key
    (pattern,) = api("get", f"assignments/{assignment.pk}/puzzles/")["results"]
    assert puzzle.pupil_id in pattern["redealt"]
    assert api("get", f"classes/{school_class.pk}/assignments/")["results"][0]["changed"] == [1]
    api("post", f"assignments/{assignment.pk}/dismiss-changes/", expect=204)
    assert api("get", f"puzzles/{pattern['id']}/")["redealt"] == []


def test_an_assignment_from_the_bin_holds_no_word_avoided_meanwhile(assignment, teacher):
    lifecycle.delete(assignment)
    avoid_in_class(teacher, assignment.school_class, "card")
    lifecycle.restore(assignment)
    drain()
    assert "card" not in assignment.puzzles.get(status="ready").key


def by_options(teacher, assignment, word):
    return change_options(teacher, assignment, {"avoid": [word]})


def by_class(teacher, assignment, word):
    avoid_in_class(teacher, assignment.school_class, word)
    return assignment


def by_search(teacher, assignment, word):
    return ladder_edits.search_again(teacher, assignment.puzzles.get(), [word]).assignment


def by_copy(teacher, assignment, word):
    return lifecycle.copy(teacher, assignment, make_class(teacher, "Wrens", avoid=[word]))


@pytest.mark.parametrize("leave_out", [by_options, by_class, by_search, by_copy])
@pytest.mark.parametrize("options", [CHAINS, {"kind": "clue"}], ids=["chain", "clue"])
def test_eight_steps_stay_eight_without_their_middle_word(draft, teacher, leave_out, options):
    assignment = draft(LadderRequest(length=3, steps=8, seed=1), **options)
    old = assignment.puzzles.get().key
    changed = leave_out(teacher, assignment, old[4])
    drain()
    new = changed.puzzles.get()
    assert (new.status, new.par, old[4] in new.key) == ("ready", 8, False)
    assert sum(word != other for word, other in zip(old, new.key, strict=True)) <= 4
    assert mark(rules_of(changed), new.key, par=8).valid


@pytest.mark.parametrize("ends", [("cow", "low"), ("foot", "boot")])
def test_a_chain_between_two_words_keeps_to_one_sound_a_step(draft, ends):
    puzzle = draft(between(*ends), **CHAINS).puzzles.get()
    for key in [puzzle.key, *puzzle.result.ladders]:
        assert len(key) > 2
        assert all(changes_one_sound(*pair) for pair in pairwise(key))


def test_a_spelling_ladder_keeps_its_word_when_another_is_avoided(draft, teacher):
    assignment = draft(LadderRequest("spelling", words=["rain", "sail"], seed=1))
    change_options(teacher, assignment, {"avoid": ["rail"]})
    drain()
    key = assignment.puzzles.get().key
    assert "rail" not in key
    assert {"rain", "sail"} & set(key)


def test_a_built_in_clue_with_an_avoided_word_is_left_for_her_to_write(draft):
    assert "shoes" in clue_for("box")
    puzzle = draft(typed("fox box"), kind="clue", avoid=["shoe"]).puzzles.get()
    assert (puzzle.status, puzzle.clues) == ("unclued", [""])


def test_a_built_in_clue_goes_with_its_word_and_her_own_is_pointed_out(
    draft, teacher, browser, school_class
):
    assignment = draft(between("fox", "boy"), kind="clue")
    assert assignment.puzzles.get().key == ["fox", "box", "boy"]
    ladder_edits.write_clues(
        teacher, assignment, {assignment.puzzles.get().pk: {"boy": "In shoes"}}
    )
    sentences = avoid_in_class(teacher, school_class, "shoes")
    puzzle = assignment.puzzles.get()
    assert (puzzle.status, puzzle.key[2], puzzle.clues[1]) == ("ready", "boy", "In shoes")
    assert "shoes" not in puzzle.clues[0]
    assert "your clue for “boy” holds “shoes”" in sentences[-1]
    assert "This clue holds “shoes”" in browser.get(url("assignment", assignment)).text
    assert draft(typed("toy boy"), kind="clue").puzzles.get().clues == [clue_for("boy")]


def test_she_is_told_once_of_own_ladders_that_stay_for_some_and_change_for_others(
    draft, teacher, browser, school_class, pupils
):
    assignment = lifecycle.assign(teacher, draft(LadderRequest(seed=1), own_ladders=True))
    opened, unopened, *_ = own(assignment)
    climb(opened, opened.pupil)
    (sentence,) = avoid_in_class(teacher, school_class, opened.key[1], unopened.key[1])
    assert sentence.endswith("Those who have started keep theirs, and the others get a new one.")
    page = browser.get(url("assignment-own", assignment)).text
    assert f"“{opened.key[1]}” may not suit your class." in page


def test_a_spelling_word_that_a_repair_cannot_keep_is_named(draft, teacher, browser, pupil):
    assignment = draft(typed("rain rail sail"), own_ladders=True)
    assignment.puzzles.update(solution={"spelling": ["rain", "sail"], "set": True})
    change_options(teacher, assignment, {"avoid": ["rail", "sain"]})
    drain()
    (lost,) = {"rain", "sail"} - set(assignment.puzzles.get(pupil=None).key)
    page = browser.get(url("assignment", assignment)).text
    assert f"Spelling words that are no longer in any ladder: {lost}<" in page


@pytest.mark.parametrize("avoid", [by_options, by_class])
def test_an_own_ladder_is_dealt_again_for_a_clue_that_she_cannot_rewrite(
    draft, teacher, pupils, avoid
):
    assignment = draft(LadderRequest(seed=1), kind="clue", own_ladders=True)
    pattern = assignment.puzzles.get(pupil=None)
    puzzle = next(each for each in own(assignment) if each.key[1] not in pattern.key)
    puzzle.clues[0] = remember(teacher, "en", puzzle.key[1], "Not a zebra.").text
    puzzle.save()
    avoid(teacher, assignment, "zebra")
    drain()
    assert len(own(assignment)) == len(pupils)
    assert not any("zebra" in clue for each in own(assignment) for clue in each.clues)
