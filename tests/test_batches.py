import pytest
from django.db import IntegrityError, connection
from django.test.utils import CaptureQueriesContext

from classroom.models import Pupil, batches
from tests.factories import make_pupil


def test_rows_are_deleted_a_batch_at_a_time(school_class, classmate):
    for _ in range(5):
        make_pupil(school_class)
    with CaptureQueriesContext(connection) as queries:
        batches.delete_in_batches(Pupil.objects.filter(first_name="Ada"), 2)
    assert sum(q["sql"].startswith('DELETE FROM "classroom_pupil" ') for q in queries) == 3
    assert Pupil.objects.get() == classmate


def test_a_write_that_collides_is_undone_and_made_again(school_class):
    collisions = [IntegrityError(), IntegrityError()]

    def write():
        pupil = make_pupil(school_class)
        if collisions:
            raise collisions.pop()
        return pupil

    assert batches.write_with_retries(write) == Pupil.objects.get()


def test_a_write_that_can_never_succeed_fails(school_class, pupil):
    with pytest.raises(IntegrityError):
        batches.write_with_retries(lambda: make_pupil(school_class, card_token=pupil.card_token))
