"""The events that are running or yet to come. They set prices, so they are read afresh, by one cheap query."""

from dataclasses import dataclass
from datetime import datetime
from typing import Self

from arena.models import Event
from hitblow_site.base.db.compiled import CompiledObjects, Param

_NOT_OVER = CompiledObjects(Event.objects.filter(cancelled=False, ends_at__gt=Param("now")).order_by("starts_at", "pk"))


@dataclass(frozen=True)
class Schedule:
    live: list[Event]
    """In the order of Event.objects.live()."""
    upcoming: list[Event]

    @classmethod
    def at(cls, now: datetime) -> Self:
        events = _NOT_OVER.all(now=now)
        live = sorted((event for event in events if event.starts_at <= now), key=lambda event: -event.multiplier)
        return cls(live, [event for event in events if event.starts_at > now])

    @property
    def next_change(self) -> datetime | None:
        """The first moment when an event starts or ends."""
        moments = [event.ends_at for event in self.live] + [event.starts_at for event in self.upcoming]
        return min(moments, default=None)
