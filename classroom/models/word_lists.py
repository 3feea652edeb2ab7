"""Teachers' own word lists."""

from django.conf import settings
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from classroom.models.ordering import FilingKey
from classroom.models.teachers import Teacher


class WordListQuerySet(models.QuerySet["WordList"]):
    def visible_to(self, user: object) -> "WordListQuerySet":
        if not isinstance(user, Teacher):
            return self.none()
        mine_or_offered = models.Q(owner=user) | models.Q(offered_to_all=True)
        return self.filter(mine_or_offered, deleted_at=None).defer("words")


class WordList(models.Model):
    """Its words never change, and it outlives its owner while an assignment uses it."""

    owner = models.ForeignKey(Teacher, models.SET_NULL, null=True, related_name="word_lists")
    name = models.CharField(_("Name"), max_length=100)
    language = models.CharField(
        _("Language"), max_length=2, choices=settings.LANGUAGES, default="en"
    )
    words = models.TextField(editable=False)  # one a line
    word_count = models.PositiveIntegerField(editable=False)
    # What the import passed over: "counts" by reason, the first "entries", and the "blocked" count.
    left_out = models.JSONField(default=dict, editable=False)
    offered_to_all = models.BooleanField(_("Offer it to all teachers"), default=False)
    created_at = models.DateTimeField(default=timezone.now, editable=False)
    deleted_at = models.DateTimeField(null=True, editable=False)

    objects = WordListQuerySet.as_manager()

    class Meta:
        ordering = [FilingKey("name"), "pk"]

    def __str__(self) -> str:
        return self.name
