"""Stored PDFs. They live in the database, since the web and the workers share no disk."""

from django.db import models
from django.urls import reverse
from django.utils import timezone

from classroom.models.jobs import Job
from classroom.models.tokens import new_token

GUEST_KIND = "guest_print"


class DocumentQuerySet(models.QuerySet["Document"]):
    def current(self) -> "DocumentQuerySet":
        """The documents that have not expired. Their bytes are read only when asked for."""
        return self.filter(expires_at__gt=timezone.now()).select_related("job").defer("content")

    def visible_to(self, user: object) -> "DocumentQuerySet":
        jobs = Job.objects.visible_to(user).filter(assignment__deleted_at=None)
        return self.current().filter(job__in=jobs)

    def of_guests(self) -> "DocumentQuerySet":
        """Guests' documents. A guest has no account: whoever knows the token may fetch it, once."""
        return self.current().filter(job__kind=GUEST_KIND)


class Document(models.Model):
    """A PDF that has been asked for. It has content once its job is done."""

    job = models.OneToOneField(Job, models.CASCADE, related_name="document")
    token = models.CharField(max_length=32, unique=True, default=new_token, editable=False)
    # Of everything that is on the pages, so that an identical request finds this row.
    fingerprint = models.CharField(max_length=64, db_index=True)
    filename = models.CharField(max_length=100)
    pages = models.PositiveSmallIntegerField()
    content = models.BinaryField(null=True)
    missing_characters = models.CharField(max_length=100, blank=True)  # that no font had
    # Of each sheet or card, by pupil id. A PDF without them is compared by its fingerprint.
    digests = models.JSONField(null=True)
    notes = models.JSONField(default=list)  # for the teacher, as the fields of a Message each
    expires_at = models.DateTimeField(db_index=True)

    objects = DocumentQuerySet.as_manager()

    class Meta:
        ordering = ["-pk"]

    def get_absolute_url(self) -> str:
        return self._url("document")

    @property
    def pdf_url(self) -> str:
        return self._url("document-pdf")

    @property
    def preview_url(self) -> str:
        return self._url("document-preview")

    @property
    def is_for_guest(self) -> bool:
        return self.job.kind == GUEST_KIND

    def _url(self, route: str) -> str:
        if self.is_for_guest:
            return reverse(f"guest-{route}", args=[self.token])
        return reverse(route, args=[self.pk])
