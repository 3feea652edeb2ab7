from datetime import UTC, datetime

import pytest

from classroom.planning.lookups import days_of
from tests.factories import client_for, climb, make_assignment


@pytest.fixture
def days(plan):
    return list(days_of(plan(title="Ladder", due_at="2030-01-07T15:00", holidays=["14 Jan"])))


def dates(days):
    for day in days:
        day.refresh_from_db()
        assert day.title == f"Ladder, January {day.day.day}"
        assert day.due_at.astimezone(day.school_class.zone).date() == day.day
    return [day.day.day for day in days]


def test_a_day_changes_places_with_the_one_that_is_there(api, days):
    api(f"assignments/{days[0].pk}/move-day", day="2030-01-09")
    assert dates(days) == [9, 8, 7, 10, 11]


def test_the_rest_shift_over_weekend_and_holiday_and_back(api, days):
    api(f"assignments/{days[2].pk}/move-day", day="2030-01-11", with_rest=True)
    assert dates(days) == [7, 8, 11, 15, 16]
    api(f"assignments/{days[2].pk}/move-day", 409, day="2030-01-08", with_rest=True)
    api(f"assignments/{days[2].pk}/move-day", day="2030-01-09", with_rest=True)
    assert dates(days) == [7, 8, 9, 10, 11]


def test_begun_work_stays_put(api, days, pupil):
    climb(days[2].puzzles.get(), pupil)
    api(f"assignments/{days[2].pk}/move-day", 409, day="2030-01-21")
    api(f"assignments/{days[0].pk}/move-day", 409, day="2030-01-09")
    assert (
        api(f"assignments/{days[0].pk}/move-day", day="2030-01-08", with_rest=True)["stayed"] == 1
    )
    assert dates(days) == [8, 10, 9, 11, 15]


def test_a_pupils_own_due_time_follows(api, days, pupil):
    own = days[0].extensions.create(pupil=pupil, due_at=datetime(2030, 1, 8, 12, tzinfo=UTC))
    api(f"assignments/{days[0].pk}/move-day", day="2030-01-21")
    own.refresh_from_db()
    assert own.due_at == datetime(2030, 1, 22, 12, tzinfo=UTC)


def test_the_title_follows_a_change_of_options_too(days, teacher):
    times = {"opens_at": "2030-01-21T08:30", "due_at": "2030-01-21T15:00"}
    client_for(teacher).patch(f"/api/v1/assignments/{days[0].pk}/", times, "application/json")
    assert dates(days[:1]) == [21]


def test_the_week_holds_every_dated_assignment(days, teacher, school_class):
    make_assignment(school_class, title="Homework", due_at=datetime(2030, 1, 12, 12, tzinfo=UTC))
    make_assignment(school_class, title="Undated")
    client, path = client_for(teacher), f"/classes/{school_class.pk}/plan/?week=2030-01-09"
    listed = client.get(f"/api/v1{path}").json()["days"]
    assert [day["date"][-2:] for day in listed] == ["07", "08", "09", "10", "11", "12"]
    page = client.get(path).text
    assert "Homework" in page and "Sat 12" in page and "Undated" not in page
