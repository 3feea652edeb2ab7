import pytest
from django.utils import translation
from hypothesis import given
from hypothesis import strategies as st

from classroom.classes.membership import RosterPupil, add_pupils, mark_as_left
from classroom.classes.rosters.imports import NEW, SKIP, compare, import_rows, roster_file
from classroom.classes.rosters.matches import changes, match_rows
from classroom.classes.rosters.reader import read_roster
from classroom.errors import Refusal
from classroom.models import Pupil
from tests.factories import make_class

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
        ([SAM], [("Sam", "Lund")], ["ask"]),
        ([SAM], [("Samuel", "Baker")], ["ask"]),
        ([("Sam",)], [("Samuel", "Baker")], ["ask"]),
        ([("Bob", "Baker")], [("Robert", "Baker")], ["ask"]),
        ([("Ana", "de Luca")], [("Zoë", "de Vries")], ["add"]),
        ([("Sam", "Baker", "1")], [("Sam", "Lund", "2")], ["add"]),
        ([("Sam", "Baker", "123")], [("Sam", "Baker", "000123")], ["update"]),
        ([("Sam", "Baker", "000123")], [("Sam", "Baker", "123")], ["keep"]),
        ([("Ada", "Lee", "1")], [("Bea", "Lee", "1")], ["ask"]),
        ([("Dan", "Lee", "1"), ("Dana", "Lee")], [("Dana", "Lee", "1")], ["ask"]),
        ([("Dan", "Lee", "1"), ("Dana", "Lee", "2")], [("Dana", "Roy", "1")], ["ask"]),
        ([("Søren", "Müller", "1")], [("SOREN", "MUELLER", "1")], ["keep"]),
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


@pytest.mark.parametrize("twins", [("Ada", "Bea"), ("Daniel", "Daniela")])
def test_renumbered_twins_are_asked_about_and_keep_their_own_records(school_class, twins):
    one, other = add_pupils(school_class, [(twins[0], "Lee", "1"), (twins[1], "Lee", "2")])
    listed = rows((twins[0], "Lee", "2"), (twins[1], "Lee", "1"))
    assert [m.candidates for m in match_rows(listed, [one, other])] == [[one, other], [other, one]]
    with pytest.raises(Refusal, match="Say who"):
        import_rows(school_class, listed, {})
    import_rows(school_class, listed, {0: str(one.pk), 1: str(other.pk)})
    assert stored(school_class) == [(twins[0], "Lee", "2"), (twins[1], "Lee", "1")]


def test_renumbered_namesakes_are_asked_about():
    known = [("Sam", "Baker", "1"), ("Sam", "Baker", "2")]
    assert actions(known, [("Sam", "Baker", "2"), ("Sam", "Baker", "3")]) == ["ask", "ask"]


def test_an_id_that_goes_to_another_pupil_is_not_held_twice(school_class):
    ada, _ = add_pupils(school_class, [("Ada", "Lee", "1"), ("Bea", "Lee", "2")])
    import_rows(school_class, rows(("Ada", "Lee", "2")), {0: str(ada.pk)})
    assert stored(school_class) == [("Ada", "Lee", "2"), ("Bea", "Lee", "")]


@pytest.mark.parametrize(
    ("known", "listed", "changed"),
    [
        (("Zoë", "McKay"), ("ZOE", "MCKAY"), {}),
        (("Zoë", "McKay"), ("zoë", "mckay"), {}),
        (("Zoë", "McKay"), ("Zoe", "MCKAY"), {}),
        (("Jean-Luc", "de la Tour"), ("JEAN-LUC", "DE LA TOUR"), {}),
        (("Jean-Luc", "O'Brien"), ("JEAN LUC", "OBRIEN"), {}),
        (("Zoë", "McKay"), ("ZOË", "MCKAY-LUND"), {"last_name": "McKay-Lund"}),
        (("Zoe", "Park"), ("ZOË", "PARK"), {"first_name": "Zoë"}),
        (("ZOE", "PARK"), ("Zoë", "Park"), {"first_name": "Zoë", "last_name": "Park"}),
        (("Zoë", "Mckay"), ("Zoë", "McKay"), {"last_name": "McKay"}),
    ],
)
def test_a_list_spoils_no_well_written_name(known, listed, changed):
    assert changes(Pupil(**vars(RosterPupil(*known))), RosterPupil(*listed)) == changed


def test_any_new_row_can_be_paired_but_only_with_a_pupil_whom_the_list_lacks(
    teacher, other_teacher, school_class
):
    sam, ada = add_pupils(school_class, [SAM, ("Ada", "Okafor")])
    [stranger] = add_pupils(make_class(other_teacher), [("Kit", "Lund", "7")])
    listed = rows(("Kit", "Lund", "7"), ("Ada", "Okafor"))
    assert compare(school_class, listed, teacher).matches[0].action == "add"
    for pupil in (ada, stranger):
        with pytest.raises(Refusal, match="Kit Lund"):
            import_rows(school_class, listed, {0: str(pupil.pk)}, teacher)
    import_rows(school_class, listed, {0: str(sam.pk)}, teacher)
    assert stored(school_class) == [("Kit", "Lund", "7"), ("Ada", "Okafor", "")]


def test_a_pupil_of_another_class_is_offered_by_her_id_and_moves(teacher, school_class):
    zoe, _ = add_pupils(make_class(teacher, "Wrens"), [("Zoë", "Park", "7"), ("Bo", "Li", "8")])
    listed = rows(("Zoë", "Lund", "7"), ("Sam", "Baker", "8"))
    assert [m.candidates for m in compare(school_class, listed, teacher).matches] == [[zoe], []]
    assert import_rows(school_class, listed, {0: str(zoe.pk)}, teacher).moved == [zoe]
    assert stored(school_class) == [("Zoë", "Lund", "7"), ("Sam", "Baker", "8")]
    assert Pupil.objects.count() == 3


def test_a_leaver_on_a_later_list_comes_back(school_class):
    sam, ada = add_pupils(school_class, [SAM, ("Ada", "Okafor")])
    mark_as_left([sam, ada])
    assert import_rows(school_class, rows(SAM), {}).returned == [sam]
    assert (list(school_class.pupils.present()), Pupil.objects.count()) == ([sam], 2)


def test_a_pupil_on_the_list_cannot_leave(school_class):
    [sam] = add_pupils(school_class, [SAM])
    for listed, answers in ((SAM, {}), (("Kit", "Lund"), {0: str(sam.pk)})):
        with pytest.raises(Refusal, match="whom the list lacks"):
            import_rows(school_class, rows(listed), answers, leavers=[sam.pk])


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
        with pytest.raises(Refusal, match="Sam Baker"):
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
    with pytest.raises(Refusal, match="2000"):
        add_pupils(school_class, [SAM])


def test_a_list_is_compared_again_if_the_class_changed_meanwhile(school_class):
    stale = compare(school_class, rows(SAM), None)
    [sam] = add_pupils(school_class, [SAM])
    assert import_rows(school_class, rows(SAM), {}, comparison=stale).added == []
    assert school_class.pupils.get() == sam
