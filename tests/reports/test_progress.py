from datetime import timedelta

import pytest
from django.urls import reverse
from django.utils import timezone

from classroom.answers.paper import enter_from_paper
from classroom.classes.membership import move_pupils
from classroom.models import Assignment, Submission
from classroom.reports.progress import TryCount, class_report, pupil_report
from ladders.phonics.english import GRAPHEMES
from tests.factories import COLD_WARM, climb, make_assignment, make_class

TO_WARM = COLD_WARM[1:]


@pytest.fixture
def chain(school_class):
    key = ["ship", "chip", "chin", "bin"]
    return make_assignment(school_class, [key], kind="phonics", graphemes=list(GRAPHEMES))


def test_faults_are_counted_by_kind_position_and_vowel(school_class, puzzle, pupil):
    climb(puzzle, pupil, "cald", "cald", "colb", "qqqq", *TO_WARM)
    report = class_report(school_class)
    assert report.faults == {"not_a_word": 4, "many_changes": 1}
    assert report.by_box == {
        0: TryCount(1, 0),
        1: TryCount(3, 2),
        2: TryCount(1, 0),
        3: TryCount(2, 1),
    }
    assert (report.vowels, report.consonants) == (TryCount(3, 2), TryCount(4, 1))
    assert report.pupils[0].commonest_fault == "not_a_word"


def test_a_sheet_that_was_typed_again_counts_once(school_class, puzzle, pupil):
    enter_from_paper(puzzle, pupil, "cord cxrd ward")
    enter_from_paper(puzzle, pupil, "cord card ward")
    assert class_report(school_class).words == TryCount(4, 0)


def test_marks_over_time_follow_overrides_and_count_work_once_it_is_started(
    teacher, school_class, puzzle, pupil, classmate
):
    earlier = make_assignment(school_class, assigned_at=timezone.now() - timedelta(days=40))
    climb(earlier.puzzles.get(), classmate, *TO_WARM)
    lowered = climb(earlier.puzzles.get(), pupil, *TO_WARM)
    Submission.objects.filter(pk=lowered.pk).update(override=4)
    climb(puzzle, pupil, *TO_WARM)
    climb(puzzle, classmate, "cord")
    assert [r.score.percent for r in class_report(school_class).results] == [75, 56]
    assert [r.score.percent for r in class_report(school_class, days=30).results] == [56]
    own = pupil_report(teacher, pupil).results
    assert [(r.score.percent, r.class_percent) for r in own] == [(50, 75), (100, 56)]


def test_a_pupils_report_holds_only_work_in_the_teachers_classes(
    teacher, other_teacher, puzzle, pupil, chain
):
    climb(puzzle, pupil, "cald", *TO_WARM)
    climb(chain.puzzles.get(), pupil, "ship")
    new_class = make_class(other_teacher, "Wrens")
    move_pupils([pupil], new_class)
    report = pupil_report(other_teacher, pupil)
    assert (report.results, report.words, report.confusions) == ([], TryCount(), [])
    new_class.teachers.add(teacher)
    assert pupil_report(teacher, pupil).words == TryCount(6, 2)


def test_a_deleted_assignment_leaves_the_reports(teacher, school_class, puzzle, pupil):
    climb(puzzle, pupil, *TO_WARM)
    Assignment.objects.update(deleted_at=timezone.now())
    assert class_report(school_class).words == pupil_report(teacher, pupil).words == TryCount()


def test_confused_graphemes_are_found_for_each_pupil(school_class, chain, pupil, classmate):
    climb(chain.puzzles.get(), pupil, "ship", "chip", "shin", "chin", "ben")
    climb(chain.puzzles.get(), classmate, "chip", "shin")
    report = class_report(school_class)
    assert [(c.wanted, c.given, c.times, c.pupil_ids) for c in report.confusions] == [
        ("ch", "sh", 3, [pupil.pk, classmate.pk]),
        ("i", "e", 1, [pupil.pk]),
    ]
    assert [(c.wanted, c.times) for c in report.pupils[1].confusions] == [("ch", 1)]


def test_one_click_drafts_a_follow_up_for_the_pupil(browser, school_class, chain, pupil, classmate):
    climb(chain.puzzles.get(), pupil, "ship")
    page = browser.get(reverse("pupil-report", args=[pupil.pk]))
    assert 'name="graphemes" value="ch"' in page.text
    sent = {"pupils": [pupil.pk], "graphemes": page.context["graphemes"]}
    response = browser.post(reverse("class-follow-up", args=[school_class.pk]), sent)
    made = Assignment.objects.exclude(pk=chain.pk).get()
    assert response.url == made.get_absolute_url()
    assert (made.title, list(made.audience())) == ("Practise ch, sh", [pupil])


def test_a_follow_up_is_only_for_the_classs_own_pupils(browser, teacher, pupil):
    url = reverse("class-follow-up", args=[make_class(teacher, "Wrens").pk])
    assert browser.post(url, {"pupils": [pupil.pk], "graphemes": ["sh"]}).status_code == 404


def test_charts_keep_their_decimal_points_in_german(browser, school_class, puzzle, pupil):
    climb(puzzle, pupil, *TO_WARM)
    browser.post(reverse("set-language"), {"language": "de", "next": "/"})
    page = browser.get(reverse("class-report", args=[school_class.pk])).text
    assert 'lang="de">\n<head>' in page
    assert 'cx="53.00%"' in page
