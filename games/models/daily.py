from datetime import UTC, date, datetime, time, timedelta

from django.db import models
from django.utils import timezone

LATE_FINISH = timedelta(hours=1)


class Daily(models.Model):
    """A day's answer, drawn when its first player starts. Days are those of the site's time zone."""

    day = models.DateField(primary_key=True)
    answer = models.CharField(max_length=10)

    def __str__(self) -> str:
        return self.day.isoformat()

    @staticmethod
    def ends_at(day: date) -> datetime:
        """In UTC, so that adding to it counts real hours on a daylight-saving night."""
        midnight = datetime.combine(day + timedelta(days=1), time(), timezone.get_default_timezone())
        return midnight.astimezone(UTC)

    @staticmethod
    def closes_at(day: date) -> datetime:
        """When unfinished games expire and the answer stops being a secret."""
        return Daily.ends_at(day) + LATE_FINISH
