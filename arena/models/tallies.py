"""What the leaderboards read. `hitblow rebuild_totals` makes all of it again from awards and games."""

from datetime import datetime, time, timedelta

from django.db import models
from django.utils import timezone

from accounts.models import User


class Total(models.Model):
    """A player's points in one period: all time, a week or an event."""

    ALL_TIME = "all"
    EVENT_PREFIX = "event:"

    period = models.CharField(max_length=30)
    user = models.ForeignKey(User, models.CASCADE, related_name="totals")
    points = models.BigIntegerField(default=0)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["user", "period"], name="one_total_per_period")]
        indexes = [models.Index(fields=["period", "-points", "user"], name="points_board")]

    def __str__(self) -> str:
        return f"{self.period}: {self.points}"

    @staticmethod
    def week_of(moment: datetime) -> str:
        return f"week:{Total.week_start(moment).date()}"

    @staticmethod
    def week_start(moment: datetime) -> datetime:
        """Weeks begin on Monday in the site's time zone."""
        zone = timezone.get_default_timezone()
        day = timezone.localdate(moment, zone)
        return datetime.combine(day - timedelta(days=day.weekday()), time.min, zone)

    @staticmethod
    def event_period(event_id: int) -> str:
        return f"{Total.EVENT_PREFIX}{event_id}"


class LevelRecord(models.Model):
    user = models.ForeignKey(User, models.CASCADE, related_name="level_records")
    level = models.PositiveSmallIntegerField()
    best = models.PositiveSmallIntegerField(null=True, help_text="The fewest guesses in a win.")
    games = models.PositiveSmallIntegerField(help_text="How many of the latest games are in the mean.")
    mean = models.FloatField()
    played_at = models.DateTimeField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["user", "level"], name="one_record_per_level")]
        indexes = [models.Index(fields=["level", "games", "mean", "user", "played_at"], name="guesses_board")]

    def __str__(self) -> str:
        return f"Level {self.level}: {self.mean}"
