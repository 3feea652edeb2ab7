"""Phonics chains by scheme and lesson, and a teacher's own sequences."""

import pytest

from classroom.assignments import lifecycle
from classroom.assignments.follow_up import make_follow_up
from classroom.assignments.lessons import lesson_label, lesson_options
from classroom.assignments.options import change_options
from classroom.assignments.sequences import MAX_SEQUENCES, save_sequence
from classroom.classes.erasure import begin_erasing_account
from classroom.classes.exports import account_data
from classroom.jobs.runner import drain
from classroom.models import PhonicsSequence
from ladders.phonics.registry import phonics_of
from ladders.phonics.schemes import built_in_lesson, built_in_schemes
from tests.assignments.conftest import FORM, url
from tests.factories import client_for, climb, make_class

PUBLISHED = [(s, lesson) for s in built_in_schemes() if s.source for lesson in s.lessons]


def chosen(scheme, lesson):
    return FORM | {"kind": "phonics", "scheme": scheme, f"lesson-{scheme}": lesson}


@pytest.fixture
def make(browser, school_class):
    """`make(scheme, lesson, **fields)` sends the form for a new assignment."""

    def make(scheme, lesson, browser=browser, **fields):
        response = browser.post(
            url("assignment-new", school_class), chosen(scheme, lesson) | fields
        )
        assert response.status_code == 302, response.context["form"].errors
        drain()
        school_class.refresh_from_db()
        return school_class.assignments.first()

    return make


@pytest.fixture
def sequence(teacher):
    text = "1. s a t p\n2. i n m d\n3. sh"
    return save_sequence(PhonicsSequence(owner=teacher, name="Our order", text=text))


def test_a_lesson_sets_the_graphemes_and_today_s_grapheme(make):
    assignment = make("ufli", "ufli-45")
    assert assignment.graphemes == list(built_in_lesson("ufli-45").graphemes)
    (puzzle,) = assignment.puzzles.all()
    assert puzzle.recipe.focus == ["sh"]
    assert sum("sh" in word for word in puzzle.key) >= 4


def test_chains_add_and_drop_sounds_once_blends_are_taught_unless_she_says_no(make):
    assert make("stages", "short-vowels").moves == []
    assert make("stages", "digraphs").moves == ["add", "drop"]
    assert make("letters-and-sounds", "letters-and-sounds-3.7").moves == []
    assert make("stages", "digraphs", change_only="on").moves == []


@pytest.mark.parametrize("language", ["de", "fr"])
def test_a_class_gets_chains_in_the_language_of_its_word_list(
    make, browser, school_class, language
):
    school_class.lexicon = language
    school_class.save()
    stage = phonics_of(language).stages[5]
    page = browser.get(url("assignment-new", school_class)).text
    assert (stage.name in page, "ufli" in page) == (True, False)
    assignment = make(f"stages-{language}", stage.name, lexicon=language)
    assert (assignment.graphemes, assignment.keep_accents) == (list(stage.graphemes), True)
    (puzzle,) = assignment.puzzles.all()
    assert set(puzzle.key) <= set(phonics_of(language).decodable(stage.graphemes))

    follow_up = make_follow_up(school_class.teachers.get(), school_class, [], ["m", "n"])
    drain()
    assert (follow_up.lexicon, follow_up.puzzles.count()) == (language, 3)


def test_a_word_list_in_another_language_asks_again_what_has_been_taught(browser, school_class):
    data = chosen("ufli", "ufli-45") | {"lexicon": "de", "taught_in": "en", "focus": "sh"}
    response = browser.post(url("assignment-new", school_class), data)
    assert list(response.context["form"].errors) == ["scheme"]
    assert "in another language" in response.text
    assert ("erste-laute" in response.text, "ufli" in response.text) == (True, False)


def test_she_can_choose_another_grapheme_or_none_but_no_untaught_one(make, browser, school_class):
    assert make("ufli", "ufli-45", focus="ck").puzzles.get().recipe.focus == ["ck"]
    assert make("ufli", "ufli-45", focus="none").puzzles.get().recipe.focus == []
    data = chosen("ufli", "ufli-45") | {"focus": "ea=e"}
    assert (
        "“ea (head)” is not among" in browser.post(url("assignment-new", school_class), data).text
    )


def test_ticks_count_only_for_the_lesson_that_they_were_made_for(make):
    ticks = {"graphemes": [*"amstpi", "sh"], "ticks_for": "ufli-8"}
    assert set(make("ufli", "ufli-8", **ticks).graphemes) == {*"amstpi", "sh"}
    assert set(make("ufli", "ufli-9", **ticks).graphemes) == set("amstpfin")


def test_the_class_remembers_its_lesson_but_not_a_group_s(
    make, browser, teacher, school_class, pupil
):
    make("ufli", "ufli-45")
    make("ufli", "ufli-18", audience="some", pupils=[pupil.pk])
    form = browser.get(url("assignment-new", school_class)).context["form"]
    assert (form["scheme"].value(), form["lesson-ufli"].value()) == ("ufli", "ufli-45")
    follow_up = make_follow_up(teacher, school_class, [], ["sh"])
    assert follow_up.graphemes == list(built_in_lesson("ufli-45").graphemes)
    assert school_class.lesson == "ufli-45"


def test_added_chains_keep_to_the_lesson(make, browser):
    assignment = make("ufli", "ufli-48")
    browser.post(url("assignment-add", assignment), {"kind": "phonics", "source": "suggest"})
    drain()
    assert {tuple(puzzle.recipe.focus) for puzzle in assignment.puzzles.all()} == {("ch",)}
    assert assignment.puzzles.count() == 4


def test_added_chains_keep_to_the_lesson_in_the_api(make, api):
    assignment = make("ufli", "ufli-48")
    api("post", f"assignments/{assignment.pk}/puzzles/", {"source": "suggest"}, expect=202)
    assert [puzzle.recipe.focus for puzzle in assignment.puzzles.all()] == [["ch"], ["ch"]]


def test_the_page_and_a_copy_name_the_lesson(make, browser, teacher, school_class):
    assignment = make("ufli", "ufli-94", reading_steps="on", nonsense="on")
    copy = lifecycle.copy(teacher, assignment, make_class(teacher, "Wrens"))
    drain()
    assert copy.puzzles.get().key == assignment.puzzles.get().key
    for each in (assignment, copy):
        page = browser.get(url("assignment", each))
        assert "UFLI Foundations<br>94: ea (head)" in page.text
        assert "Every second word is read" in page.text
        assert "=" not in page.context["taught"]
        assert page.context["form"]["nonsense"].value() is True


def test_a_lesson_with_too_few_words_says_what_to_do(make, browser):
    page = browser.get(url("assignment", make("ufli", "ufli-2"))).text
    assert "too few words for a new chain. Choose a later lesson" in page


def test_the_options_change_the_lesson_until_pupils_start(make, browser, school_class, pupil):
    assignment = make("ufli", "ufli-45")
    browser.post(url("assignment-options", assignment), chosen("ufli", "ufli-48"))
    drain()
    browser.post(url("assignment-assign", assignment))
    puzzle = assignment.puzzles.get()
    climb(puzzle, pupil, puzzle.key[1])
    data = chosen("ufli", "ufli-50") | {"frozen": "", "title": "Later"}
    browser.post(url("assignment-options", assignment), data)
    assignment.refresh_from_db()
    school_class.refresh_from_db()
    assert (assignment.title, assignment.lesson) == ("Later", "ufli-48")
    assert school_class.lesson == "ufli-48"


def test_lessons_are_named_by_what_they_teach():
    labels = {lesson.name: lesson_label(scheme, lesson) for scheme, lesson in PUBLISHED}
    assert labels["ufli-25"] == "25: r, blends"
    assert labels["ufli-71"] == "71: review of tch, dge"
    assert labels["ufli-89"] == "89: oo (book), u (put)"
    assert labels["letters-and-sounds-3.6"] == "Phase 3, set 6: j, v, w, x"
    assert labels["letters-and-sounds-4"] == "Phase 4: blends"


def test_she_saves_edits_and_deletes_a_sequence(browser, make, school_class):
    refused = browser.post("/sequences/", {"name": "Ours", "text": "s a t\np zzq"})
    assert "Line 2: “zzq”" in refused.text
    assert "p zzq</textarea>" in refused.text
    saved = browser.post("/sequences/", {"name": "Ours", "text": "S A T P\nea (head)"}, follow=True)
    assert "2: ea (head)" in saved.text
    sequence = PhonicsSequence.objects.get()
    browser.post(url("sequence", sequence), {"name": "Ours", "text": "s a t p\ni n"})
    assignment = make(sequence.scheme_name, f"{sequence.scheme_name}-2")
    assert assignment.graphemes == list("satpin")
    browser.post(url("sequence-delete", sequence))
    school_class.refresh_from_db()
    assert (PhonicsSequence.objects.count(), school_class.lesson) == (0, "")
    form = browser.get(url("assignment-new", school_class)).context["form"]
    assert form.lesson.graphemes == tuple("satpin")


def test_a_co_teacher_uses_a_sequence_but_cannot_change_it(
    make, sequence, school_class, other_teacher
):
    colleague = client_for(other_teacher)
    assert colleague.get(url("sequence", sequence)).status_code == 404
    school_class.teachers.add(other_teacher)
    assert "3: sh" in colleague.get(url("sequence", sequence)).text
    assert "sh" in make(sequence.scheme_name, f"{sequence.scheme_name}-3", colleague).graphemes
    assert colleague.post(url("sequence", sequence), {"name": "X", "text": "a"}).status_code == 404
    assert colleague.post(url("sequence-delete", sequence)).status_code == 404


def test_a_sequence_is_exported_and_erased_with_its_account(
    make, sequence, teacher, other_teacher, school_class
):
    school_class.teachers.add(other_teacher)
    make(sequence.scheme_name, f"{sequence.scheme_name}-2")
    data = account_data(teacher)
    assert data["sequences"][0]["text"] == sequence.text
    assert data["classes"][0]["class"]["lesson"] == f"{sequence.scheme_name}-2"
    begin_erasing_account(teacher)
    school_class.refresh_from_db()
    assert (PhonicsSequence.objects.count(), school_class.lesson) == (0, "")


def test_the_api_lists_schemes_and_takes_a_lesson(api, sequence, school_class):
    schemes = api("get", "schemes/")["results"]
    names = ["stages", "ufli", "letters-and-sounds", "stages-de", "stages-fr", sequence.scheme_name]
    assert [scheme["name"] for scheme in schemes] == names
    path = f"classes/{school_class.pk}/assignments/"
    body = {"kind": "phonics", "lesson": "ufli-45", "ladders": {"source": "suggest"}}
    made = api("post", path, body, format="json", expect=201)
    assert made["graphemes"] == schemes[1]["lessons"][44]["graphemes"]
    assert school_class.assignments.get().puzzles.get().recipe.focus == ["sh"]
    assert api("get", f"classes/{school_class.pk}/")["lesson"] == "ufli-45"
    changed = api("patch", f"assignments/{made['id']}/", {"graphemes": [*"satpin"]}, format="json")
    assert changed["lesson"] == ""
    assert "lesson" in api("post", path, body | {"lesson": "ufli-0"}, format="json", expect=400)


def test_the_api_keeps_sequences_up_to_a_limit(api):
    body = {"name": "Ours", "text": "s a t"}
    made = [api("post", "sequences/", body, expect=201) for _ in range(MAX_SEQUENCES)]
    api("post", "sequences/", body, expect=400)
    path = f"sequences/{made[0]['id']}/"
    assert "Line 1" in api("patch", path, {"text": "zzq"}, expect=400)["text"][0]
    assert api("patch", path, {"text": "m"})["text"] == "m"
    api("delete", path, expect=204)


def test_chains_stay_different_when_she_goes_back_some_lessons(make, teacher, pupil):
    assignment = make("ufli", "ufli-45", count=3, own_ladders="on")
    change_options(teacher, assignment, lesson_options(built_in_lesson("ufli-13")))
    drain()
    keys = [tuple(puzzle.key) for puzzle in assignment.puzzles.all()]
    assert (all(keys), len(keys), len(set(keys))) == (True, 6, 6)
