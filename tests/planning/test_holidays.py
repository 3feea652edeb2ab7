from datetime import date

import pytest
from django.core.exceptions import ValidationError
from django.utils import translation

from classroom.models import SchoolClass
from classroom.planning.holidays import Holiday, as_text, read_holidays

LONDON = SchoolClass(time_zone="Europe/London")
SEPTEMBER = date(2026, 9, 1)


def read(text, school_class=LONDON):
    return [f"{each.first} {each.last}" for each in read_holidays(text, school_class, SEPTEMBER)]


@pytest.mark.parametrize(
    "text",
    [
        "15-19 Feb",
        "Half term 15th to 19th of February",
        "Term 2 break: Mon 15 Feb – Fri 19 Feb 2027",
        "Feb 15–19, 2027",
        "February 15 through February 19",
        "2027-02-15 - 2027-02-19",
        "2027-02-15..2027-02-19",
        "15/2/27 - 19/2/27",
        "15-02-2027 to 19-02-2027",
        "15.-19.2.",
        "15.2.-19.2.2027",
        "Winterferien vom 15. bis 19. Februar",
        "du lundi 15 au ven. 19 févr. 2027",
        "15-19Feb",
    ],
)
def test_a_range_as_people_type_it(text):
    assert read(text) == ["2027-02-15 2027-02-19"]


def test_lists_and_the_turn_of_the_year():
    assert read("21 Dec - 4 Jan 2027; 1er mai\n3, 4 und 8. März\nmar. 6 avril") == [
        "2026-12-21 2027-01-04",
        *(f"2027-{day} 2027-{day}" for day in ("03-03", "03-04", "03-08", "04-06", "05-01")),
    ]


def test_the_month_comes_first_in_the_united_states():
    assert read("3/5") == ["2027-05-03 2027-05-03"]
    assert read("3/5", SchoolClass(time_zone="America/Chicago")) == ["2027-03-05 2027-03-05"]


@pytest.mark.parametrize("text", ["Easter", "30 Feb", "19-15 Feb", "15", "5 May 12345", "1/1/0001"])
def test_what_is_no_date_is_named(text):
    with pytest.raises(ValidationError, match=text):
        read(f"3 May\n{text}")


@pytest.mark.parametrize("language", ["en", "de", "fr"])
def test_what_the_form_shows_is_read_back(language):
    holidays = [Holiday(date(2028, n, 3), date(2028, n, 9), f"Break {n}") for n in range(1, 13)]
    with translation.override(language):
        assert read_holidays(as_text(holidays), LONDON, SEPTEMBER) == holidays
