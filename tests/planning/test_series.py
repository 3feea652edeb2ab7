from datetime import date, timedelta

import pytest
from django.utils import timezone

from classroom.assignments.lessons import lesson_of_class, schemes_for
from classroom.assignments.titles import day_title, redated_title
from classroom.classes.erasure import begin_erasing_class, empty_bin
from classroom.classes.exports import class_data
from classroom.classes.purge import purge
from classroom.jobs.runner import drain
from classroom.models import Assignment, Puzzle, Series
from classroom.planning.lesson_runs import next_lesson
from classroom.planning.lifecycle import forget_empty_series
from classroom.planning.lookups import days_of
from classroom.planning.overview import series_days
from classroom.teaching.today import todays_set
from ladders import library_ladders
from ladders.library import ladder_between
from tests.factories import client_for, make_assignment

SUGGESTED = {"source": "suggest", "preset": "first"}


def ends(series):
    puzzles = Puzzle.objects.filter(assignment__series=series, status="ready")
    return list(puzzles.order_by("assignment__opens_at").values_list("start", "end"))


def set_class(school_class, **fields):
    vars(school_class).update(fields)
    school_class.save()


def test_each_day_opens_by_the_wall_clock_and_has_its_own_title(api, school_class):
    set_class(school_class, time_zone="Europe/Berlin", language="de")
    made = api(
        f"classes/{school_class.pk}/series",
        201,
        first_day="2030-03-28",
        last_day="2030-04-04",
        weekdays=[1, 4],
        opens="08:30",
        due_at="2030-03-28T15:00",
        title="Leiter",
        holidays=["Ausflug: 4.4."],
    )
    days = [day["assignment"] for day in made["days"]]
    assert [(day["title"], day["state"], day["opens_at"], day["due_at"]) for day in days] == [
        ("Leiter, 28. März", "draft", "2030-03-28T07:30:00Z", "2030-03-28T14:00:00Z"),
        ("Leiter, 1. April", "draft", "2030-04-01T06:30:00Z", "2030-04-01T13:00:00Z"),
    ]


def test_the_class_keeps_its_holidays(plan):
    plan(holidays=["8-10 Jan"])
    assert [day.day.day for day in days_of(plan())] == [7, 11]


@pytest.mark.parametrize(
    "fields",
    [
        {"last_day": "2030-01-06"},
        {"last_day": "2031-01-06"},
        {"last_day": "9999-12-31"},
        {"weekdays": [7]},
        {"weekdays": []},
        {"holidays": ["soon"]},
        {"due_at": "2030-01-06T10:00"},
        {"ladders": {"source": "words", "start": "cold", "end": "warm"}},
        {"ladders": {"source": "typed", "text": "cat cot"}},
        {"source": "lessons", "lesson": "none"},
    ],
)
def test_a_refused_series_leaves_nothing(api, school_class, fields):
    week = {"first_day": "2030-01-07", "last_day": "2030-01-11"}
    api(f"classes/{school_class.pk}/series", 400, **week | fields)
    assert not Assignment.objects.exists() and not Series.objects.exists()


@pytest.mark.parametrize(
    ("zone", "seasons"),
    [("Europe/London", {"winter"}), ("Australia/Sydney", {"summer"}), ("Asia/Singapore", set())],
)
def test_the_library_minds_the_season(plan, school_class, zone, seasons):
    set_class(school_class, time_zone=zone)
    series = plan(last_day="2030-02-01")
    ladders = [ladder_between(*pair, "en") for pair in ends(series)]
    assert {ladder.season for ladder in ladders} - {""} == seasons
    assert len(set(ladders)) == 20
    first = days_of(series)[0]
    assert first.title == day_title(first, ladders[0].title, date(2030, 1, 7))


def test_a_band_that_runs_out_is_followed_by_easier_then_new_ladders(plan, teacher, school_class):
    set_class(school_class, lexicon="fr")
    band = [each for each in library_ladders("fr") if each.ages == "9-11" and not each.season]
    make_assignment(school_class, [band[0].key])
    series = plan(last_day="2030-02-15")
    assert len(set(ends(series))) == 30 and (band[0].start, band[0].end) not in ends(series)
    for day, pair in zip(series_days(teacher, series), ends(series), strict=True):
        ladder = ladder_between(*pair, "fr")
        assert day.name == (ladder.title if ladder else "Clue ladders")
        assert ("Easier" in day.note) == bool(ladder and ladder.ages == "6-8")
        assert ("without a theme" in day.note) == (ladder is None)
    assert ladder is None and "Easier" in str(series.wish["notes"])


def test_a_title_and_its_date_read_well_and_come_apart(school_class):
    set_class(school_class, language="fr")
    day = make_assignment(school_class)
    day.title = day_title(day, "À vos marques !", date(2030, 3, 1))
    assert day.title == "À vos marques ! 1er mars"
    assert redated_title(day, date(2030, 3, 1), date(2030, 3, 4)) == "À vos marques ! 4 mars"


@pytest.mark.parametrize(
    "fields",
    [
        {"ladders": SUGGESTED | {"seed": 1}},
        {"ladders": {"source": "classics"}},
        {"kind": "clue", "ladders": SUGGESTED | {"seed": 1}},
        {"kind": "picture", "ladders": {"source": "suggest", "length": 3, "seed": 1}},
        {"kind": "phonics", "lesson": "ufli-45", "ladders": {"source": "suggest", "seed": 1}},
    ],
)
def test_no_generator_repeats_what_the_class_has_had(plan, fields):
    pairs = ends(plan(**fields)) + ends(plan(**fields))
    assert len(set(map(frozenset, pairs))) == len(pairs) == 10


def test_her_own_material_is_shared_out(plan):
    typed = plan(last_day="2030-01-08", ladders={"source": "typed", "text": "cat cot\ndog dig"})
    assert ends(typed) == [("cat", "cot"), ("dog", "dig")]
    words = ["because", "people", "water", "again", "half", "money"]
    spelt = plan(
        last_day="2030-01-08", kind="spelling", ladders={"source": "spelling", "words": words}
    )
    for day, share in zip(days_of(spelt), (words[:3], words[3:]), strict=True):
        assert {word for each in day.puzzles.all() for word in each.key[1:]} >= set(share)


def test_the_class_reaches_each_lesson_when_its_day_opens(api, plan, teacher, school_class):
    set_class(school_class, lesson="ufli-44")
    series, schemes = plan(source="lessons", days_per_lesson=2), schemes_for(teacher)
    assert [day.lesson[5:] for day in days_of(series)] == ["45", "45", "46", "46", "47"]
    api(f"series/{series.pk}/assign")
    school_class.refresh_from_db()
    assert lesson_of_class(school_class, schemes).name == "ufli-44"
    assert next_lesson(school_class, schemes).name == "ufli-48"
    series.assignments.filter(lesson="ufli-45").update(opens_at=timezone.now())
    assert lesson_of_class(school_class, schemes).name == "ufli-45"
    api(f"classes/{school_class.pk}/assignments", 201, kind="phonics", lesson="ufli-42")
    school_class.refresh_from_db()
    assert lesson_of_class(school_class, schemes).name == "ufli-42"


def test_a_swap_brings_no_ladder_back_and_the_title_follows(api, plan):
    series = plan()
    day, seen = days_of(series)[0], set(ends(series))
    for _swap in range(3):
        api(f"assignments/{day.pk}/swap-day", 202)
        drain()
        assert ends(series)[0] not in seen
        seen.add(ends(series)[0])
    assert days_of(series)[0].title.startswith(ladder_between(*ends(series)[0], "en").title)


def test_a_swap_that_comes_too_late_changes_nothing(api, plan):
    series = plan()
    day, before = days_of(series)[0], ends(series)
    api(f"assignments/{day.pk}/swap-day", 202)
    series.assignments.filter(pk=day.pk).update(assigned_at=timezone.now(), opens_at=timezone.now())
    drain()
    assert ends(series) == before
    api(f"assignments/{day.pk}/swap-day", 409)


def test_all_are_assigned_or_none(api, plan, pupil):
    series = plan(ladders=SUGGESTED)
    wednesday = days_of(series)[2]
    wednesday.puzzles.all().delete()
    assert "January 9" in str(api(f"series/{series.pk}/assign", 409))
    assert not series.assignments.exclude(assigned_at=None).exists()
    api(f"assignments/{wednesday.pk}/swap-day", 202)
    drain()
    days = api(f"series/{series.pk}/assign")["days"]
    assert [day["assignment"]["state"] for day in days] == ["scheduled"] * 5
    assert not Assignment.objects.visible_to(pupil).exists()


def test_today_takes_the_days_ladder(api, plan, teacher, school_class):
    today = timezone.localdate(timezone=school_class.zone)
    around = {"first_day": str(today - timedelta(1)), "last_day": str(today + timedelta(1))}
    series = plan(weekdays=[1, 2, 3, 4, 5, 6, 7], opens="00:00", **around)
    api(f"series/{series.pk}/assign")
    make_assignment(school_class, title="Homework")
    assert todays_set(teacher, school_class).assignment == days_of(series)[1]


def test_the_bin_gives_back_a_series_without_its_dropped_day(api, plan, teacher):
    series, client = plan(), client_for(teacher)
    client.post(f"/assignments/{days_of(series)[0].pk}/drop-day/")
    client.post(f"/series/{series.pk}/delete/")
    assert client.get(series.get_absolute_url()).status_code == 404
    assert len(api(f"series/{series.pk}/restore")["days"]) == 4
    series.assignments.update(deleted_at=timezone.now() - timedelta(days=31))
    empty_bin()
    forget_empty_series()
    assert not Series.objects.exists()


def test_a_series_is_exported_and_erased_with_its_class(plan, school_class):
    series = plan(title="Spring", holidays=["8 Jan"])
    school_class.refresh_from_db()
    data = class_data(school_class)
    assert data["series"][0]["title"] == "Spring" and "2030-01-08" in data["class"]["holidays"]
    assert {each["series_id"] for each in data["assignments"]} == {series.pk}
    purge(begin_erasing_class(school_class))
    assert not Series.objects.exists()
