from typing import Self

from django.db import models
from django.urls import reverse
from django.utils import timezone

from accounts.models import User
from games.engine import SHARED
from games.engine.rating import Skill
from games.formats import BY_KEY, Format
from games.models import Game

TURN_SECONDS = 60
TURN_CHOICES = [TURN_SECONDS, 300]


class Rating(models.Model):
    """Made at a player's first rated match. Until then, an unsaved one stands in."""

    user = models.OneToOneField(User, models.CASCADE, primary_key=True, related_name="rating")
    mean = models.FloatField(default=Skill().mean)
    deviation = models.FloatField(default=Skill().deviation)
    value = models.SmallIntegerField(default=round(Skill().mean), help_text="The mean as it is shown and ranked.")
    matches = models.PositiveIntegerField(default=0)
    established = models.BooleanField(default=False)
    played_at = models.DateTimeField(default=timezone.now)

    class Meta:
        indexes = [models.Index(fields=["established", "-value", "user", "played_at"], name="rating_board")]

    def __str__(self) -> str:
        return f"{self.value}{'' if self.established else '?'}"


class QueueEntry(models.Model):
    user = models.OneToOneField(User, models.CASCADE, primary_key=True)
    rating = models.SmallIntegerField()
    since = models.DateTimeField(default=timezone.now)
    seen_at = models.DateTimeField(default=timezone.now, help_text="When the player last had a lobby socket.")

    def __str__(self) -> str:
        return f"{self.user_id} since {self.since}"


class RoomQuerySet(models.QuerySet["Room"]):
    def open(self) -> Self:
        return self.filter(game=None, closed=False, expires_at__gt=timezone.now())


class Room(models.Model):
    """It outlasts its use by a day, so that a latecomer is told "full" or "expired" and not "unknown"."""

    code = models.CharField(primary_key=True, max_length=6)
    host = models.ForeignKey(User, models.CASCADE, related_name="rooms")
    invited = models.ForeignKey(User, models.SET_NULL, null=True, related_name="invitations")
    declined_by = models.ForeignKey(User, models.SET_NULL, null=True, related_name="+")
    turn_seconds = models.PositiveSmallIntegerField(default=TURN_SECONDS)
    variant = models.CharField(max_length=12, default=SHARED.name, db_default=SHARED.name)
    digits = models.PositiveSmallIntegerField(null=True, help_text="Empty for colors.")
    expires_at = models.DateTimeField()
    closed = models.BooleanField(default=False, db_default=False, help_text="By its host. No renewal can undo it.")
    version = models.PositiveIntegerField(default=1, db_default=1, help_text="Rises when the terms change.")
    game = models.OneToOneField(Game, models.CASCADE, null=True)

    objects = RoomQuerySet.as_manager()

    def __str__(self) -> str:
        return self.code

    def get_absolute_url(self) -> str:
        return reverse("room", args=[self.code])

    @property
    def format(self) -> Format:
        return next(each for each in BY_KEY.values() if (each.variant.name, each.digits) == (self.variant, self.digits))

    @format.setter
    def format(self, chosen: Format) -> None:
        self.variant, self.digits = chosen.variant.name, chosen.digits

    @property
    def expired(self) -> bool:
        return self.closed or self.expires_at <= timezone.now()


class Notice(models.Model):
    """A line that waits for its reader's next page. It is stored without its words: see games.matches.notices."""

    reader = models.ForeignKey(User, models.CASCADE, related_name="notices")
    kind = models.CharField(max_length=30)
    sender = models.ForeignKey(User, models.CASCADE, null=True, related_name="+", help_text="Whom the line names.")
    link = models.CharField(max_length=100, blank=True)
    created_at = models.DateTimeField(default=timezone.now)
    expires_at = models.DateTimeField()

    def __str__(self) -> str:
        return self.kind
