"""Django's database sessions, read through a prepared query, since every rung reads one."""

from django.contrib.sessions.backends import db
from django.contrib.sessions.models import Session
from django.utils import timezone

from classroom.models.prepared import PreparedQuery

_with_key = PreparedQuery(lambda: Session.objects.filter(session_key="key"), "key")


class SessionStore(db.SessionStore):
    def _get_session_from_db(self) -> Session | None:
        session = _with_key.first(self.session_key or "")
        if session and session.expire_date > timezone.now():
            return session
        self._session_key = None
        return None
