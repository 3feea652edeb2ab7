"""More time for one pupil."""

from django.db import models

from classroom.models.assignments import Assignment
from classroom.models.pupils import Pupil


class Extension(models.Model):
    """A pupil's own due time. It counts only while it is later than the assignment's."""

    assignment = models.ForeignKey(
        Assignment, models.CASCADE, related_name="extensions", db_index=False
    )
    pupil = models.ForeignKey(Pupil, models.CASCADE, related_name="extensions")
    due_at = models.DateTimeField()

    class Meta:
        ordering = ["pk"]
        constraints = [
            models.UniqueConstraint(fields=["assignment", "pupil"], name="one_extension_a_pupil")
        ]
