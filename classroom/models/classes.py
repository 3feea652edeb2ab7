"""Classes, and groups within them."""

from datetime import UTC, datetime
from zoneinfo import ZoneInfo

from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from classroom.languages import SITE_LANGUAGES
from classroom.models.ordering import FilingKey
from classroom.models.teachers import Teacher

LEXICON_CHOICES = [
    choice for language in SITE_LANGUAGES.values() for choice in language.lexicon_labels.items()
]
# The `deleted_at` of a class or an assignment whose erasure has begun. It is in nobody's bin.
BEING_ERASED = datetime(1970, 1, 1, tzinfo=UTC)


class SchoolClassQuerySet(models.QuerySet["SchoolClass"]):
    def visible_to(self, user: object, *, deleted: bool = False) -> "SchoolClassQuerySet":
        """A teacher's own classes, or with `deleted` her bin. An administrator sees no more."""
        if not isinstance(user, Teacher):
            return self.none()
        return self.filter(teachers=user, deleted_at__isnull=not deleted)

    def in_use(self) -> "SchoolClassQuerySet":
        return self.filter(archived_at=None, deleted_at=None)


class SchoolClass(models.Model):
    class SignIn(models.TextChoices):
        PICTURES = "pictures", _("Picture password")
        WORDS = "words", _("Word password")

    class Paper(models.TextChoices):
        A4 = "a4", "A4"
        LETTER = "letter", "US Letter"

    name = models.CharField(_("Name"), max_length=100)
    code = models.CharField(max_length=12, unique=True, editable=False)
    teachers = models.ManyToManyField(Teacher, related_name="classes")
    language = models.CharField(
        _("Language"), max_length=2, choices=settings.LANGUAGES, default="en"
    )
    # What a new assignment starts with.
    lexicon = models.CharField(_("Word list"), max_length=5, choices=LEXICON_CHOICES, default="en")
    time_zone = models.CharField(_("Time zone"), max_length=64, default="UTC")
    paper = models.CharField(_("Paper size"), max_length=6, choices=Paper, default=Paper.A4)
    sign_in = models.CharField(
        _("Pupils sign in with"), max_length=8, choices=SignIn, default=SignIn.PICTURES
    )
    avoid = models.JSONField(_("Words to avoid"), default=list, blank=True)
    allowed = models.JSONField(_("Allowed words"), default=list, blank=True)
    lesson = models.CharField(max_length=60, blank=True, default="")  # of its phonics scheme
    holidays = models.TextField(blank=True, default="")  # see planning/holidays.py
    read_aloud = models.BooleanField(_("Read everything aloud"), default=False)
    # A device that lacks the voice of this name uses its best.
    voice = models.CharField(_("Voice"), max_length=200, blank=True, default="")
    simple_board = models.BooleanField(_("Simple board, for the youngest"), default=False)
    my_climb = models.BooleanField(_("Offer My climb"), default=True)
    closes_solver = models.BooleanField(_("Close the solver while work is open"), default=False)
    created_at = models.DateTimeField(default=timezone.now, editable=False)
    archived_at = models.DateTimeField(null=True, editable=False)
    deleted_at = models.DateTimeField(null=True, editable=False)

    objects = SchoolClassQuerySet.as_manager()

    class Meta:
        ordering = [FilingKey("name"), "pk"]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("class", args=[self.pk])

    @property
    def zone(self) -> ZoneInfo:
        return ZoneInfo(self.time_zone)


class GroupQuerySet(models.QuerySet["Group"]):
    def visible_to(self, user: object) -> "GroupQuerySet":
        return self.filter(school_class__in=SchoolClass.objects.visible_to(user))


class Group(models.Model):
    school_class = models.ForeignKey(SchoolClass, models.CASCADE, related_name="groups")
    name = models.CharField(_("Name"), max_length=60)
    # The language and grapheme that the class's grid made it for: "en:sh".
    practises = models.CharField(max_length=20, blank=True, default="", editable=False)

    objects = GroupQuerySet.as_manager()

    class Meta:
        ordering = [FilingKey("name"), "pk"]

    def __str__(self) -> str:
        return self.name
