import pytest
from django.urls import reverse

from classroom.answers.paper import enter_from_paper
from classroom.assignments.missed_words import settle_returning_words
from classroom.models import Submission
from tests.factories import COLD_WARM, climb, make_assignment

KEY = {"key-1": " ".join(COLD_WARM)}
CAT_DOG = ["cat", "cot", "dot", "dog"]


def api(browser, assignment, pupil, **sent):
    url = reverse("api-paper-sheet", args=[assignment.pk, pupil.pk])
    return browser.post(url, sent, content_type="application/json")


def line(browser, assignment, pupil, sent):
    return browser.post(
        reverse("assignment-paper-sheet", args=[assignment.pk, pupil.pk]), sent
    ).text


@pytest.mark.parametrize(
    ("options", "key"),
    [
        ({}, ["cat", "cot"]),
        ({"own_ladders": True}, COLD_WARM),
        ({"lexicon": "de"}, ["hund", "hand", "wand", "wald"]),
        ({"lexicon": "fr", "kind": "spelling"}, ["", "été", "aujourd'hui"]),
        ({"kind": "spelling"}, ["", "a", "i", "be"]),
        ({"kind": "clue"}, COLD_WARM),
        ({"kind": "clue", "hide_end": True}, COLD_WARM),
        ({"kind": "picture"}, CAT_DOG),
        ({"kind": "phonics"}, ["ship", "chip", "chop"]),
    ],
)
def test_all_right_earns_full_marks_on_every_kind(browser, school_class, pupil, options, key):
    assignment = make_assignment(school_class, [key], **options)
    for _twice in range(2):
        (marked,) = api(browser, assignment, pupil).json()["submissions"]
    work = Submission.objects.get(pk=marked["id"])
    assert (work.ladder, work.marks, work.valid) == (work.puzzle.key, work.full_marks, True)
    page = browser.get(reverse("assignment-paper", args=[assignment.pk])).text
    assert f"{work.marks} / {work.marks}" in page


def test_only_the_listed_rungs_differ_from_the_key(browser, school_class, pupil):
    assignment = make_assignment(school_class, [COLD_WARM, CAT_DOG], kind="clue")
    rungs = [{"rung": 1, "word": "Cold"}, {"rung": 2, "word": ""}]
    api(
        browser,
        assignment,
        pupil,
        ladders=[{"position": 1, "rungs": rungs}, {"position": 2, "skip": True}],
    )
    work = Submission.objects.get()
    assert (work.ladder[:4], work.marks) == (["cold", "cold", "", "ward"], 1)


@pytest.mark.parametrize(
    ("ladder", "cause"),
    [
        ({"position": 3}, "no ladder 3"),
        ({"position": 2, "rungs": [{"rung": 3, "word": "dig"}]}, "no rung 3"),
        ({"position": 2, "rungs": [{"rung": 1, "word": "cut cot"}]}, "one word"),
        ({"position": 2, "rungs": [{"rung": 1, "word": "cut"}], "words": "cot"}, "either"),
    ],
)
def test_a_refused_sheet_stores_none_of_its_ladders(browser, school_class, pupil, ladder, cause):
    assignment = make_assignment(school_class, [COLD_WARM, CAT_DOG])
    response = api(browser, assignment, pupil, ladders=[ladder])
    assert (response.status_code, Submission.objects.count()) == (400, 0)
    assert cause in response.text


@pytest.mark.parametrize("moves", [["bold", "<hint>"], COLD_WARM[1:]])
def test_taking_a_sheet_back_restores_online_work(browser, assignment, puzzle, pupil, moves):
    climb(puzzle, pupil, *moves)
    state = Submission.objects.values(
        "ladder", "marks", "hints", "started_at", "finished_at", "on_paper", "reopened"
    )
    before = state.get()
    assert api(browser, assignment, pupil).status_code == 409
    assert api(browser, assignment, pupil, replace=True).status_code == 200
    assert state.get()["on_paper"]
    browser.delete(reverse("api-paper-sheet", args=[assignment.pk, pupil.pk]))
    assert state.get() == before


def test_keeping_online_work_saves_the_other_ladders(browser, school_class, pupil):
    assignment = make_assignment(school_class, [COLD_WARM, CAT_DOG])
    climb(assignment.puzzles.get(position=1), pupil, "bold")
    line(browser, assignment, pupil, KEY | {"key-2": " ".join(CAT_DOG), "choice": "keep"})
    assert sorted(work.ladder for work in Submission.objects.all()) == [CAT_DOG, ["cold", "bold"]]


def test_an_outdated_line_overwrites_nothing(browser, assignment, puzzle, pupil):
    assert "just been changed" in line(browser, assignment, pupil, {"key-1": "cold cord"})
    enter_from_paper(puzzle, pupil, "cord cxrd ward")
    assert "come in meanwhile" in line(browser, assignment, pupil, KEY)
    assert Submission.objects.get().ladder[2] == "cxrd"


def test_a_hidden_word_stays_when_another_is_mended(browser, assignment, puzzle, pupil):
    enter_from_paper(puzzle, pupil, "shit cxrd ward")
    assert "shit" not in line(browser, assignment, pupil, KEY | {"seen-1": "", "rung-1-1": "•••"})
    assert Submission.objects.get().ladder == ["cold", "shit", "card", "ward", "warm"]


def test_a_sheet_holds_the_pupils_returning_words(browser, school_class, pupil, classmate):
    earlier = make_assignment(school_class, [["", "friend"]], kind="spelling")
    enter_from_paper(earlier.puzzles.get(), pupil, "frend")
    later = make_assignment(school_class, [["", "said"]], kind="spelling", missed_words_return=True)
    settle_returning_words(later, [pupil.pk, classmate.pk])
    page = browser.get(reverse("assignment-paper", args=[later.pk])).text
    assert page.count('data-key="friend"') == 1
    api(browser, later, pupil)
    assert sorted(work.ladder[1] for work in later.submissions.all()) == ["friend", "said"]
