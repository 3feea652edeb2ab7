"""A class's page, the pupil's home and the gradebook, with a year's assignments."""

from datetime import timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from classroom.answers.log import reopen
from classroom.assignments.extensions import give_more_time
from classroom.models import Puzzle, Submission
from classroom.reports.gradebook import gradebook
from tests.factories import (
    COLD_WARM,
    client_for,
    climb,
    make_assignment,
    make_class,
    make_pupil,
    make_teacher,
)
from tests.school_year import make_year

DAY = timedelta(days=1)


@pytest.fixture
def teacher(db):
    return make_teacher("Rivera")


def test_more_assignments_take_no_more_queries(teacher):
    def queries(school_class):
        pupil, page = school_class.pupils.all()[0], f"/classes/{school_class.pk}/"
        counts = []
        for user, path in ((teacher, page), (pupil, "/my/"), (teacher, f"{page}gradebook/")):
            client = client_for(user)
            with CaptureQueriesContext(connection) as captured:
                assert client.get(path).status_code == 200
            counts.append(len(captured))
        return counts

    few, many = (queries(make_year(teacher, size, pupils=4, in_series=5)) for size in (19, 60))
    # A look-up with nothing to look for is skipped, so the counts need not be equal.
    assert all(large <= small + 3 for small, large in zip(few, many, strict=True))
    assert max(many) <= 22


def test_each_page_of_the_gradebook_has_the_whole_totals(teacher):
    school_class = make_year(teacher, 30, pupils=4, own_every=3)
    first, second, *_others = school_class.pupils.all()
    Submission.objects.filter(pupil=first, puzzle__position=2).update(override=1)
    Submission.objects.filter(pupil=first, puzzle__position=3).update(started_at=None)
    second.own_puzzles.filter(submissions=None).delete()
    unfinished = make_assignment(school_class, [COLD_WARM, ["cat", "cot"]])
    own_list = {"position": Puzzle.MISSED_WORDS_POSITION, "status": "ready", "key": ["on", "in"]}
    unfinished.puzzles.create(pupil=second, start="on", end="in", **own_list)
    for pupil in (first, second):
        climb(unfinished.puzzles.all()[0], pupil, "cord")
    book, columns = gradebook(school_class), []
    for number in (1, 2, 3):
        page = client_for(teacher).get(f"/classes/{school_class.pk}/gradebook/?page={number}")
        totals = [(total.marks, total.full_marks) for _line, total in page.context["rows"]]
        assert totals == [(line.marks, line.full_marks) for line in book.lines]
        columns += page.context["assignments"]
    assert columns == book.assignments[::-1]


def test_the_teacher_sees_now_and_next_first_and_a_series_as_one_line(teacher):
    school_class = make_year(teacher, 40, pupils=1, to_come=10, in_series=20)
    oldest = school_class.assignments.earliest("opens_at")
    make_assignment(school_class, title="Unready", assigned_at=None)
    give_more_time(oldest, school_class.pupils.get(), timezone.now() + DAY)

    def sections(query=""):
        page = client_for(teacher).get(f"/classes/{school_class.pk}/{query}")
        return {each["name"]: each["lines"] for each in page.context["sections"]}

    shown = sections()
    assert list(shown) == ["now", "next", "drafts", "earlier"]
    today, extended = (line.summary.assignment for line in shown["now"])
    assert (today.day, extended) == (timezone.localdate(timezone=school_class.zone), oldest)
    assert [len(line.series.days) for line in shown["next"]] == [20]
    assert len(shown["earlier"]) == 6
    assert len(sections("?show=earlier")["earlier"]) == 19


def test_a_child_sees_today_then_what_is_soon_and_the_rest_on_other_pages(teacher):
    school_class, now = make_class(teacher), timezone.now()
    pupil = make_pupil(school_class)

    def opened(title, days_ago, **fields):
        return make_assignment(
            school_class, title=title, assigned_at=now - days_ago * DAY, **fields
        )

    def titles(name, query=""):
        page = client_for(pupil).get(f"/my/{query}")
        return [work.assignment.title for work in page.context[name]]

    opened("Today", 0)
    opened("Next week", 2, due_at=now + 7 * DAY)
    opened("Soon", 3, due_at=now + 2 * DAY)
    opened("Test", 90, mode="test")
    reopen(climb(opened("Reopened", 80).puzzles.get(), pupil, "<hand_in>"))
    for number in range(8):
        opened(f"Missed {number}", 5 + number, due_at=now - 2 * DAY)
        climb(opened(f"Done {number}", 5).puzzles.get(), pupil, *COLD_WARM[1:])
    assert titles("to_do") == ["Today", "Soon", "Next week", "Reopened", "Test"]
    assert titles("to_do", "?show=to-do&page=2") == ["Missed 5", "Missed 6", "Missed 7"]
    assert titles("done") == ["Done 7", "Done 6", "Done 5", "Done 4"]
    assert len(titles("done", "?show=done")) == 8
