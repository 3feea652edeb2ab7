"""Relays: teams of a class climb one ladder, a rung each in turn. They hold no marks."""

from django.db import models
from django.urls import reverse
from django.utils import timezone

from classroom.models.assignments import Assignment
from classroom.models.classes import SchoolClass
from classroom.models.pupils import Pupil
from classroom.models.word_lists import WordList


class RelayQuerySet(models.QuerySet["Relay"]):
    def visible_to(self, user: object) -> "RelayQuerySet":
        return self.filter(school_class__in=SchoolClass.objects.visible_to(user))

    def running(self) -> "RelayQuerySet":
        return self.filter(ends_at__gt=timezone.now())


class Relay(models.Model):
    class Phase(models.TextChoices):
        GATHERING = "gathering"
        CLIMBING = "climbing"
        OVER = "over"

    school_class = models.ForeignKey(SchoolClass, models.CASCADE, related_name="relays")
    # Only the way back. The relay climbs its own copies of the assignment's and puzzle's fields.
    assignment = models.ForeignKey(Assignment, models.SET_NULL, null=True, related_name="relays")
    options = models.JSONField()
    ladder = models.JSONField()
    word_list = models.ForeignKey(WordList, models.PROTECT, null=True, related_name="relays")
    one_device = models.BooleanField(default=False)  # any member enters the word of the one in turn
    minutes = models.PositiveSmallIntegerField(null=True)
    created_at = models.DateTimeField(default=timezone.now)
    started_at = models.DateTimeField(null=True)
    ends_at = models.DateTimeField()  # with no timer, when it counts as forgotten

    objects = RelayQuerySet.as_manager()

    class Meta:
        ordering = ["-pk"]

    def get_absolute_url(self) -> str:
        return reverse("relay", args=[self.pk])

    @property
    def phase(self) -> str:
        if self.ends_at <= timezone.now():
            return self.Phase.OVER
        return self.Phase.CLIMBING if self.started_at else self.Phase.GATHERING

    @property
    def seconds_left(self) -> int | None:
        """On the timer, if one is running."""
        if not self.minutes or self.phase != self.Phase.CLIMBING:
            return None
        return round((self.ends_at - timezone.now()).total_seconds())


class RelayTeamQuerySet(models.QuerySet["RelayTeam"]):
    def visible_to(self, user: object) -> "RelayTeamQuerySet":
        if isinstance(user, Pupil):
            return self.filter(members__pupil=user, relay__school_class=user.school_class_id)
        return self.filter(relay__in=Relay.objects.visible_to(user))


class RelayTeam(models.Model):
    relay = models.ForeignKey(Relay, models.CASCADE, related_name="teams")
    number = models.PositiveSmallIntegerField()  # from 1; it chooses the name and the picture
    progress = models.JSONField(default=dict)  # a snapshot of `answers/unsaved.py`
    slips = models.PositiveIntegerField(default=0)  # refused words and hints
    finished_at = models.DateTimeField(null=True)

    # The id of the member in turn. If that one has gone, it is the next one's turn.
    baton = models.PositiveBigIntegerField(default=0)
    turn = models.PositiveIntegerField(default=0)  # rises when the baton or the ladder moves
    rung_turn = models.PositiveIntegerField(default=0)  # the turn in which this rung came up
    active_at = models.DateTimeField(default=timezone.now)  # of the one in turn
    event_ids = models.JSONField(default=list)  # the latest, so that a retry is harmless
    revision = models.PositiveIntegerField(default=0)

    objects = RelayTeamQuerySet.as_manager()

    class Meta:
        ordering = ["relay_id", "number"]
        constraints = [
            models.UniqueConstraint(fields=["relay", "number"], name="one_team_a_number")
        ]


class RelayMemberQuerySet(models.QuerySet["RelayMember"]):
    def present(self) -> "RelayMemberQuerySet":
        """Without those who have since left, moved or been erased."""
        return self.filter(pupil__left_at=None, pupil__school_class=models.F("relay__school_class"))


class RelayMember(models.Model):
    """A pupil's place in a team. Members take turns in the order of their ids."""

    relay = models.ForeignKey(Relay, models.CASCADE, related_name="members", db_index=False)
    team = models.ForeignKey(RelayTeam, models.CASCADE, related_name="members")
    pupil = models.ForeignKey(Pupil, models.CASCADE, related_name="relay_places")
    suggestion = models.CharField(max_length=40, blank=True)  # for the rung that is being climbed

    objects = RelayMemberQuerySet.as_manager()

    class Meta:
        ordering = ["pk"]
        constraints = [models.UniqueConstraint(fields=["relay", "pupil"], name="one_team_a_pupil")]
