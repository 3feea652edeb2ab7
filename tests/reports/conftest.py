import pytest

from tests.factories import client_for


@pytest.fixture
def browser(teacher):
    return client_for(teacher)


@pytest.fixture
def puzzle(assignment):
    return assignment.puzzles.get()
