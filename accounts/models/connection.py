from typing import Self

from django.db import models

from accounts.models.user import User
from hitblow_site.base.models import Heartbeat


class ConnectionQuerySet(models.QuerySet["Connection"]):
    def live(self) -> Self:
        """A killed process deletes nothing, so a row counts only while its process has a heartbeat."""
        return self.filter(process__in=Heartbeat.objects.fresh().values("process"))


class Connection(models.Model):
    """One open socket of a signed-in player. `group` says what the socket is for."""

    id = models.CharField(primary_key=True, max_length=16)
    user = models.ForeignKey(User, models.CASCADE, related_name="connections")
    group = models.CharField(max_length=40, db_index=True)
    process = models.CharField(max_length=16)

    objects = ConnectionQuerySet.as_manager()

    def __str__(self) -> str:
        return self.group
