from datetime import datetime, timedelta

from django.core.exceptions import ValidationError
from django.db import models
from django.utils import timezone

from arena import wall_clock
from arena.races.models.race import LONGEST_NAME, MINUTES, Kind, Race
from hitblow_site.base.db.multilingual import Multilingual

TERMS = ("day", "time", "kind", "minutes")
"""What a tournament's next edition is made from."""

TERMS_FIXED_BEFORE = timedelta(minutes=1)
"""So close to the start, players may have their boards up already."""

FURTHEST_AHEAD = timedelta(days=366)


class Repeat(models.IntegerChoices):
    """The days from one edition to the next."""

    ONCE = 0
    DAILY = 1
    WEEKLY = 7


class Tournament(Multilingual):
    """A public race, or a series of them. Each is an edition, and only the next one exists ahead of its time."""

    name = models.CharField(max_length=LONGEST_NAME, help_text="Past results and trophies show it too.")
    description = models.TextField(blank=True, max_length=1000, help_text="Plain text, shown to players.")
    kind = models.CharField("codes", max_length=10, choices=Kind, default=Kind.COLORS)
    minutes = models.PositiveSmallIntegerField(choices=[(each, each) for each in MINUTES], default=10)
    day = models.DateField(help_text="Of the next edition. In a series it moves on by itself.")
    time = models.TimeField()
    repeat = models.PositiveSmallIntegerField(
        choices=Repeat, default=Repeat.ONCE, help_text="Change a series to Once to make its next edition the last."
    )
    cancelled = models.BooleanField(default=False, editable=False)

    def __str__(self) -> str:
        return self.name

    @property
    def starts_at(self) -> datetime:
        return wall_clock.moment_of(self.day, self.time)

    def lock(self) -> None:
        """Reads it again, and makes other changes wait for the transaction. Take it before an edition's lock."""
        self.refresh_from_db(from_queryset=Tournament.objects.select_for_update(no_key=True))

    def clean(self) -> None:
        """Refuses terms that no edition could follow, and any edit that would bring back what is over."""
        if self.day is None or self.time is None:
            return  # the form says that they are required
        now = timezone.now()
        if stored := Tournament.objects.filter(pk=self.pk).first():
            if all(getattr(self, name) == getattr(stored, name) for name in (*TERMS, "repeat")):
                return
            stored._require_changeable(now)
        elif Tournament.objects.filter(name=self.name, day=self.day, time=self.time, cancelled=False).exists():
            raise ValidationError("A tournament with this name and start has been saved already.")
        if abs(self.day - now.date()) > FURTHEST_AHEAD or self.starts_at <= now:
            raise ValidationError("The start must be in the future, and within a year.")

    def _require_changeable(self, now: datetime) -> None:
        if self.cancelled or (self.starts_at <= now and not self.repeat):
            raise ValidationError(
                "This tournament has begun or was cancelled, so only its name and description can change. "
                "Add a new one to hold it again."
            )
        if self.starts_at <= now + TERMS_FIXED_BEFORE:
            raise ValidationError("Its next edition starts within a minute. Call that off, or wait until it has begun.")


class Edition(Race):
    """A tournament's race, as the admin lists it."""

    class Meta:
        proxy = True
        default_permissions = ["view"]
