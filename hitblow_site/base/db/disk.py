"""Remembers that the database could not write to its disk, for /readyz to say so.

A trial write would not tell: on a full disk a row can often still be changed in place, while no table can grow.
"""

from datetime import datetime

from django.conf import settings
from django.utils import timezone

FULL_OR_BROKEN = ("SQLITE_FULL", "SQLITE_IOERR", "53100", "58030")
"""How SQLite's and PostgreSQL's codes for it begin."""

_failed_at: datetime | None = None


def note(error: BaseException) -> None:
    """Takes any error from a query, and ignores those that are not the disk's."""
    global _failed_at
    code = getattr(error.__cause__, "sqlite_errorname", None) or getattr(error.__cause__, "sqlstate", None)
    if code and code.startswith(FULL_OR_BROKEN):
        _failed_at = timezone.now()


def failed_lately() -> bool:
    return _failed_at is not None and timezone.now() - _failed_at < settings.DISK_FAILURE_MEMORY
