import os
import runpy
import stat
from unittest import mock

import pytest

from tests.support.commands import complaint, hitblow, operators_environment
from tests.support.programs import free_port
from tests.support.server import ROOT


@pytest.fixture
def load(tmp_path):
    """The settings that this environment gives."""

    def load(**environment):
        environment = operators_environment(**{"HITBLOW_DATA_DIR": tmp_path} | environment)
        with mock.patch.dict(os.environ, environment, clear=True):
            return runpy.run_path(ROOT / "hitblow_site" / "settings.py")

    return load


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("HITBLOW_DATA_DIR", "/dev/null/hunter2"),
        ("HITBLOW_URL", "example.com"),
        ("HITBLOW_URL", "https://example.com/hunter2"),
        ("HITBLOW_URL", "https://example.com:hunter2"),
        ("HITBLOW_URL", "https://two words"),
        ("HITBLOW_PROXIES", "-1"),
        ("HITBLOW_RATE_LIMITS", "sometimes"),
        ("HITBLOW_HASHED_STATIC", "maybe"),
        ("HITBLOW_OPERATOR_EMAIL", "nobody"),
        ("DEBUG", "perhaps"),
        ("TIME_ZONE", "Mars/Olympus"),
        ("DATABASE_URL", "mysql://user:hunter2@localhost/name"),
        ("DATABASE_URL", "postgres://user:hunter2@localhost"),
        ("DATABASE_URL", "postgres://user:hunter2/#@localhost/name"),
        ("DATABASE_URL", "sqlite://:memory:"),
        ("REDIS_URL", "localhost:6379"),
        ("REDIS_URL", "redis://:hunter2@localhost/first"),
        ("REDIS_URL", "redis://localhost/0?socket_timeout=soon"),
        ("EMAIL_URL", "imap://user:hunter2@localhost"),
        ("EMAIL_URL", "smtp://user:hunter2\u00a0abcd@localhost"),
        ("EMAIL_URL", "smtp://user:hunter2%C2%A0@localhost"),
        ("EMAIL_URL", "smtp://user:hunter2@localhost/?starttls=1"),
        ("EMAIL_URL", "smtp://user:hunter2@localhost/?tls=perhaps"),
        ("EMAIL_URL", "smtps://user:hunter2@localhost/?tls=on"),
        ("DEFAULT_FROM_EMAIL", "nobody"),
        ("DEFAULT_FROM_EMAIL", "one@example.com, two@example.com"),
        ("DEFAULT_FROM_EMAIL", "Hit & Blow play@example.com"),
        ("HITBLOW_OPERATOR_EMAIL", "someone@exam\u200fple.com"),
        ("GOOGLE_CLIENT_ID", "without-a-secret"),
        ("GOOGLE_CLIENT_SECRET", "hunter2"),
    ],
)
def test_a_bad_value_stops_the_start_with_one_line_that_names_it(load, name, value):
    with pytest.raises(SystemExit, match=name) as stop:
        load(**{name: value})
    [line] = str(stop.value).splitlines()
    assert "hunter2" not in line or name == "HITBLOW_DATA_DIR"


def test_that_line_is_all_that_the_command_prints():
    assert complaint(hitblow("serve", TIME_ZONE="Mars/Olympus")).startswith("TIME_ZONE: ")


def test_a_database_that_does_not_answer_is_named_in_one_line_too():
    line = complaint(hitblow("serve", DATABASE_URL=f"postgres://user:hunter2@127.0.0.1:{free_port()}/name"))
    assert "DATABASE_URL" in line
    assert "refused" in line
    assert "hunter2" not in line


def test_with_nothing_set_the_site_is_safe_and_needs_no_service(load, tmp_path):
    settings = load()
    assert not settings["DEBUG"]
    assert settings["RATE_LIMITS_ON"]
    assert settings["DATABASES"]["default"]["NAME"] == tmp_path / "hitblow.sqlite3"
    assert settings["CHANNEL_LAYERS"]["default"]["BACKEND"].endswith("InMemoryChannelLayer")


def test_the_secret_key_is_made_once_and_kept_private(load, tmp_path):
    assert load()["SECRET_KEY"] == load()["SECRET_KEY"] != load(HITBLOW_DATA_DIR=tmp_path / "other")["SECRET_KEY"]
    assert stat.S_IMODE((tmp_path / "secret_key").stat().st_mode) == 0o600


@pytest.mark.parametrize(
    ("given", "origin", "host"),
    [
        ("HTTPS://Example.com:443/", "https://example.com", "example.com"),
        ("http://example.com:8080", "http://example.com:8080", "example.com"),
        ("https://例え.example", "https://xn--r8jz45g.example", "xn--r8jz45g.example"),
        ("http://[::1]:8000", "http://[::1]:8000", "[::1]"),
    ],
)
def test_the_public_url_is_read_as_a_browser_would_send_it(load, given, origin, host):
    settings = load(HITBLOW_URL=given)
    assert (settings["CSRF_TRUSTED_ORIGINS"], settings["ALLOWED_HOSTS"]) == ([origin], [host])


def test_a_mail_url_gives_the_port_the_encryption_and_the_credentials(load):
    settings = load(EMAIL_URL="smtp+tls://me%40example.com:p%24ss@mail.example.com")
    names = ("EMAIL_PORT", "EMAIL_USE_TLS", "EMAIL_HOST_USER", "EMAIL_HOST_PASSWORD")
    assert [settings[name] for name in names] == [587, True, "me@example.com", "p$ss"]


@pytest.mark.parametrize(
    ("given", "header"),
    [
        ("play@example.com", "play@example.com"),
        ("Hit & Blow, Inc. <play@example.com>", '"Hit & Blow, Inc." <play@example.com>'),
        ('"Hit & Blow" <play@example.com>', '"Hit & Blow" <play@example.com>'),
        ("ヒット＆ブロー<play@example.com>", '"ヒット＆ブロー" <play@example.com>'),
    ],
)
def test_a_sender_is_quoted_as_a_header_needs(load, given, header):
    assert load(DEFAULT_FROM_EMAIL=given)["DEFAULT_FROM_EMAIL"] == header
