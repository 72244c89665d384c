import secrets
from datetime import timedelta
from functools import cached_property
from typing import TYPE_CHECKING

from django.db import models
from django.db.models import Q
from django.urls import reverse
from django.utils import timezone

from accounts.players import Player
from games import modes
from games.engine import COLORS, SHARED, VARIANTS, Outcome, Position, Reason, Rules

if TYPE_CHECKING:
    from games.models.seat import Seat


def new_id() -> str:
    """70 random bits, with no letters that are misread."""
    return "".join(secrets.choice("abcdefghijkmnpqrstuvwxyzABCDEFGHJKLMNPQRSTUVWXYZ23456789") for _ in range(12))


class Game(models.Model):
    """A game of any mode. Its guesses live in this row, so a guess is one write: see games.store."""

    id = models.CharField(primary_key=True, max_length=12, default=new_id, editable=False)
    mode = models.CharField(max_length=12, choices=modes.choices)
    version = models.PositiveIntegerField(default=1)
    created_at = models.DateTimeField(default=timezone.now)
    ended_at = models.DateTimeField(null=True)

    symbols = models.CharField(max_length=10)
    length = models.PositiveSmallIntegerField()
    repeats = models.BooleanField()
    limit = models.PositiveSmallIntegerField()
    variant = models.CharField(max_length=12, default=SHARED.name, db_default=SHARED.name)

    answer = models.CharField(max_length=10)
    secrets = models.CharField(max_length=21, default="", db_default="", help_text="By seat, around a comma.")
    codes = models.TextField(blank=True, help_text="The guesses, separated by spaces.")
    reason = models.CharField(max_length=9, blank=True)
    winner = models.PositiveSmallIntegerField(null=True)
    prize = models.JSONField(null=True, help_text="What the win earned; it joins the snapshot's outcome.")
    extras = models.JSONField(null=True, help_text="What its mode shows beside the guesses; it joins the snapshot.")

    turn_seconds = models.PositiveSmallIntegerField(null=True)
    deadline = models.DateTimeField(null=True, help_text="When the game ends by itself, unless someone moves.")
    waiting = models.BooleanField(default=False, help_text="The clock starts when every player has arrived.")

    rated = models.BooleanField(default=False)
    hinted = models.BooleanField(default=False)
    day = models.DateField(null=True)
    late = models.BooleanField(default=False, db_default=False, help_text="Begun after its day had ended.")
    rematch_of = models.OneToOneField("self", models.SET_NULL, null=True, related_name="rematch")

    announced = ""
    """The state frame of the version that this instance has just saved, so that a reply need not build it again."""

    class Meta:
        indexes = [models.Index(fields=["deadline"], condition=Q(deadline__isnull=False), name="game_deadlines")]

    def __str__(self) -> str:
        return self.pk

    def get_absolute_url(self) -> str:
        return reverse("game", args=[self.pk])

    @cached_property
    def seated(self) -> list["Seat"]:
        """The seats in order of play. games.store fills this from the read that it makes anyway."""
        return list(self.seats.select_related("user").order_by("index"))

    @property
    def traits(self) -> modes.Mode:
        return modes.MODES[self.mode]

    @property
    def title(self) -> str:
        return str(self.traits.title(self) if self.traits.title else self.traits.label)

    @property
    def rules(self) -> Rules:
        return Rules(self.symbols, self.length, self.repeats, self.limit)

    @property
    def position(self) -> Position:
        outcome = Outcome(Reason(self.reason), self.winner) if self.reason else None
        codes, variant = tuple(self.codes.split()), VARIANTS[self.variant]
        first, _comma, second = self.secrets.partition(",")
        return Position(self.rules, self.answer, len(self.seated), codes, outcome, variant, (first, second))

    @property
    def turn(self) -> int:
        return len(self.codes.split())

    @property
    def in_colors(self) -> bool:
        return self.symbols == COLORS

    @property
    def running(self) -> bool:
        return not self.reason

    @property
    def turn_time(self) -> timedelta | None:
        """The time for a turn, while a clock is running."""
        return timedelta(seconds=self.turn_seconds) if self.turn_seconds and not self.waiting else None

    @property
    def overdue(self) -> bool:
        return self.deadline is not None and self.deadline <= timezone.now()

    @property
    def spoiler(self) -> modes.Spoiler | None:
        """Set while the game would give away an answer that others have yet to play."""
        return modes.spoiler_of(self)

    @property
    def hidden(self) -> bool:
        """Whether only those who have finished its answer may look."""
        spoiler = self.spoiler
        return spoiler is not None and not spoiler.only_warns

    @property
    def group(self) -> str:
        return f"game.{self.pk}"

    def seat_of(self, player: Player) -> "Seat | None":
        return next((seat for seat in self.seated if seat.belongs_to(player)), None)
