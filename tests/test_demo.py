from django.contrib.auth import authenticate

from classroom.assignments.rules import rules_of
from classroom.kinds import KINDS
from classroom.management.demo import add_demo
from classroom.models import Assignment, Entry, Pupil, Submission, Teacher
from ladders import mark


def test_the_demo_has_every_kind_of_ladder_with_answers_and_is_made_once(db):
    first, second = add_demo(), add_demo()
    assert first.class_code == second.class_code
    assert authenticate(username=second.email, password=second.password) == Teacher.objects.get()
    assert not Teacher.objects.get().is_admin
    assert set(Assignment.objects.values_list("kind", flat=True)) == set(KINDS)
    for assignment in Assignment.objects.all():
        puzzle = assignment.puzzles.first()
        assert mark(rules_of(assignment), puzzle.key).valid
        assert all(puzzle.clues) or assignment.ladder_kind.has_pictures
        assert assignment.submissions.filter(valid=True).exists()
    assert Entry.objects.filter(outcome="refused").exists()
    newcomer = Pupil.objects.get(first_name=second.pupil_name)
    begun = Submission.objects.filter(pupil=newcomer).values_list("assignment", flat=True)
    assert len(set(begun)) == Assignment.objects.count() - 1
