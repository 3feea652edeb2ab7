import pytest
from django.urls import reverse

from classroom.answers.paper import enter_from_paper
from classroom.models import Assignment, Submission
from tests.factories import COLD_WARM, client_for, climb, make_class, make_pupil

TO_WARM = COLD_WARM[1:]


@pytest.fixture
def api(browser):
    def call(route, row, data=None, method="post"):
        url = reverse(f"api-{route}", args=[row.pk])
        if data is None:
            return browser.get(url)
        return getattr(browser, method)(url, data, content_type="application/json")

    return call


def test_a_submission_and_its_log_can_be_read(api, assignment, puzzle, pupil):
    submission = climb(puzzle, pupil, "cald", *TO_WARM)
    (listed,) = api("submissions", assignment).json()["results"]
    assert listed == api("submission", submission).json()
    assert (listed["ladder"], listed["final_marks"], listed["par"]) == (COLD_WARM, 8, 4)
    assert "ticket" not in listed
    first = api("submission-entries", submission).json()["results"][0]
    assert (first["word"], first["outcome"], first["faults"]) == ("cald", "refused", ["not_a_word"])


def test_an_override_and_a_comment_change_independently(api, puzzle, pupil):
    submission = climb(puzzle, pupil, *TO_WARM)
    assert api("submission", submission, {"override": 5}, "patch").json()["final_marks"] == 5
    assert api("submission", submission, {"comment": "Good"}, "patch").json()["override"] == 5
    assert api("submission", submission, {}, "patch").json()["comment"] == "Good"
    assert api("submission", submission, {"override": 9}, "patch").status_code == 400
    assert api("submission", submission, {"override": None}, "patch").json()["final_marks"] == 8
    assert api("submission-reopen", submission, {}).json()["reopened"]


def test_the_live_list_follows_a_mark_for_a_pupil_who_has_not_started(
    api, assignment, pupil, classmate
):
    made = api("marks", assignment, {"pupil": pupil.pk, "override": 3}).json()
    live = api("live", assignment).json()["results"]
    assert [(each["state"], each["marks"], each["submission"]) for each in live] == [
        ("done", 3, made["id"]),
        ("not_started", None, None),
    ]


def test_paper_replaces_online_work_only_when_told_to(api, assignment, puzzle, pupil):
    climb(puzzle, pupil, "bold")
    sheet = {"pupil": pupil.pk, "words": "cord, card, ward"}
    assert api("paper", assignment, sheet).status_code == 409
    assert api("paper", assignment, sheet | {"replace": True}).json()["marks"] == 8
    assert api("routes", assignment).json()["ladders"] == [COLD_WARM]


def test_a_refused_word_can_be_accepted(api, assignment, puzzle, pupil):
    enter_from_paper(puzzle, pupil, "cald card ward")
    (refused,) = api("refused-words", assignment).json()["results"]
    (change,) = api("accept-word", assignment, {"word": refused["word"]}).json()["changes"]
    assert (change["marks_before"], change["marks_after"]) == (3, 8)


def test_reports_and_the_gradebook_have_the_pages_figures(
    api, browser, school_class, puzzle, pupil
):
    climb(puzzle, pupil, "cald", *TO_WARM)
    assert api("class-report", school_class).json()["pupils"][0]["faults"] == {"not_a_word": 1}
    assert {"box": 1, "tries": 2, "wrong": 1} in api("pupil-report", pupil).json()["positions"]
    assert api("gradebook", school_class).json()["results"][0]["grades"][0]["marks"] == 8
    url = reverse("api-gradebook-csv", args=[school_class.pk])
    assert "Okafor,Ada,8" in browser.get(url, headers={"Accept": "text/csv"}).text


def test_a_follow_up_needs_a_known_grapheme(api, school_class, pupil):
    sent = {"pupils": [pupil.pk], "graphemes": ["zzz"]}
    assert api("follow-up", school_class, sent).status_code == 400
    made = api("follow-up", school_class, sent | {"graphemes": ["sh"]}).json()
    assert Assignment.objects.get(pk=made["assignment"]).kind == "phonics"


def test_another_teachers_pupil_named_in_a_body_is_not_found(api, other_teacher, assignment):
    stranger = make_pupil(make_class(other_teacher))
    for pk in (stranger.pk, 10**30):
        sent = {"pupil": pk, "pupils": [pk], "override": 1, "words": "cord", "graphemes": ["sh"]}
        assert api("marks", assignment, sent).status_code == 404
        assert api("paper", assignment, sent).status_code == 404
        assert api("follow-up", assignment.school_class, sent).status_code == 404
    assert not Submission.objects.exists()


def test_a_pupil_can_neither_read_verdicts_nor_mark_herself(puzzle, pupil):
    submission, own = climb(puzzle, pupil, "cord"), client_for(pupil)
    url = reverse("api-submission", args=[submission.pk])
    assert own.get(url).status_code == 404
    assert own.patch(url, {"override": 8}, content_type="application/json").status_code == 404
