"""Free play: each day's ladder, and the games of signed-in pupils. A guest's are never stored."""

from django.db import models
from django.utils import timezone

from classroom.models.pupils import Pupil


class DailyPuzzle(models.Model):
    """A day's ladder, stored when it is first played, so that a new word list cannot change it."""

    lexicon = models.CharField(max_length=5)
    day = models.DateField()
    key = models.JSONField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["lexicon", "day"], name="one_ladder_a_day")]


class PlayRecordQuerySet(models.QuerySet["PlayRecord"]):
    def visible_to(self, user: object) -> "PlayRecordQuerySet":
        return self.filter(pupil__in=Pupil.objects.visible_to(user))


class PlayRecord(models.Model):
    """A game as it stood when it was started, at its last hint, or at its end."""

    class Status(models.TextChoices):
        STARTED = "started"
        SOLVED = "solved"
        HELPED = "helped"
        GIVEN_UP = "given_up"

    pupil = models.ForeignKey(Pupil, models.CASCADE, related_name="play_records")
    game_id = models.CharField(max_length=32)
    mode = models.CharField(max_length=10)
    lexicon = models.CharField(max_length=5)
    day = models.DateField(null=True)  # of a daily ladder
    key = models.JSONField()
    par = models.PositiveSmallIntegerField()
    ladder = models.JSONField()
    hints = models.PositiveIntegerField(default=0)
    hint_detour = models.PositiveSmallIntegerField(default=0)  # steps over par that cost no mark
    status = models.CharField(max_length=10, choices=Status, default=Status.STARTED)
    started_at = models.DateTimeField(default=timezone.now)

    objects = PlayRecordQuerySet.as_manager()

    class Meta:
        ordering = ["pk"]
        constraints = [
            models.UniqueConstraint(fields=["pupil", "game_id"], name="one_record_a_game")
        ]
