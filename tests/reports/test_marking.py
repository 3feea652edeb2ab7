import re
from datetime import timedelta

import pytest
from django.urls import reverse
from django.utils import timezone

from classroom.answers.paper import enter_from_paper
from classroom.jobs.runner import drain
from classroom.models import Job, Submission
from classroom.reports.marking import give_mark
from classroom.reports.refusals import refused_words
from classroom.reports.standings import standings
from tests.factories import COLD_WARM, climb, make_assignment, make_class, make_pupil

TO_WARM = COLD_WARM[1:]


def unfolded(html):
    return re.sub(r"<details.*?</details>", "", html, flags=re.DOTALL)


def test_answers_show_marks_and_flags(browser, school_class, pupil, classmate):
    assignment = make_assignment(school_class, due_at=timezone.now() - timedelta(hours=1))
    climb(assignment.puzzles.get(), pupil, *TO_WARM)
    enter_from_paper(assignment.puzzles.get(), classmate, "cord")
    page = browser.get(reverse("assignment-answers", args=[assignment.pk])).text
    _, ada, ben = page.split("<tbody")
    assert ("Late" in ada, "On paper" in ada, "<strong>8</strong> / 8" in ada) == (1, 0, 1)
    assert ("Late" in ben, "On paper" in ben) == (0, 1)


def test_refused_words_come_by_frequency(assignment, puzzle, pupil, classmate):
    climb(puzzle, pupil, "cald", "cald", "cald", "colb", "warm")
    climb(puzzle, classmate, "colb")
    assert [(w.word, w.pupils, w.tries, w.acceptable) for w in refused_words(assignment)] == [
        ("colb", 2, 2, True),
        ("cald", 1, 3, True),
        ("warm", 1, 1, False),
    ]


def test_a_blocked_word_is_only_ever_shown_folded_away(browser, assignment, puzzle, pupil):
    climb(puzzle, pupil, "shit")
    enter_from_paper(puzzle, pupil, "shit cord")
    submission = climb(puzzle, pupil, "shit")  # after the hand-in: set aside, and never judged
    answers = browser.get(reverse("assignment-answers", args=[assignment.pk])).text
    log = browser.get(submission.get_absolute_url()).text
    paper = browser.get(reverse("assignment-paper", args=[assignment.pk])).text
    assert "shit" in answers
    assert log.count("shit") == 3
    assert "shit" not in unfolded(answers) + unfolded(log) + paper


def test_accepting_a_word_says_what_changed_and_keeps_overrides(
    browser, assignment, puzzle, pupil, classmate
):
    for each in (pupil, classmate):
        overridden = enter_from_paper(puzzle, each, "cald card ward")
    Submission.objects.filter(pk=overridden.pk).update(override=5)
    page = browser.post(reverse("assignment-accept", args=[assignment.pk]), {"word": "cald"})
    assert "Marks went from 3 to 8." in page.text
    assert "Your mark of 5 stays." in page.text
    assert [s.final_marks for s in Submission.objects.all()] == [8, 5]
    assert refused_words(assignment) == []


def test_accepting_for_the_class_reaches_its_other_assignments(browser, assignment, pupil):
    other = make_assignment(assignment.school_class, title="Last week")
    enter_from_paper(other.puzzles.get(), pupil, "cald card ward")
    url = reverse("assignment-accept", args=[assignment.pk])
    assert "Last week" in browser.post(url, {"word": "cald", "for_class": ""}).text
    assert Submission.objects.get().marks == 8


def test_many_answers_are_marked_again_by_a_job_whose_progress_shows(
    browser, assignment, puzzle, pupil, monkeypatch
):
    monkeypatch.setattr("classroom.reports.accepted_words.ANSWERS_AT_ONCE", 0)
    enter_from_paper(puzzle, pupil, "cald card ward")
    url = browser.post(reverse("assignment-accept", args=[assignment.pk]), {"word": "cald"}).url
    bar = reverse("job-progress", args=[Job.objects.get().pk])
    assert bar in browser.get(url).text
    assert "<progress" in browser.get(bar).text
    drain()
    assert browser.get(bar).headers["HX-Refresh"] == "true"
    assert "Marks went from 3 to 8." in browser.get(url).text


def test_what_is_no_word_cannot_be_accepted(browser, assignment):
    url = reverse("assignment-accept", args=[assignment.pk])
    assert "Only a word of 2 to 15" in browser.post(url, {"word": "c0ld"}, follow=True).text


def test_the_log_tells_everything_in_order(browser, puzzle, pupil):
    submission = climb(puzzle, pupil, "cald", "cord", "<back>", "<hint>", "<hand_in>", "card")
    page = browser.get(submission.get_absolute_url())
    assert [line.label for line in page.context["log"]] == [
        *("Refused", "Step 1", "Went back", "Hint", "Handed in", "Set aside")
    ]
    assert "“cald” is not in our word list" in page.text


def test_a_mark_never_overwrites_what_the_pupil_stored_meanwhile(assignment, puzzle, pupil):
    climb(puzzle, pupil, "cord")
    as_the_teacher_saw_it = standings(assignment)[0].answers[0]
    climb(puzzle, pupil, "card")
    give_mark(as_the_teacher_saw_it, override=6, comment="Nearly")
    stored = Submission.objects.get()
    assert (stored.ladder, stored.override, stored.comment) == (COLD_WARM[:3], 6, "Nearly")


def test_a_pupil_who_has_not_started_can_be_given_a_mark(browser, assignment, pupil, classmate):
    url = reverse("assignment-answer", args=[assignment.pk, pupil.pk, 1])
    assert browser.get(url).status_code == 200
    assert not Submission.objects.exists()
    response = browser.post(url, {"override": "0", "then_next": ""})
    assert response.url == reverse("assignment-answer", args=[assignment.pk, classmate.pk, 1])
    assert [standing.marks for standing in standings(assignment)] == [0, None]


@pytest.mark.parametrize("mark", ["9", "-1", "seven", "9" * 30])
def test_a_mark_out_of_range_is_refused_and_the_comment_kept_on_screen(
    browser, puzzle, pupil, mark
):
    submission = climb(puzzle, pupil, *TO_WARM)
    page = browser.post(submission.get_absolute_url(), {"override": mark, "comment": "Lovely"})
    assert "override" in page.context["form"].errors
    assert "Lovely" in page.text
    assert Submission.objects.get().override is None


def test_an_emptied_mark_gives_back_the_ladders_own(browser, puzzle, pupil):
    url = climb(puzzle, pupil, *TO_WARM).get_absolute_url()
    browser.post(url, {"override": "2"})
    assert Submission.objects.get().final_marks == 2
    browser.post(url, {"override": ""})
    assert Submission.objects.get().final_marks == 8


def test_a_reopened_ladder_can_be_climbed_on(browser, puzzle, pupil):
    submission = climb(puzzle, pupil, "cord", "<hand_in>")
    browser.post(reverse("submission-reopen", args=[submission.pk]))
    assert climb(puzzle, pupil, "card", "ward", "warm").marks == 8


def test_paper_asks_before_it_replaces_online_work(browser, assignment, puzzle, pupil):
    climb(puzzle, pupil, "bold")
    url = reverse("assignment-paper-answer", args=[assignment.pk, pupil.pk, 1])
    assert "Press Enter again" in browser.post(url, {"words": "cord card ward"}).text
    assert Submission.objects.get().ladder == ["cold", "bold"]
    assert "8 / 8" in browser.post(url, {"words": "cord card ward", "replace": "on"}).text
    assert "Not in the word list" in browser.post(url, {"words": "cord cxrd ward"}).text


@pytest.mark.parametrize(("words", "cause"), [("", "Type the words"), ("a" * 2000, "at most 1500")])
def test_bad_paper_input_names_its_cause(browser, assignment, pupil, words, cause):
    url = reverse("assignment-paper-answer", args=[assignment.pk, pupil.pk, 1])
    assert cause in browser.post(url, {"words": words}).text


def test_paper_shows_and_marks_each_pupils_own_ladder(browser, school_class, pupil, classmate):
    assignment = make_assignment(school_class, own_ladders=True)
    page = browser.get(reverse("assignment-paper", args=[assignment.pk])).text
    own = assignment.puzzles.get(pupil=classmate)
    assert f'value="{own.key[1]}"' in page and f"{own.start} → {own.end}" in page
    assert "cold → warm" not in page
    url = reverse("assignment-paper-answer", args=[assignment.pk, classmate.pk, 1])
    assert "8 / 8" in browser.post(url, {"words": " ".join(own.key)}).text


def test_a_pupil_of_another_class_cannot_be_marked(browser, teacher, assignment):
    outsider = make_pupil(make_class(teacher, "Wrens"))
    for route in ("assignment-answer", "assignment-paper-answer"):
        url = reverse(route, args=[assignment.pk, outsider.pk, 1])
        assert browser.post(url, {"override": 1, "words": "cord"}).status_code == 404


def test_a_draft_says_what_to_do_next(browser, school_class, pupil):
    draft = make_assignment(school_class, assigned_at=None)
    for route in ("assignment-live", "assignment-answers", "assignment-paper"):
        assert "Not assigned yet" in browser.get(reverse(route, args=[draft.pk])).text
