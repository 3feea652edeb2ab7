"""When My climb is closed to a pupil."""

from django.utils.translation import gettext as _

from classroom.answers.work import has_open_test
from classroom.errors import Refusal
from classroom.models import Pupil


class Closed(Refusal):
    status = 403


def why_closed(pupil: Pupil) -> str | None:
    if not pupil.school_class.my_climb:
        return _("Your teacher has switched My climb off. All that you found is kept.")
    if has_open_test(pupil):
        return _("This page is closed until you have handed in your test.")
    return None


def require_open(pupil: Pupil) -> None:
    if reason := why_closed(pupil):
        raise Closed(reason)
