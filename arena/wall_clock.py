"""Recurrence by the site's wall clock, so that 20:00 stays 20:00 across a daylight-saving change.

What recurs keeps a day and a time of day. A moment would drift for good after a night when the clocks skip its hour.
"""

from datetime import UTC, date, datetime, time, timedelta

from django.utils import timezone


def moment_of(day: date, at: time) -> datetime:
    """A time that the clocks skip comes an hour later, and of one that they repeat, the first counts."""
    return datetime.combine(day, at, timezone.get_default_timezone()).astimezone(UTC)


def reading_at(moment: datetime) -> datetime:
    """What the wall clock shows then, with no zone."""
    return timezone.make_naive(moment, timezone.get_default_timezone()).replace(fold=0)


def next_day(day: date, at: time, every: timedelta) -> date:
    """The next day of a recurrence after `day` whose time is still to come. Those that have gone by are skipped."""
    now = timezone.now()
    while moment_of(day := day + every, at) <= now:
        pass
    return day
