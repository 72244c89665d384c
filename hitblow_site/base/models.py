from typing import Self

from django.conf import settings
from django.db import models
from django.utils import timezone


class HeartbeatQuerySet(models.QuerySet["Heartbeat"]):
    def fresh(self) -> Self:
        return self.filter(at__gt=timezone.now() - settings.HEARTBEAT_STALE)


class Heartbeat(models.Model):
    """When a server process was last seen alive. With no fresh row, the site is down."""

    process = models.CharField(primary_key=True, max_length=16)
    at = models.DateTimeField()
    written_off = models.BooleanField(default=False, help_text="It fell silent, and that has been made up for.")

    objects = HeartbeatQuerySet.as_manager()

    def __str__(self) -> str:
        return self.process
