"""What belongs to the installation as a whole."""

from django.db import models
from django.utils.translation import gettext_lazy as _

from classroom.models.tokens import new_token


class Site(models.Model):
    """The administrator's choices. There is one row."""

    open_sign_up = models.BooleanField(_("Anyone may make a teacher's account"), default=False)
    guests_allowed = models.BooleanField(
        _("Guests may play, use the tools and print worksheets"), default=True
    )
    # Only someone who can read the server's output can make the first account.
    setup_token = models.CharField(max_length=32, default=new_token, editable=False)

    @classmethod
    def load(cls) -> "Site":
        return cls.objects.get_or_create(pk=1)[0]


class Throttle(models.Model):
    """A count of attempts within a window, shared by all web processes."""

    key = models.CharField(max_length=120, unique=True)
    count = models.PositiveIntegerField(default=0)
    ends_at = models.DateTimeField(db_index=True)
