from django.utils import timezone
from playwright.sync_api import expect

from classroom.jobs.queue import enqueue
from classroom.models import Job
from tests.browser.accessibility import assert_accessible


def test_the_administrator_retries_a_failed_job(open_page, administrator, teacher):
    enqueue("print", teacher=teacher)
    Job.objects.update(status="failed", attempts=3, finished_at=timezone.now())
    enqueue("solve")
    page = open_page(administrator)
    page.goto("/admin/jobs/")
    assert_accessible(page)
    page.get_by_role("button", name="Try again").click()
    expect(page.get_by_text("No job has failed lately.")).to_be_visible()
