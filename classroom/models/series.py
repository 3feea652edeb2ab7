"""A series: one assignment for each of a run of school days."""

from datetime import time

from django.apps import apps
from django.db import models
from django.db.models import Exists, OuterRef, Q
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from classroom.models.classes import BEING_ERASED, SchoolClass


class SeriesQuerySet(models.QuerySet["Series"]):
    def visible_to(self, user: object, *, deleted: bool = False) -> "SeriesQuerySet":
        """Those of a teacher's classes. With `deleted`, those whose every day is in the bin."""
        days = apps.get_model("classroom", "Assignment").objects.filter(series=OuterRef("pk"))
        in_use = Q(Exists(days.filter(deleted_at=None)))
        in_bin = ~in_use & Exists(days.filter(deleted_at__gt=BEING_ERASED))
        classes = SchoolClass.objects.visible_to(user)
        return self.filter(in_bin if deleted else in_use, school_class__in=classes)


class Series(models.Model):
    """Its days are its `assignments`, each on the day that it opens in the class's time zone."""

    class Source(models.TextChoices):
        LIBRARY = "library", _("Themed ladders from the library")
        LESSONS = "lessons", _("The next lessons of my phonics scheme")
        GENERATOR = "generator", _("New ladders of any kind")

    school_class = models.ForeignKey(SchoolClass, models.CASCADE, related_name="series")
    title = models.CharField(_("Title"), max_length=80)
    source = models.CharField(max_length=10, choices=Source, default=Source.GENERATOR)
    wish = models.JSONField(default=dict)  # what its source was asked for, so that a swap can too
    weekdays = models.JSONField(default=list)  # 1 is Monday
    opens = models.TimeField(default=time(0, 0))
    created_at = models.DateTimeField(default=timezone.now, editable=False)

    objects = SeriesQuerySet.as_manager()

    class Meta:
        ordering = ["-created_at", "-pk"]
        verbose_name_plural = "series"

    def __str__(self) -> str:
        return self.title

    def get_absolute_url(self) -> str:
        return reverse("series", args=[self.pk])
