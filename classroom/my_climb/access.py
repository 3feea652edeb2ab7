"""When My climb is closed to a pupil, and when a ladder that she has begun is."""

from django.utils.translation import gettext as _

from classroom.answers.work import has_open_test
from classroom.errors import Refusal
from classroom.models import ClimbLadder, Pupil
from classroom.my_climb.rows import submission_of
from classroom.my_climb.secrecy import Secrets, may_be_given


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


def withdraw_if_unfit(ladder: ClimbLadder, secrets: Secrets) -> bool:
    """Since it was made she may have moved, or her teacher may have set or avoided its words."""
    work = submission_of(ladder)
    is_here = ladder.school_class_id == ladder.pupil.school_class_id
    if is_here and may_be_given(work.assignment, work.puzzle, secrets):
        return False
    ClimbLadder.objects.filter(pk=ladder.pk).withdraw()
    return True
