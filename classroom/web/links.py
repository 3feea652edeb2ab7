"""Addresses for paper, QR codes and e-mails, and the address that a form returns to."""

import ipaddress
import os
from contextlib import suppress
from urllib.parse import urlsplit

from django.conf import settings
from django.http import HttpRequest
from django.utils.http import url_has_allowed_host_and_scheme

# `serve --host 0.0.0.0` sets this to the address that other devices reach the laptop by.
NETWORK_URL_VARIABLE = "LADDERGRAM_NETWORK_URL"


def is_loopback(url: str) -> bool:
    host = urlsplit(url).hostname or ""
    with suppress(ValueError):
        return ipaddress.ip_address(host).is_loopback
    return host == "localhost"


def public_url(request: HttpRequest, path: str = "") -> str:
    """An address for other devices, even when the teacher herself uses localhost."""
    base = settings.PUBLIC_URL or request.build_absolute_uri("/").rstrip("/")
    if is_loopback(base):
        base = os.environ.get(NETWORK_URL_VARIABLE, base)
    return base + path


def local_target(request: HttpRequest, default: str) -> str:
    """The `next` that the request names, if it lies on this site."""
    target = request.POST.get("next") or request.GET.get("next", "")
    is_local = target.startswith("/") and url_has_allowed_host_and_scheme(target, None)
    return target if is_local and target.isprintable() else default
