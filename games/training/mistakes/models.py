from datetime import datetime
from typing import Self

from django.db import models

from games.models import Seat


class MistakeQuerySet(models.QuerySet["Mistake"]):
    def open(self) -> Self:
        return self.filter(cleared_at=None)

    def due(self, now: datetime) -> Self:
        return self.open().filter(due_at__lte=now)


class Mistake(models.Model):
    """A weak or wasted guess that its player is to try again. It belongs to whoever has its seat."""

    seat = models.ForeignKey(Seat, models.CASCADE, related_name="mistakes", db_index=False)
    number = models.PositiveSmallIntegerField(help_text="The guess's row in the review, counted from 1.")
    skill = models.PositiveSmallIntegerField(help_text="The guess's, in the review. The lowest is served first.")
    due_at = models.DateTimeField(db_index=True, help_text="When its game ended, or when it comes back after a miss.")
    misses = models.PositiveSmallIntegerField(default=0, help_text="The times that it was due and was missed.")
    cleared_at = models.DateTimeField(null=True, help_text="When it was answered well.")

    objects = MistakeQuerySet.as_manager()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["seat", "number"], name="one_mistake_per_guess")]

    def __str__(self) -> str:
        return f"{self.seat}/{self.number}"
