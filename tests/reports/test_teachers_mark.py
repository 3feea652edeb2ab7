"""A teacher's mark on unfinished work counts on every page alike."""

from django.urls import reverse

from classroom.assignments.overview import summaries
from classroom.classes.membership import move_pupils
from classroom.reports.marking import give_mark
from classroom.reports.routes import class_routes
from classroom.reports.standings import answer_of, standings
from tests.factories import COLD_WARM, client_for, climb, make_assignment, make_class, make_pupil


def mark_for(assignment, pupil, **changes):
    give_mark(answer_of(standings(assignment), pupil.pk, 1), **changes)


def test_it_reaches_that_pupil_with_its_comment_and_no_other(assignment, pupil, classmate):
    mark_for(assignment, pupil, override=0, comment="Try <cord> first.")
    for url in (reverse("my-work"), reverse("my-ladder", args=[assignment.pk, 1])):
        page = client_for(pupil).get(url).text
        assert "mark: 0 of 8" in page
        assert "Try &lt;cord&gt; first." in page
        assert "Your teacher says" not in client_for(classmate).get(url).text


def test_it_counts_as_done_in_the_list_of_assignments(school_class, assignment, pupil, classmate):
    mark_for(assignment, pupil, override=4)
    mark_for(assignment, classmate, comment="Only a comment.")
    assert summaries(school_class, [assignment])[0].done == 1


def test_the_projector_waits_for_no_pupil_who_has_it_or_has_left(
    teacher, school_class, pupil, classmate
):
    test, leaver = make_assignment(school_class, mode="test"), make_pupil(school_class, "Cleo")
    climb(test.puzzles.get(), pupil, *COLD_WARM[1:], "<hand_in>")
    climb(test.puzzles.get(), leaver, "cord")
    assert class_routes(test).still_answering == 2
    mark_for(test, classmate, override=0)
    move_pupils([leaver], make_class(teacher, "Wrens"))
    assert class_routes(test).ladders == [COLD_WARM]


def test_a_comment_on_finished_work_is_flagged_in_the_pupil_s_list(assignment, pupil):
    climb(assignment.puzzles.get(), pupil, *COLD_WARM[1:])
    assert "Comment" not in client_for(pupil).get(reverse("my-work")).text
    mark_for(assignment, pupil, comment="Splendid.")
    assert "Comment" in client_for(pupil).get(reverse("my-work")).text
