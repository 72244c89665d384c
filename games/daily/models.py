from datetime import UTC, date, datetime, time, timedelta

from django.db import models
from django.utils import timezone

LATE_FINISH = timedelta(hours=1)


class Daily(models.Model):
    """A day's answer, drawn when its first player starts. Days are those of the site's time zone."""

    MODE = "daily"

    day = models.DateField(primary_key=True)
    answer = models.CharField(max_length=10)

    class Meta:
        app_label = "games"  # its label, its table and its migration are released

    def __str__(self) -> str:
        return self.day.isoformat()

    @staticmethod
    def today() -> date:
        return timezone.localdate(timezone=timezone.get_default_timezone())

    @staticmethod
    def ends_at(day: date) -> datetime:
        """The midnight after `day`. It is in UTC, so that adding to it counts real hours on a daylight-saving night."""
        midnight = datetime.combine(day + timedelta(days=1), time(), timezone.get_default_timezone())
        return midnight.astimezone(UTC)

    @staticmethod
    def closes_at(day: date) -> datetime:
        """When unfinished games expire and the answer stops being a secret."""
        return Daily.ends_at(day) + LATE_FINISH
