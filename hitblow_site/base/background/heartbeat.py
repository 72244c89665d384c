import secrets

from django.db import transaction
from django.dispatch import Signal
from django.utils import timezone

from hitblow_site.base.models import Heartbeat

PROCESS = secrets.token_hex(8)

site_resumed = Signal()
"""Sent inside the transaction of the first heartbeat after a time in which no process was serving."""


@transaction.atomic
def beat() -> None:
    """Stamps this process as alive. Once it returns, any outage before now has been made up for."""
    if not Heartbeat.objects.fresh().exists():
        site_resumed.send(sender=Heartbeat)
    Heartbeat.objects.bulk_create(
        [Heartbeat(process=PROCESS, at=timezone.now())],
        update_conflicts=True,
        unique_fields=["process"],
        update_fields=["at"],
    )
