"""Which ladders Today starts."""

from datetime import UTC, datetime, timedelta

import pytest

from classroom.assignments.lessons import usual_lesson
from classroom.teaching.today import todays_set
from ladders import Rules, load_lexicon
from tests.factories import COLD_WARM, climb, make_assignment, make_class, make_pupil, make_teacher

NOW = datetime(2027, 3, 1, 20, tzinfo=UTC)  # nine in the morning of 2 March in Auckland
HOUR, DAY = timedelta(hours=1), timedelta(days=1)


@pytest.fixture
def robins(db):
    return make_class(make_teacher("Okafor"), time_zone="Pacific/Auckland")


@pytest.fixture
def today(robins, monkeypatch):
    def at(later=timedelta()):
        monkeypatch.setattr("django.utils.timezone.now", lambda: NOW + later)
        return todays_set(robins.teachers.get(), robins)

    return at


def test_todays_work_comes_first_then_what_is_unfinished_and_never_a_test(robins, today):
    def assign(title, ago, **fields):
        return make_assignment(robins, title=title, assigned_at=NOW - ago, **fields)

    pupil = make_pupil(robins)
    assign("Forgotten", 30 * DAY)
    assign("Test", HOUR, mode="test")
    assign("Tomorrow", HOUR, opens_at=NOW + 16 * HOUR)
    make_assignment(robins, title="Draft", assigned_at=None)
    assert today().title == "Today’s ladder"

    assign("Unfinished", 3 * DAY)
    climb(assign("Finished yesterday", 10 * HOUR).puzzles.get(), pupil, *COLD_WARM[1:])
    assert today().title == "Unfinished"

    assign("Due", 5 * DAY, due_at=NOW + HOUR)
    assert today().title == today(5 * HOUR).title == "Due"


@pytest.mark.parametrize("lexicon", ["en-GB", "de", "fr"])
@pytest.mark.parametrize("does_phonics", [True, False])
def test_without_work_it_suits_the_class_and_lasts_the_day(robins, today, lexicon, does_phonics):
    robins.lexicon, robins.lesson = lexicon, usual_lesson(lexicon[:2]).name * does_phonics
    chosen, rules = today(), Rules(load_lexicon(lexicon))
    (ladder,) = chosen.ladders
    assert chosen.assignment.kind == ("phonics" if does_phonics else "carroll")
    assert {rules.level_of(word) for word in ladder.key} <= {"early", "everyday"}
    assert today(14 * HOUR).ladders == [ladder] != today(15 * HOUR).ladders

    robins.avoid = [ladder.key[1]]
    assert ladder.key[1] not in today().ladders[0].key
