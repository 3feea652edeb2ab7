"""Background jobs. The row holds all of a job's state; a queue only carries its id."""

from django.db import models
from django.utils import timezone

from classroom.models.assignments import Assignment
from classroom.models.classes import SchoolClass
from classroom.models.teachers import Teacher


class JobQuerySet(models.QuerySet["Job"]):
    def visible_to(self, user: object) -> "JobQuerySet":
        """The jobs of a teacher's classes, and her own that belong to no class."""
        if not isinstance(user, Teacher):
            return self.none()
        of_her_classes = models.Q(school_class__in=SchoolClass.objects.visible_to(user))
        return self.filter(of_her_classes | models.Q(school_class=None, teacher=user))

    def unfinished(self) -> "JobQuerySet":
        return self.filter(status__in=[Job.Status.PENDING, Job.Status.RUNNING])


class Job(models.Model):
    class Status(models.TextChoices):
        PENDING = "pending"
        RUNNING = "running"
        DONE = "done"
        FAILED = "failed"

    kind = models.CharField(max_length=20)
    queue = models.CharField(max_length=10)
    payload = models.JSONField(default=dict)
    language = models.CharField(max_length=5, default="en")  # for the reason it failed
    teacher = models.ForeignKey(Teacher, models.CASCADE, null=True, related_name="jobs")
    school_class = models.ForeignKey(SchoolClass, models.CASCADE, null=True, related_name="jobs")
    assignment = models.ForeignKey(Assignment, models.CASCADE, null=True, related_name="jobs")

    status = models.CharField(max_length=7, choices=Status, default=Status.PENDING, db_index=True)
    percent = models.PositiveSmallIntegerField(default=0)
    error = models.TextField(blank=True)
    attempts = models.PositiveSmallIntegerField(default=0)
    # A running job renews its lease; once that has lapsed, its worker counts as dead.
    lease_ends_at = models.DateTimeField(null=True)
    created_at = models.DateTimeField(default=timezone.now)
    finished_at = models.DateTimeField(null=True)

    objects = JobQuerySet.as_manager()

    class Meta:
        ordering = ["pk"]

    @property
    def is_finished(self) -> bool:
        return self.status in (self.Status.DONE, self.Status.FAILED)
