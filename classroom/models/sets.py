"""Sets: assignments that are kept apart from any class."""

import zlib

from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from classroom.models.ordering import FilingKey
from classroom.models.teachers import Teacher


class AssignmentSetQuerySet(models.QuerySet["AssignmentSet"]):
    def visible_to(self, user: object) -> "AssignmentSetQuerySet":
        if not isinstance(user, Teacher):
            return self.none()
        return self.filter(owner=user).defer("content")

    def shared_by(self, token: str) -> "AssignmentSetQuerySet":
        """The one that this link leads to. The link is the permission, for any teacher."""
        shared = self.exclude(link_token="").filter(owner__is_active=True)
        return shared.filter(link_token=token).defer("content")


class AssignmentSet(models.Model):
    """A copy that never changes but for its name. It is stored as the file that it travels in."""

    owner = models.ForeignKey(Teacher, models.CASCADE, related_name="sets")
    name = models.CharField(_("Name"), max_length=80)
    content = models.BinaryField()  # use `file`
    assignment_count = models.PositiveSmallIntegerField(editable=False)
    # False for a file that she has only opened to look at.
    is_kept = models.BooleanField(default=True, editable=False)
    link_token = models.CharField(max_length=32, default="", db_index=True, editable=False)
    created_at = models.DateTimeField(default=timezone.now, editable=False)

    objects = AssignmentSetQuerySet.as_manager()

    class Meta:
        ordering = [FilingKey("name"), "pk"]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("set", args=[self.pk])

    @property
    def file(self) -> bytes:
        return zlib.decompress(self.content)

    @file.setter
    def file(self, data: bytes) -> None:
        self.content = zlib.compress(data, 1)
