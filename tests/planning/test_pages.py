import pytest

from classroom.jobs.runner import drain
from classroom.models import Series
from classroom.planning.lookups import days_of
from tests.factories import client_for, make_assignment, make_class


def send(teacher, school_class, **fields):
    """The form as a browser sends it, with every field that was left alone."""
    client, path = client_for(teacher), f"/classes/{school_class.pk}/series/new/"
    form = client.get(path).context["form"]
    usual = {each.name: each.value() for each in form if each.value() not in (None, False)}
    days = {"first_day": "2030-01-07", "last_day": "2030-01-08"}
    response = client.post(path, usual | days | fields, follow=True)
    drain()
    return response


@pytest.mark.parametrize("lexicon", ["en", "de", "fr"])
@pytest.mark.parametrize(
    ("source", "kind"), [("library", "clue"), ("lessons", "phonics"), ("generator", "carroll")]
)
def test_the_defaults_of_each_source_can_be_assigned(teacher, school_class, lexicon, source, kind):
    school_class.lexicon = school_class.language = lexicon
    school_class.save()
    send(teacher, school_class, series_source=source, due_after="0")
    series = Series.objects.get()
    page = client_for(teacher).post(f"/series/{series.pk}/assign/", follow=True)
    assert "2 days are assigned" in page.text
    for day in days_of(series):
        assert (day.kind, day.lexicon) == (kind, lexicon)
        assert day.due_at.astimezone(school_class.zone).date() == day.day


def test_a_built_in_spelling_list_is_shared_out_whole(teacher, school_class):
    fields = {"kind": "spelling", "source": "spelling", "spelling_list": "years-3-4"}
    send(teacher, school_class, series_source="generator", last_day="2030-01-18", **fields)
    shares = [each["words"] for each in Series.objects.get().wish["days"].values()]
    assert list(map(len, shares)) == [10] * 10 and shares[0] != shares[1]


def test_a_refused_form_keeps_what_was_typed(teacher, school_class):
    page = send(teacher, school_class, holidays="3 May\nEaster <b>", title="Spring")
    assert "“Easter &lt;b&gt;” is not a date" in page.text and 'value="Spring"' in page.text
    assert not Series.objects.exists()


def test_the_next_series_starts_where_the_last_ends(plan, teacher, school_class):
    plan(weekdays=[2, 4], holidays=["15 Jan"])
    form = client_for(teacher).get(f"/classes/{school_class.pk}/series/new/").context["form"]
    assert (str(form["first_day"].value()), form["weekdays"].value()) == ("2030-01-17", [2, 4])


def test_a_series_that_came_whole_swaps_as_any_assignment(api, school_class):
    series = school_class.series.create(title="From a set")
    day = make_assignment(school_class, series=series, assigned_at=None)
    api(f"assignments/{day.pk}/swap-day", 202)
    drain()
    assert day.puzzles.get().start != "cold"


def test_the_form_starts_from_the_last_series_choices(teacher, school_class):
    send(teacher, school_class, mode="test", help_level="fill", due_after="0", title="Spring")
    page = client_for(teacher).get(f"/classes/{school_class.pk}/series/new/")
    form = page.context["form"]
    assert [form[name].value() for name in ("help_level", "due_after")] == ["fill", 0]
    assert "They make this a test." in page.text and not form["title"].value()
    assert form.open_folds() == {"marks", "audience"}


def test_other_classes_get_a_series_of_their_own_once(plan, api, teacher):
    series = plan()
    first = days_of(series)[0].puzzles.get()
    wrens = make_class(teacher, "Wrens", time_zone="Asia/Tokyo")
    owls = make_class(teacher, "Owls", avoid=[first.key[2]])
    for _again in range(2):
        page = client_for(teacher).post(
            f"/series/{series.pk}/assign/", {"also": [wrens.pk, owls.pk]}, follow=True
        )
        assert "Also assigned to Wrens." in page.text and "Not yet assigned to Owls." in page.text
    drain()
    days = list(days_of(wrens.series.get()))
    assert [(d.title, d.day) for d in days] == [(d.title, d.day) for d in days_of(series)]
    assert {f"{d.opens_at.astimezone(wrens.zone):%H:%M}" for d in days if d.assigned_at} == {
        "08:30"
    }
    held = days_of(owls.series.get())[0]
    assert not held.assigned_at and first.key[2] not in held.puzzles.get().key
    api(f"assignments/{days[0].pk}/swap-day", 202)
    drain()
    assert days[0].puzzles.get().key != first.key == days_of(series)[0].puzzles.get().key
