"""Counting attempts in the database, so that every web process sees the same count."""

from datetime import timedelta

from django.db.models import F
from django.http import HttpRequest
from django.utils import timezone
from django.utils.crypto import salted_hmac

from classroom.models import Throttle
from classroom.web.access import client_address


def keyed_hash(text: str) -> str:
    """A hash to store in place of an IP address or an e-mail address."""
    return salted_hmac("throttle", text, algorithm="sha256").hexdigest()[:32]


def address_key(purpose: str, request: HttpRequest) -> str:
    return f"{purpose}:{keyed_hash(client_address(request))}"


def attempt(key: str, *, limit: int, seconds: int) -> bool:
    """Count one attempt, and say whether it is within `limit` for this window."""
    now = timezone.now()
    current = Throttle.objects.filter(key=key, ends_at__gt=now, count__lt=limit)
    if current.update(count=F("count") + 1):
        return True
    Throttle.objects.filter(key=key, ends_at__lte=now).delete()
    window = Throttle(key=key, ends_at=now + timedelta(seconds=seconds))
    Throttle.objects.bulk_create([window], ignore_conflicts=True)
    return bool(current.update(count=F("count") + 1))


def is_exhausted(key: str, *, limit: int) -> bool:
    return Throttle.objects.filter(key=key, ends_at__gt=timezone.now(), count__gte=limit).exists()


def forget(key_prefix: str) -> None:
    Throttle.objects.filter(key__startswith=key_prefix).delete()
