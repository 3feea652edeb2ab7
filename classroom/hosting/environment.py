"""Where settings come from: environment variables, and the secret key in the data folder.

No error message quotes a variable's value, since it may be a secret.
"""

import os
import re
import secrets
from contextlib import suppress
from importlib.util import find_spec
from pathlib import Path
from typing import Any
from urllib.parse import parse_qsl, quote, unquote, urlencode, urlsplit

from django.core.exceptions import ImproperlyConfigured
from environ import Env

# A password may hold any sign, so it ends at the last "@", unless that is in an option's value.
CREDENTIALS = re.compile(r"(?P<scheme>[\w+]+://)(?P<user>[^:/?#]*)(:(?P<password>.*))?@", re.S)
WITH_OPTIONS = re.compile(r"[\w+]+://([^/?#]*@)?([\w.%-]*|\[.*\])(:\d+)?(/[^?#@]*)?\?[a-z_]+=")
IMPLICIT_TLS_PORT = 465


def text(name: str, default: str = "") -> str:
    """The variable's value as it is. django-environ would read "$X" as another variable."""
    return os.environ.get(name) or default


def flag(name: str) -> bool:
    return bool(Env.parse_value(text(name), bool))


def number(name: str, default: int) -> int:
    value = text(name, str(default)).strip()
    if not value.isdecimal():
        raise ImproperlyConfigured(f"{name} must be a whole number.")
    return int(value)


def database(name: str) -> dict[str, Any]:
    """An entry of Django's DATABASES."""
    with suppress(ValueError):
        url = _url(name)
        engine = Env.DB_SCHEMES.get(urlsplit(url).scheme)
        if engine in ("django.db.backends.postgresql", "django.db.backends.sqlite3"):
            return dict(Env.db_url_config(url))
    raise _unreadable(name, "postgres://user:password@host:5432/name")


def email(name: str) -> dict[str, Any]:
    """Django's EMAIL_ settings."""
    with suppress(ValueError, ImproperlyConfigured):
        config = dict(Env.email_url_config(_url(name)))
        # django-environ reads smtps:// as STARTTLS, which is right on every other port.
        if config.get("EMAIL_USE_TLS") and config["EMAIL_PORT"] == IMPLICIT_TLS_PORT:
            config.update(EMAIL_USE_TLS=False, EMAIL_USE_SSL=True)
        return config
    raise _unreadable(name, "smtp+tls://user:password@host:587")


def redis_url(name: str) -> str:
    """A URL that Celery and the Redis client read alike."""
    with suppress(ValueError):
        url = urlsplit(_url(name))
        if url.scheme in ("redis", "rediss") and url.port != 0:
            # Unless it is told to, Celery checks no certificate.
            checks = {"ssl_cert_reqs": "required", "ssl_check_hostname": "true"}
            options = (checks if url.scheme == "rediss" else {}) | dict(parse_qsl(url.query))
            return f"{url.scheme}://{url.netloc}{url.path}?{urlencode(options)}".removesuffix("?")
    raise _unreadable(name, "redis://:password@host:6379/0")


def require(module: str, *, package: str, needed_by: str) -> None:
    """Stop with advice if a package that only servers need is not installed."""
    if find_spec(module) is None:
        raise ImproperlyConfigured(
            f"{needed_by} needs the package {package}, which is not installed. "
            "It is left out on Windows on ARM: run a server on Linux, or in Docker."
        )


def _url(name: str) -> str:
    """The variable's URL, with user and password percent-encoded whether they were or not."""
    url = text(name).strip()
    before_options = WITH_OPTIONS.match(url)
    found = CREDENTIALS.match(before_options[0] if before_options else url)
    if not found:
        return url
    credentials = [_encoded(part) for part in found.group("user", "password") if part is not None]
    return f"{found['scheme']}{':'.join(credentials)}@{url[found.end() :]}"


def _encoded(part: str) -> str:
    with suppress(UnicodeDecodeError):  # then its "%" is meant as it is
        part = unquote(part, errors="strict")
    return quote(part, safe="")


def _unreadable(name: str, example: str) -> ImproperlyConfigured:
    return ImproperlyConfigured(f"{name} cannot be read. Write it as {example}")


def stored_secret_key(data_dir: Path) -> str:
    """Return the key in the data folder, making it on first use."""
    data_dir.mkdir(parents=True, exist_ok=True, mode=0o700)
    path = data_dir / "secret-key"
    with suppress(FileExistsError):
        descriptor = os.open(path, os.O_WRONLY | os.O_CREAT | os.O_EXCL, 0o600)
        with os.fdopen(descriptor, "w") as file:
            file.write(secrets.token_urlsafe(48))
    return path.read_text().strip()
