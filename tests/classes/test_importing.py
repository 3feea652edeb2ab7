import pytest
from django.utils import translation
from hypothesis import given
from hypothesis import strategies as st

from classroom.classes.enrolling import add_pupils
from classroom.classes.importing import NEW, SKIP, import_rows, match_rows, roster_file
from classroom.classes.roster import RosterPupil, read_roster
from classroom.models import Pupil
from ladders import BadInput

SAM = ("Sam", "Baker", "")


def rows(*names):
    return [RosterPupil(*name) for name in names]


def actions(known, listed):
    pupils = [Pupil(pk=pk, **vars(row)) for pk, row in enumerate(rows(*known), 1)]
    return [match.action for match in match_rows(rows(*listed), pupils)]


def stored(school_class):
    return list(
        school_class.pupils.order_by("pk").values_list("first_name", "last_name", "school_id")
    )


@pytest.mark.parametrize(
    ("known", "listed", "expected"),
    [
        ([SAM], [SAM, ("Sam", "Brown")], ["keep", "add"]),
        ([SAM], [("Sam", "Baker", "1")], ["update"]),
        ([("Sam", "Baker", "1")], [SAM], ["keep"]),
        ([("Sam", "Baker", "1")], [("Sam", "Lund", "1")], ["update"]),
        ([("Zoe", "O'Brien")], [("Zoë", "O’Brien")], ["update"]),
        ([SAM, SAM], [SAM, SAM, SAM], ["keep", "keep", "add"]),
        ([("Sam", "Baker", "1")], [("Sam", "Baker", "2"), ("Sam", "Baker", "1")], ["add", "keep"]),
        ([SAM, SAM], [("Sam", "Baker", "1")], ["ask"]),
        ([SAM], [("Sam", "Baker", "1"), ("Sam", "Baker", "2")], ["ask", "ask"]),
        ([("Sam", "Baker", "1")], [("Sam", "Baker", "S1")], ["ask"]),
        ([("Sam", "Baker", "1")], [("Zoë", "Park", "1")], ["ask"]),
        ([("Sam",)], [SAM], ["ask"]),
        ([("Sam", "B.")], [SAM], ["ask"]),
        ([SAM], [("Baker", "Sam")], ["ask"]),
        ([SAM], [("Sam", "Barker")], ["ask"]),
        ([("Mia",)], [("Mila",)], ["add"]),
    ],
)
def test_rows_are_matched_when_it_is_certain_and_asked_about_when_it_is_not(
    known, listed, expected
):
    assert actions(known, listed) == expected


@given(
    st.lists(
        st.tuples(
            st.sampled_from(["Zoe", "Zoë", "Sam"]),
            st.sampled_from(["", "B", "Baker"]),
            st.booleans(),
        ),
        max_size=6,
    )
)
def test_importing_the_same_list_again_changes_nothing_and_asks_nothing(people):
    names = [
        (first, last, str(n) if has_id else "") for n, (first, last, has_id) in enumerate(people)
    ]
    assert actions(names, names) == ["keep"] * len(names)


def test_an_update_keeps_the_card_and_removes_nobody(school_class):
    sam, _ = add_pupils(school_class, [("Sam", "Baker", "1"), ("Ada", "Okafor", "2")])
    import_rows(school_class, rows(("Samuel", "Baker", "1"), ("Zoë", "Park", "3")), {})
    assert stored(school_class) == [
        ("Samuel", "Baker", "1"),
        ("Ada", "Okafor", "2"),
        ("Zoë", "Park", "3"),
    ]
    assert Pupil.objects.get(pk=sam.pk).card_token == sam.card_token


def test_nothing_is_saved_until_every_question_has_a_possible_answer(school_class):
    first, second = add_pupils(school_class, [SAM, SAM])
    listed = rows(("Zoë", "Park"), ("Sam", "Baker", "1"), ("Sam", "Baker", "2"))
    for answers in ({}, {1: str(first.pk), 2: str(first.pk)}, {1: "0", 2: NEW}):
        with pytest.raises(BadInput, match="Sam Baker"):
            import_rows(school_class, listed, answers)
    assert stored(school_class) == [SAM, SAM]
    import_rows(school_class, listed, {0: SKIP, 1: str(second.pk), 2: NEW})
    assert stored(school_class) == [SAM, ("Sam", "Baker", "1"), ("Sam", "Baker", "2")]


@pytest.mark.parametrize("language", ["en", "de", "fr"])
@pytest.mark.parametrize("file_type", ["csv", "xlsx"])
def test_the_export_imports_again(school_class, file_type, language):
    names = [("=Zoë", "Park, Jr", "007"), ("Mary Jane", "", ""), ("Sam", 'B"aker', "-1"), SAM, SAM]
    add_pupils(school_class, names)
    with translation.override(language):
        content, _ = roster_file(school_class, file_type)
    assert sorted(tuple(vars(row).values()) for row in read_roster(content).pupils) == sorted(names)


def test_a_full_class_takes_nobody_else(school_class):
    add_pupils(school_class, [SAM] * 2000)
    with pytest.raises(BadInput, match="2000"):
        add_pupils(school_class, [SAM])
