import subprocess
import sys
from urllib.parse import quote

import pytest
from django.core.exceptions import ImproperlyConfigured
from kombu import Connection
from redis.connection import parse_url

from classroom.hosting import environment
from tests.services.servers import ROOT, installation

PASSWORDS = ["a/b", "a#b", "a?b", "a@b", "a%b", "12/b", "100%", "%ab", "$a", "[a]:b c", "a@b/c?d#e"]


@pytest.fixture
def read(monkeypatch):
    def read(reader, value):
        monkeypatch.setenv("SETTING", value)
        return reader("SETTING")

    return read


@pytest.mark.parametrize("spell", [str, lambda text: quote(text, safe="")])
@pytest.mark.parametrize("password", PASSWORDS)
def test_a_password_may_hold_any_sign_encoded_or_not(read, password, spell):
    url = f"postgres://me:{spell(password)}@db:5433/school?sslmode=require"
    found = read(environment.database, url)
    parts = [found[name] for name in ("USER", "PASSWORD", "HOST", "PORT", "NAME", "OPTIONS")]
    assert parts == ["me", password, "db", 5433, "school", {"sslmode": "require"}]

    found = read(environment.email, f"smtp+tls://me@school.example:{spell(password)}@mail:587")
    parts = [found[f"EMAIL_{name}"] for name in ("HOST_USER", "HOST_PASSWORD", "HOST", "PORT")]
    assert parts == ["me@school.example", password, "mail", 587]

    url = read(environment.redis_url, f"redis://:{spell(password)}@queue:6380/1")
    assert parse_url(url) == {"password": password, "host": "queue", "port": 6380, "db": 1}
    assert (Connection(url).password, Connection(url).hostname) == (password, "queue")


@pytest.mark.parametrize(
    "url",
    [
        "postgres://me@db/school",
        "postgresql://db:5432/school?user=me@cloud&password=a@b",
        "postgres://me:secret@db/school?application_name=a@b",
        "postgres://me:secret@[::1]:5432/school",
        "postgres://me:secret@one:5432,two:5433/school",
        "postgres://me:secret@//var/run/postgresql/school",
        "postgres:///school?host=/run/a@b",
        "sqlite:////home/me@school/ladders.sqlite3",
    ],
)
def test_a_released_spelling_means_what_it_did(read, url):
    assert read(environment.database, url) == environment.Env.db_url_config(url)


@pytest.mark.parametrize(
    ("url", "starttls", "implicit"),
    [
        ("smtps://mail:465", False, True),
        ("smtp+ssl://mail:465", False, True),
        ("smtps://mail:587", True, False),
        ("smtp+tls://mail:587", True, False),
        ("smtp://mail:25", False, False),
    ],
)
def test_port_465_is_tls_from_the_start(read, url, starttls, implicit):
    found = read(environment.email, url)
    assert found.get("EMAIL_USE_TLS", False) == starttls
    assert found.get("EMAIL_USE_SSL", False) == implicit


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("DATABASE_URL", "postgres://me:hush/school"),
        ("DATABASE_URL", "hush:hush@db/school"),
        ("EMAIL_URL", "smtp://me:hush"),
        ("EMAIL_URL", "hush:hush@mail"),
        ("REDIS_URL", "redis://:hush"),
        ("LADDERGRAM_PROCESSES", "hush"),
    ],
)
def test_an_unreadable_value_is_named_in_one_line_and_not_quoted(name, value):
    with installation({name: value}) as site:
        result = site.run("serve", "--port", site.port)
    [line] = result.stderr.splitlines()
    assert (result.returncode, result.stdout) == (1, "")
    assert line.startswith(name)
    assert "hush" not in line


def test_a_value_that_starts_with_a_dollar_is_taken_as_it_is():
    with installation({"SECRET_KEY": "$HOME", "EMAIL_FROM": "$me@school.example"}) as site:
        code = "from django.conf import settings as s; print(s.SECRET_KEY, s.DEFAULT_FROM_EMAIL)"
        assert site.python(code).split() == ["$HOME", "$me@school.example"]


def test_an_empty_number_is_its_default_and_a_negative_one_is_refused(read):
    assert read(lambda name: environment.number(name, 1), "") == 1
    with pytest.raises(ImproperlyConfigured, match="whole number"):
        read(lambda name: environment.number(name, 1), "-1")


def run_without(modules, code, env):
    hide = f"import sys; sys.modules.update(dict.fromkeys({modules})); "
    command = [sys.executable, "-c", hide + code]
    return subprocess.run(command, env=env, cwd=ROOT, capture_output=True, text=True)


def test_a_laptop_needs_neither_granian_nor_psycopg():
    code = (
        "import classroom.wsgi, classroom.urls, classroom.jobs.embedded;"
        "from django.core.management import get_commands, load_command_class as load;"
        "[load(app, name) for name, app in get_commands().items() if app == 'classroom']"
    )
    with installation() as site:
        result = run_without(["granian", "psycopg", "psycopg_pool"], code, site.env)
    assert result.returncode == 0, result.stderr


@pytest.mark.parametrize("package", ["granian", "psycopg"])
def test_a_server_says_which_package_it_lacks(package):
    servers = {"DATABASE_URL": "postgres://127.0.0.1:1/none", "REDIS_URL": "redis://127.0.0.1:1"}
    code = "from classroom.cli import main; sys.argv[1:] = ['check']; main()"
    with installation(servers) as site:
        [line] = run_without([package], code, site.env).stderr.splitlines()
    assert f"needs the package {package}, which is not installed" in line
