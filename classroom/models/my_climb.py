"""My climb: the ladders that were made for one pupil. They are no part of the gradebook."""

from django.db import models
from django.urls import reverse
from django.utils import timezone

from classroom.models.classes import SchoolClass
from classroom.models.pupils import Pupil
from classroom.models.tokens import new_token


class ClimbLadderQuerySet(models.QuerySet["ClimbLadder"]):
    def visible_to(self, user: object) -> "ClimbLadderQuerySet":
        return self.filter(pupil__in=Pupil.objects.visible_to(user))

    def open(self) -> "ClimbLadderQuerySet":
        return self.filter(status=ClimbLadder.Status.OPEN)

    def climbed(self) -> "ClimbLadderQuerySet":
        return self.filter(status=ClimbLadder.Status.CLIMBED)

    def finished(self) -> "ClimbLadderQuerySet":
        return self.filter(status__in=[ClimbLadder.Status.CLIMBED, ClimbLadder.Status.HANDED_IN])

    def withdraw(self) -> None:
        """Close the open ones. What was typed stays, and counts neither for nor against her."""
        self.open().update(status=ClimbLadder.Status.WITHDRAWN, revision=models.F("revision") + 1)


class ClimbLadder(models.Model):
    """One ladder with all that it takes to mark it, and the pupil's work on it."""

    class Status(models.TextChoices):
        OPEN = "open"
        CLIMBED = "climbed"  # a step on her path
        HANDED_IN = "handed_in"  # before its end
        WITHDRAWN = "withdrawn"

    pupil = models.ForeignKey(Pupil, models.CASCADE, related_name="climb_ladders")
    # The class that it was made for. The row stays with a pupil who moves.
    school_class = models.ForeignKey(SchoolClass, models.SET_NULL, null=True, related_name="+")
    options = models.JSONField()  # fields of an Assignment, with its kind
    puzzle = models.JSONField()  # fields of a Puzzle, with its key
    level = models.PositiveSmallIntegerField()
    is_second_try = models.BooleanField(default=False)  # it brings back what she missed
    ticket = models.CharField(max_length=32, unique=True, default=new_token, editable=False)

    status = models.CharField(max_length=9, choices=Status, default=Status.OPEN)
    state = models.JSONField(default=dict)  # a snapshot of answers/unsaved.py
    log = models.JSONField(default=list)  # fields of an Entry, for each event
    revision = models.PositiveIntegerField(default=0)
    # Once it is finished: the words that it asked for, and how many were right at the first try.
    asked = models.PositiveSmallIntegerField(default=0)
    right = models.PositiveSmallIntegerField(default=0)
    active_at = models.DateTimeField(default=timezone.now)

    objects = ClimbLadderQuerySet.as_manager()

    class Meta:
        ordering = ["pk"]
        constraints = [
            models.UniqueConstraint(
                fields=["pupil"], condition=models.Q(status="open"), name="one_open_climb_ladder"
            )
        ]

    def get_absolute_url(self) -> str:
        return reverse("my-climb-ladder", args=[self.pk])
