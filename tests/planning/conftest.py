import pytest

from classroom.jobs.runner import drain
from classroom.models import Series
from tests.factories import client_for


@pytest.fixture
def api(teacher):
    def post(path, status=200, **body):
        response = client.post(f"/api/v1/{path}/", body, "application/json")
        assert response.status_code == status, response.content
        return response.json()

    client = client_for(teacher)
    return post


@pytest.fixture
def plan(api, school_class):
    """Plans a series and finds its ladders. Unless told otherwise, for one week from a Monday."""

    def planned(**fields):
        fields = {"first_day": "2030-01-07", "last_day": "2030-01-11", "opens": "08:30"} | fields
        made = api(f"classes/{school_class.pk}/series", 201, **fields)
        drain()
        return Series.objects.get(pk=made["id"])

    return planned
