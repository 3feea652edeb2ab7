"""Django's database sessions, read through a prepared query, since every rung reads one."""

from typing import Any

from django.contrib.messages.storage.session import SessionStorage
from django.contrib.sessions.backends import db
from django.contrib.sessions.backends.base import UpdateError
from django.contrib.sessions.models import Session
from django.db import InternalError, OperationalError
from django.utils import timezone

from classroom.models.prepared import PreparedQuery

_with_key = PreparedQuery(lambda key: Session.objects.filter(session_key=key), str)


class SessionStore(db.SessionStore):
    _loaded: dict[str, Any] | None = None

    def load(self) -> dict[str, Any]:
        self._loaded = super().load()
        return dict(self._loaded)

    def save(self, must_create: bool = False) -> None:
        try:
            super().save(must_create)
        except UpdateError as error:
            # Django takes every failure for a session that has ended meanwhile, and answers 400.
            if not isinstance(error.__context__, OperationalError | InternalError):
                raise
            # A notice that cannot be ticked off must not close every page while the disk is full.
            if self._has_news():
                raise error.__context__ from error.__context__.__cause__

    def _has_news(self) -> bool:
        """Whether more has changed than the notices."""
        no_notices = {SessionStorage.session_key: None}
        return (self._loaded or {}) | no_notices != dict(self.items()) | no_notices

    def _get_session_from_db(self) -> Session | None:
        session = _with_key.first(self.session_key or "")
        if session and session.expire_date > timezone.now():
            return session
        self._session_key = None
        return None
