"""The compose file as Docker would read it. Nothing here needs a Docker engine."""

import os
import secrets
import subprocess

import pytest
import yaml

from tests import needs
from tests.services.servers import ROOT, installation

REQUIRED = {
    "LADDERGRAM_URL": "https://ladders.example.org",
    "SECRET_KEY": secrets.token_urlsafe(48),
    "POSTGRES_PASSWORD": "with/signs@in:it",
}


def compose_config(folder, variables):
    program = needs.program("docker-compose", package="docker-compose")
    file = ROOT / "docker-compose.yml"
    command = [program, "--file", file, "--project-directory", folder, "config"]
    environment = {"PATH": os.environ["PATH"], **variables}
    return subprocess.run(command, env=environment, capture_output=True, text=True)


def test_the_file_is_valid_and_its_settings_pass_the_deployment_check(tmp_path):
    result = compose_config(tmp_path, REQUIRED)
    assert result.returncode == 0, result.stderr
    services = yaml.safe_load(result.stdout)["services"]
    assert [name for name, service in services.items() if "volumes" in service] == ["postgres"]
    assert [name for name, service in services.items() if "ports" in service] == ["web"]
    assert [name for name in services if "healthcheck" not in services[name]] == ["migrate"]
    with installation(services["web"]["environment"]) as site:
        assert "no issues" in site.output("check", "--deploy", "--fail-level", "WARNING")


def test_a_password_in_single_quotes_reaches_postgresql_and_laddergram_whole(tmp_path):
    (tmp_path / ".env").write_text("POSTGRES_PASSWORD='a/b #c?d@e%f$g'\n")
    others = {name: value for name, value in REQUIRED.items() if name != "POSTGRES_PASSWORD"}
    printed = compose_config(tmp_path, others).stdout.replace("$$", "$")  # its own escape
    services = yaml.safe_load(printed)["services"]
    assert services["web"]["environment"]["PGPASSWORD"] == "a/b #c?d@e%f$g"
    assert services["postgres"]["environment"]["POSTGRES_PASSWORD"] == "a/b #c?d@e%f$g"


@pytest.mark.parametrize("name", REQUIRED)
def test_there_is_no_default_for(tmp_path, name):
    result = compose_config(tmp_path, {**REQUIRED, name: ""})
    assert result.returncode != 0
    assert "mandatory" in result.stderr or "required" in result.stderr
