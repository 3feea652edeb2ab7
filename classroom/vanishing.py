"""A 404 for the request whose pupil, class or assignment is erased while it is being answered."""

import logging

from django.core.exceptions import ObjectDoesNotExist
from django.db import DatabaseError, IntegrityError
from django.http import Http404, HttpRequest
from django.utils.deprecation import MiddlewareMixin

FOREIGN_KEY_VIOLATION = "23503"  # PostgreSQL's code
logger = logging.getLogger(__name__)


def is_about_a_vanished_row(error: Exception) -> bool:
    """Whether a row was read again, referred to or saved, and was not there."""
    if isinstance(error, IntegrityError):
        cause = error.__cause__
        return (
            getattr(cause, "sqlstate", None) == FOREIGN_KEY_VIOLATION
            or getattr(cause, "sqlite_errorname", None) == "SQLITE_CONSTRAINT_FOREIGNKEY"
        )
    # Django 5.2 has no class for an update that finds no row.
    not_updated = type(error) is DatabaseError and "did not affect any rows" in str(error)
    return not_updated or isinstance(error, ObjectDoesNotExist)


class VanishedRows(MiddlewareMixin):
    def process_exception(self, request: HttpRequest, error: Exception) -> None:
        if not is_about_a_vanished_row(error):
            return
        logger.warning("A row vanished during a request", exc_info=error)  # or this hides a bug
        raise Http404 from error
