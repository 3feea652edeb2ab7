from datetime import UTC, datetime

import pytest
from django.core.exceptions import ValidationError

from classroom.assignments.options import change_options
from classroom.errors import Conflict
from classroom.jobs.runner import drain
from classroom.models import Assignment, Group
from tests.assignments.conftest import between, typed
from tests.factories import climb, make_class, make_pupil

at = datetime.fromisoformat


@pytest.fixture
def berlin(teacher):
    return make_class(teacher, time_zone="Europe/Berlin", language="de", lexicon="de")


def test_times_follow_the_class_s_clock_across_a_change(draft, berlin):
    assignment = draft(None, berlin, opens_at=at("2027-03-27T09:00"), due_at=at("2027-03-28T09:00"))
    assert assignment.opens_at == datetime(2027, 3, 27, 8, tzinfo=UTC)
    assert assignment.due_at == datetime(2027, 3, 28, 7, tzinfo=UTC)


def test_a_time_that_the_clocks_skip_is_refused(draft, berlin):
    with pytest.raises(ValidationError, match="no 02:30 on that day in Europe/Berlin"):
        draft(None, berlin, due_at=at("2027-03-28T02:30"))


def test_an_hour_that_comes_twice_is_read_in_the_pupils_favour(draft, berlin):
    twice = at("2027-10-31T02:30")
    assignment = draft(None, berlin, opens_at=twice, due_at=twice)
    assert (assignment.opens_at.hour, assignment.due_at.hour) == (0, 1)


@pytest.mark.parametrize(
    ("options", "field"),
    [
        ({"opens_at": at("2027-01-02T09:00"), "due_at": at("2027-01-01T09:00")}, "due_at"),
        ({"due_at": at("9999-12-31T23:59")}, "due_at"),
        ({"key_release": "after_due"}, "due_at"),
        ({"whole_class": False}, "pupils"),
        ({"group_help": {"999": "box"}}, "group_help"),
        ({"kind": "phonics"}, "graphemes"),
        ({"kind": "phonics", "graphemes": ["igh"], "lexicon": "de"}, "lexicon"),
    ],
)
def test_options_that_do_not_go_together_name_their_field(draft, options, field):
    with pytest.raises(ValidationError) as refusal:
        draft(**options)
    assert list(refusal.value.message_dict) == [field]


def test_pupils_of_another_class_cannot_be_chosen(draft, berlin):
    with pytest.raises(ValidationError, match="only from this class"):
        draft(whole_class=False, pupils=[make_pupil(berlin)])


def test_a_group_and_single_pupils_make_the_audience(draft, school_class, pupil, classmate):
    make_pupil(school_class, "Cleo")
    group = Group.objects.create(school_class=school_class, name="Owls")
    group.pupils.add(pupil)
    assignment = draft(whole_class=False, groups=[group], pupils=[classmate])
    assert list(assignment.audience()) == [pupil, classmate]


def test_a_test_starts_without_hints(draft):
    assert [draft(mode=mode).hints for mode in ("practice", "test")] == [True, False]


def test_the_default_title_does_not_give_a_hidden_end_away(draft):
    assert draft(between("cold", "warm")).title == "From cold to warm"
    assert "warm" not in draft(between("cold", "warm"), kind="clue", hide_end=True).title


def test_new_rules_replace_only_the_keys_that_they_spoil(draft, teacher):
    assignment = draft(typed("cat cot cog dog dig"))
    for avoided, is_kept in ("hat", True), ("cog", False):
        change_options(teacher, assignment, {"avoid": [avoided]})
        drain()
        puzzle = assignment.puzzles.get()
        assert (puzzle.status, "cog" in puzzle.key) == ("ready", is_kept)


@pytest.mark.parametrize(
    "options",
    [{"level": "common"}, {"avoid": ["cord"]}, {"mode": "test"}, {"own_ladders": True}],
    ids=lambda options: next(iter(options)),
)
def test_rules_are_frozen_once_there_is_an_answer(assignment, teacher, pupil, options):
    climb(assignment.puzzles.get(), pupil, "cord")
    with pytest.raises(Conflict):
        change_options(teacher, assignment, {**options, "title": "Other"})
    assert Assignment.objects.get().title == "Warm up"


def test_times_and_help_may_change_during_the_lesson(assignment, teacher, pupil):
    climb(assignment.puzzles.get(), pupil, "cord")
    options = {"help_level": "fill", "due_at": at("2030-01-01T09:00"), "level": "all"}
    change_options(teacher, assignment, options)
    assignment.refresh_from_db()
    assert (assignment.help_level, assignment.due_at.year) == ("fill", 2030)
    assert assignment.puzzles.get().status == "ready"
