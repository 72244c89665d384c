"""Tells a slow player from a site that was not there to take their move.

Each serving process stamps a row twice a second. A moment counts as served once every process has stamped after it.
A process that stamps late, or falls silent, was out of service, whether it died, froze or waited for the database.
"""

import secrets
from datetime import datetime, timedelta

from django.conf import settings
from django.db import transaction
from django.db.models import Min, Q
from django.dispatch import Signal
from django.utils import timezone

from hitblow_site.base.models import Heartbeat

PROCESS = secrets.token_hex(8)

site_resumed = Signal()
"""Sent inside the transaction of the heartbeat that notices an outage. Each process may notice the same one.

`since` is the last moment known to have been served.
"""


def beat() -> None:
    """Stamps this process as serving, and first makes up for any outage."""
    rows = list(Heartbeat.objects.filter(Q(written_off=False) | Q(pk=PROCESS)).order_by("pk"))
    now = timezone.now()  # after the read, so that a read that hung counts as an outage
    silent = [row for row in rows if now - row.at > _patience_with(row)]
    if rows and not silent:
        _stamp(now)
        return
    with transaction.atomic():
        for row in silent:
            Heartbeat.objects.filter(pk=row.pk, at=row.at).update(written_off=True)
        _stamp(now)
        site_resumed.send(sender=Heartbeat, since=min((row.at for row in silent), default=now))


def served_until() -> datetime | None:
    """The latest moment up to which every outage has been made up for. None if no process has served."""
    until: datetime | None = Heartbeat.objects.filter(written_off=False).aggregate(at=Min("at"))["at"]
    return until


def _patience_with(row: Heartbeat) -> timedelta:
    return settings.HEARTBEAT_LATE if row.pk == PROCESS else settings.HEARTBEAT_STALE


def _stamp(now: datetime) -> None:
    Heartbeat.objects.bulk_create(
        [Heartbeat(process=PROCESS, at=now)],
        update_conflicts=True,
        unique_fields=["process"],
        update_fields=["at", "written_off"],
    )
