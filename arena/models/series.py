from datetime import datetime, timedelta
from typing import Self

from django.db import models
from django.utils import timezone

from arena import wall_clock
from arena.models.event import Event

WEEK = timedelta(weeks=1)


class Series(models.Model):
    """What makes an event weekly. Each week is an ordinary event, and only the next one exists ahead of its time."""

    latest = models.OneToOneField(
        Event, models.SET_NULL, null=True, related_name="+", help_text="The week to copy. Without one, it has stopped."
    )
    day = models.DateField(help_text="Of the latest week's start, on the wall clock, as are the time and the length.")
    time = models.TimeField()
    length = models.DurationField()

    class Meta:
        verbose_name_plural = "series"
        default_permissions = []

    def __str__(self) -> str:
        return f"{self.day:%A}s at {self.time:%H:%M}"

    @classmethod
    def following(cls, event: Event) -> Self:
        """An unsaved series whose latest week is `event`, at its planned length."""
        end = event.planned_end or event.ends_at
        start = wall_clock.reading_at(event.starts_at)
        length = wall_clock.reading_at(end) - start
        if length <= timedelta():  # the clocks go back during it
            length = end - event.starts_at
        return cls(latest=event, day=start.date(), time=start.time(), length=length)

    @property
    def next_week(self) -> Event | None:
        return Event.objects.upcoming(timezone.now()).filter(series=self).first()

    def lock(self) -> None:
        """Reads it again, and makes other changes wait for the transaction. Take it after its events' locks."""
        self.refresh_from_db(from_queryset=Series.objects.select_for_update(no_key=True))

    def move_on(self) -> Event:
        """Goes to the next week that is still to come, and returns an unsaved copy of the latest week for it."""
        assert self.latest
        self.day = wall_clock.next_day(self.day, self.time, WEEK)
        closing = datetime.combine(self.day, self.time) + self.length
        start, end = wall_clock.moment_of(self.day, self.time), wall_clock.moment_of(closing.date(), closing.time())
        if end <= start:  # it starts in the hour that the clocks skip
            end = start + self.length
        return self.latest.copy_for(start, end)
