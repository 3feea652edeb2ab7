"""What a teacher last chose on the form for a new assignment."""

from django.db import models

from classroom.models.classes import SchoolClass
from classroom.models.teachers import Teacher


class LastChoices(models.Model):
    teacher = models.ForeignKey(Teacher, models.CASCADE, related_name="last_choices")
    school_class = models.ForeignKey(SchoolClass, models.CASCADE, related_name="+")
    language = models.CharField(max_length=2)  # of the class's word list at the time
    choices = models.JSONField(default=dict)  # by the form's field
    chosen_at = models.DateTimeField(auto_now=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["teacher", "school_class"], name="one_choice_a_class")
        ]
