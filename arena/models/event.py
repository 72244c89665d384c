from datetime import datetime
from typing import Self

from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models
from django.db.models import F, OuterRef, Q, Subquery, Value
from django.db.models.functions import Cast, Concat
from django.urls import reverse
from django.utils import timezone

from arena.models.tallies import Total
from games.engine import LEVELS
from hitblow_site.base.db.compiled import count_of
from hitblow_site.base.db.multilingual import Multilingual

LEVEL_CHOICES = [(level, level) for level in LEVELS]
TERMS = ("name", "description", "language", "translations", "multiplier", "lowest_level", "highest_level")
"""What a copy of an event keeps."""


def players_in_event() -> Subquery:
    """For annotating events with how many took part: those who have points in them."""
    period = Concat(Value(Total.EVENT_PREFIX), Cast(OuterRef("pk"), models.CharField()))
    return Subquery(count_of(Total.objects.filter(period=period)))


class EventQuerySet(models.QuerySet["Event"]):
    def live(self, at: datetime) -> Self:
        return self.live_between(at, at)

    def live_between(self, first: datetime, last: datetime) -> Self:
        """The one that applies comes first: the highest multiplier and, of equals, the earliest."""
        running = self.filter(cancelled=False, starts_at__lte=last, ends_at__gt=first)
        return running.order_by("-multiplier", "starts_at", "pk")

    def upcoming(self, at: datetime) -> Self:
        return self.filter(cancelled=False, starts_at__gt=at).order_by("starts_at")

    def ended(self, at: datetime) -> Self:
        return self.filter(cancelled=False, ends_at__lte=at).order_by("-ends_at", "-pk")


class Event(Multilingual):
    """A time in which Arena wins are worth more."""

    name = models.CharField(max_length=60)
    description = models.TextField(blank=True, max_length=1000, help_text="Plain text, shown to players.")
    multiplier = models.PositiveSmallIntegerField(
        validators=[MinValueValidator(2), MaxValueValidator(100)],
        help_text="A whole number from 2 to 100. Where events overlap, the highest applies.",
    )
    starts_at = models.DateTimeField(help_text="A win at this very moment counts.")
    ends_at = models.DateTimeField(help_text="A win at this very moment no longer counts.")
    lowest_level = models.PositiveSmallIntegerField(choices=LEVEL_CHOICES, default=LEVELS[0])
    highest_level = models.PositiveSmallIntegerField(choices=LEVEL_CHOICES, default=LEVELS[-1])
    cancelled = models.BooleanField(default=False)
    planned_end = models.DateTimeField(null=True, editable=False, help_text="Set when it is ended early.")
    series = models.ForeignKey("Series", models.SET_NULL, null=True, editable=False, related_name="weeks")

    objects = EventQuerySet.as_manager()

    class Meta:
        constraints = [
            models.CheckConstraint(
                condition=Q(ends_at__gt=F("starts_at")),
                name="event_ends_after_start",
                violation_error_message="The end must be after the start.",
            ),
            models.CheckConstraint(
                condition=Q(highest_level__gte=F("lowest_level")),
                name="event_has_levels",
                violation_error_message="The highest level cannot be below the lowest.",
            ),
        ]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("event", args=[self.pk])

    def lock(self) -> None:
        """Reads it again and holds it, so that two presses take turns."""
        self.refresh_from_db(from_queryset=Event.objects.select_for_update(no_key=True))

    def copy_for(self, start: datetime, end: datetime) -> "Event":
        """An unsaved event on the same terms."""
        return Event(starts_at=start, ends_at=end, **{name: getattr(self, name) for name in TERMS})

    def twins(self) -> EventQuerySet:
        """The stored events that have this name and start."""
        return Event.objects.filter(name=self.name, starts_at=self.starts_at, cancelled=False)

    @property
    def is_weekly(self) -> bool:
        """Whether it is a week of a series that has not been stopped."""
        return bool(self.series and self.series.latest_id)

    @property
    def levels(self) -> range:
        return range(self.lowest_level, self.highest_level + 1)

    @property
    def covers_all_levels(self) -> bool:
        return self.levels == LEVELS

    @property
    def is_over(self) -> bool:
        return self.status in ("ended", "cancelled")

    @property
    def status(self) -> str:
        now = timezone.now()
        if self.cancelled:
            return "cancelled"
        return "upcoming" if now < self.starts_at else "live" if now < self.ends_at else "ended"
