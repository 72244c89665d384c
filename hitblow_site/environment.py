"""Reads settings from the environment. A bad value stops the start with one line that names it."""

import atexit
import email.utils
import os
import re
import secrets
import shutil
import tempfile
import zoneinfo
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, TypeVar, overload
from urllib.parse import SplitResult, parse_qsl, unquote, urlsplit

import dj_database_url
from django.core.mail.message import sanitize_address
from django.http.request import split_domain_port
from filelock import FileLock
from redis.connection import parse_url

T = TypeVar("T")


@overload
def read(name: str, parse: Callable[[str], T]) -> T | None: ...
@overload
def read(name: str, parse: Callable[[str], T], default: str) -> T: ...
def read(name: str, parse: Callable[[str], T], default: str | None = None) -> T | None:
    """An empty variable counts as unset. The value is never echoed, as it may hold a password."""
    text = os.environ.get(name, "").strip() or default
    try:
        return None if text is None else parse(text)
    except (ValueError, OSError) as error:
        raise SystemExit(f"{name}: {error}") from None


def switch(text: str) -> bool:
    if text.lower() in ("on", "true", "yes", "1"):
        return True
    if text.lower() in ("off", "false", "no", "0"):
        return False
    raise ValueError("expected on or off")


def count(text: str) -> int:
    if not text.isdecimal():
        raise ValueError("expected a whole number, 0 or more")
    return int(text)


def port(text: str) -> int:
    if not text.isdecimal() or int(text) > 65535:
        raise ValueError("expected a port from 0 to 65535")
    return int(text)


def folder(text: str) -> Path:
    path = Path(text).expanduser().resolve()
    path.mkdir(mode=0o700, parents=True, exist_ok=True)
    (path / "static").mkdir(exist_ok=True)
    if not os.access(path, os.W_OK):
        raise ValueError(f"cannot write to {path}")
    return path


def time_zone(text: str) -> str:
    if text != "UTC" and text not in zoneinfo.available_timezones():
        raise ValueError("expected a time zone such as Asia/Tokyo")
    return text


def mailbox(text: str) -> str:
    """An address, or `Name <address>` with the name quoted as a mail header needs it."""
    named = re.fullmatch(r'"?(.*?)"?\s*<(.*)>', text)
    name, address = named.groups() if named else ("", text)
    if not re.fullmatch(r"[^\s@,;<>]+@[^\s@,;<>]+", address):
        raise ValueError("expected one e-mail address, such as play@example.com or Name <play@example.com>")
    header = f'"{email.utils.quote(name)}" <{address}>' if name else address
    sanitize_address(header, "utf-8")  # as sending will, so that it fails now
    return header


def origin(text: str) -> str:
    """The origin as a browser would send it: lower case, with no default port."""
    url = _split(text, ("http", "https"), example="https://example.com")
    if url.path.strip("/") or url.query or url.fragment or url.username:
        raise ValueError("expected an origin with no path, such as https://example.com")
    host = url.netloc.lower().encode("idna").decode().removesuffix(":443" if url.scheme == "https" else ":80")
    if not split_domain_port(host)[0]:
        raise ValueError("expected a host name such as example.com")
    return f"{url.scheme}://{host}"


def database(text: str) -> dict[str, Any]:
    _split(text, ("postgres", "postgresql", "sqlite"), "postgres://user:password@host/name", needs_host=False)
    config = dict(dj_database_url.parse(text))
    if config["NAME"] in ("", ":memory:"):
        raise ValueError("expected the URL to end in a database's name")
    return config


def redis(text: str) -> str:
    url = _split(text, ("redis", "rediss", "unix"), "redis://host:6379/0", not text.startswith("unix:"))
    if url.scheme != "unix" and not re.fullmatch(r"/?\d*", url.path):
        raise ValueError("expected the URL to end in a database number")
    parse_url(text)  # for the options in its query
    return text


@dataclass(frozen=True)
class Smtp:
    host: str
    port: int
    user: str
    password: str = field(repr=False)
    tls: bool
    ssl: bool
    timeout: int


def smtp(text: str) -> Smtp:
    """Encryption is asked for by the scheme or, as other sites' URLs have it, by `?tls=on` or `?ssl=on`."""
    url = _split(text, ("smtp", "smtp+tls", "smtp+ssl", "smtps"), "smtp+tls://user:password@host:587")
    query = dict(parse_qsl(url.query.lower(), keep_blank_values=True))
    if query.keys() - {"tls", "ssl", "timeout"}:
        raise ValueError("the query takes only tls, ssl and timeout")
    tls = switch(query.get("tls", "off")) or url.scheme == "smtp+tls"
    ssl = switch(query.get("ssl", "off")) or url.scheme in ("smtp+ssl", "smtps")
    if tls and ssl:
        raise ValueError("expected either tls (STARTTLS) or ssl, and not both")
    user, password = unquote(url.username or ""), unquote(url.password or "")
    if not (user + password).isascii():
        raise ValueError("the user or the password is not ASCII. A pasted space may be a no-break space")
    port = url.port or (587 if tls else 465 if ssl else 25)
    return Smtp(url.hostname or "", port, user, password, tls, ssl, timeout=count(query.get("timeout", "10")) or 10)


def stored_secret(path: Path) -> str:
    """The secret in `path`, made on first use. Processes that start together get the same one."""
    with FileLock(path.with_suffix(".lock")):
        path.touch(mode=0o600)
        if not path.read_text().strip():
            path.write_text(secrets.token_urlsafe(50))
        return path.read_text().strip()


def use_throwaway_site() -> None:
    """Points this process at a temporary folder, and away from every real service."""
    real = ("HITBLOW_URL", "HITBLOW_PROXIES", "SECRET_KEY", "DATABASE_URL", "REDIS_URL", "EMAIL_URL")
    for name in (*real, "GOOGLE_CLIENT_ID", "GOOGLE_CLIENT_SECRET"):
        os.environ.pop(name, None)
    data_dir = tempfile.mkdtemp(prefix="hitblow-demo-")
    atexit.register(shutil.rmtree, data_dir, ignore_errors=True)
    os.environ.update(HITBLOW_DATA_DIR=data_dir, HITBLOW_DEMO="on")


def _split(text: str, schemes: tuple[str, ...], example: str, needs_host: bool = True) -> SplitResult:
    try:
        url = urlsplit(text)
        valid = url.scheme in schemes and url.port != 0 and bool(url.hostname or not needs_host)
    except ValueError:
        valid = False
    if not valid:
        raise ValueError(f"expected a URL such as {example}")
    return url
