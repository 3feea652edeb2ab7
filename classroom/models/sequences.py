"""Teachers' own phonics sequences."""

from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from classroom.models.classes import SchoolClass
from classroom.models.ordering import FilingKey
from classroom.models.teachers import Teacher
from ladders.languages import ENGLISH
from ladders.phonics.schemes import LessonPlan, Scheme, build_scheme


class PhonicsSequenceQuerySet(models.QuerySet["PhonicsSequence"]):
    def visible_to(self, user: object) -> "PhonicsSequenceQuerySet":
        """A teacher's own, and those of the teachers with whom she shares a class."""
        if not isinstance(user, Teacher):
            return self.none()
        colleagues = Teacher.objects.filter(classes__in=SchoolClass.objects.visible_to(user))
        return self.filter(models.Q(owner=user) | models.Q(owner__in=colleagues))


class PhonicsSequence(models.Model):
    owner = models.ForeignKey(Teacher, models.CASCADE, related_name="sequences")
    name = models.CharField(_("Name"), max_length=100)
    language = models.CharField(max_length=2, default=ENGLISH.code, editable=False)
    text = models.TextField()  # as she wrote it
    # As it was read, so that a later release reads nothing else into it. Each is a LessonPlan.
    plans = models.JSONField(default=list, editable=False)
    created_at = models.DateTimeField(default=timezone.now, editable=False)

    objects = PhonicsSequenceQuerySet.as_manager()

    class Meta:
        ordering = [FilingKey("name"), "pk"]

    def __str__(self) -> str:
        return self.name

    @property
    def scheme_name(self) -> str:
        return f"own-{self.pk}"

    @property
    def scheme(self) -> Scheme:
        plans = [LessonPlan(**plan) for plan in self.plans]
        return build_scheme(self.scheme_name, self.name, self.language, plans)
