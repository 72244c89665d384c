from dataclasses import replace
from datetime import timedelta
from enum import StrEnum
from typing import Self

from django.db import models
from django.db.models import Q
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts import nicknames
from accounts.models import User
from accounts.players import Player, PlayerRows
from games.engine import CLASSIC, COLORS, REPEATS, Rules, digits
from games.models import Game
from games.models.game import new_id

TRIES = 10
MINUTES = [3, 5, 10, 20]
MOST_PLAYERS = 300
LONGEST_NAME = 40


class Kind(models.TextChoices):
    """What a race's codes look like. The values are those of games.kinds."""

    COLORS = "colors", _("4 colors")
    REPEATS = "repeats", _("4 colors, with repeats")
    THREE_DIGITS = "digits-3", _("3 digits")
    FOUR_DIGITS = "digits-4", _("4 digits")


RULES: dict[str, Rules] = {
    Kind.COLORS: CLASSIC,
    Kind.REPEATS: REPEATS,
    Kind.THREE_DIGITS: digits(3),
    Kind.FOUR_DIGITS: digits(4),
}


class State(StrEnum):
    LOBBY = "lobby"
    """Until `starts_at`, so the countdown is part of it."""
    RUNNING = "running"
    OVER = "over"


class Race(models.Model):
    """The parent of its entrants' games. It needs no host: one that is given a start runs and ends by itself."""

    id = models.CharField(primary_key=True, max_length=12, default=new_id, editable=False)
    room = models.CharField("ID", max_length=6, blank=True, help_text="Six digits, until a day after the end.")
    name = models.CharField(max_length=LONGEST_NAME, blank=True)
    host = models.ForeignKey(User, models.SET_NULL, null=True, related_name="hosted_races")
    tournament = models.ForeignKey("Tournament", models.PROTECT, null=True, related_name="editions", db_index=False)
    is_sprint = models.BooleanField(default=False)
    kind = models.CharField(max_length=10, choices=Kind, default=Kind.COLORS)
    minutes = models.PositiveSmallIntegerField()
    capacity = models.PositiveSmallIntegerField(default=MOST_PLAYERS)
    accounts_only = models.BooleanField(default=False)
    locked = models.BooleanField(default=False)
    again = models.OneToOneField("self", models.SET_NULL, null=True, related_name="+", help_text="The next run.")

    created_at = models.DateTimeField(default=timezone.now)
    starts_at = models.DateTimeField(null=True)
    ends_at = models.DateTimeField(null=True)
    called = models.BooleanField(default=False, help_text="A tournament's entrants have been called to its start.")
    over = models.BooleanField(default=False, help_text="Its games have all ended, so its points are final.")
    resumed_at = models.DateTimeField(null=True, help_text="Outages up to here have been made up for.")
    expires_at = models.DateTimeField(null=True, help_text="When it is deleted. Without this it stays for good.")

    class Meta:
        permissions = [("moderate_race", "Can end races, remove their players and clear their names")]
        constraints = [
            models.UniqueConstraint(fields=["room"], condition=~Q(room=""), name="one_race_per_id"),
            models.UniqueConstraint(fields=["tournament", "starts_at"], name="one_edition_per_start"),
        ]
        indexes = [models.Index(fields=["ends_at"], condition=Q(over=False), name="unfinished_races")]

    def __str__(self) -> str:
        return self.given_name or self.pk

    def get_absolute_url(self) -> str:
        return reverse("race", args=[self.pk])

    @property
    def given_name(self) -> str:
        """What its host or its tournament calls it, if anything. It is the same in every language."""
        return self.tournament.name if self.tournament else self.name

    @property
    def title(self) -> str:
        """Its name for the reader."""
        if self.tournament:
            return self.tournament.local_name
        return self.name or str(_("Sprint") if self.is_sprint else _("Race"))

    @property
    def rules(self) -> Rules:
        return replace(RULES[self.kind], limit=TRIES)

    @property
    def in_colors(self) -> bool:
        return self.rules.symbols == COLORS

    @property
    def length(self) -> timedelta:
        return timedelta(minutes=self.minutes)

    @property
    def state(self) -> State:
        if self.over:
            return State.OVER
        return State.RUNNING if self.starts_at and self.starts_at <= timezone.now() else State.LOBBY

    @property
    def group(self) -> str:
        return f"race.{self.pk}"

    def hosted_by(self, player: Player) -> bool:
        return self.host_id is not None and self.host_id == player.user_id

    def lock(self) -> None:
        """Reads it again, and makes all else that changes this race or its entrants wait for the transaction.

        A guess takes no such lock. Whatever does take it takes it before any game.
        """
        self.refresh_from_db(from_queryset=Race.objects.select_for_update(no_key=True))


class Struck(models.TextChoices):
    """Why an entrant is out of the standings."""

    REMOVED = "removed"
    DISQUALIFIED = "disqualified"


class EntrantQuerySet(PlayerRows["Entrant"]):
    def standing(self) -> Self:
        return self.filter(struck="")

    def best_first(self) -> Self:
        """Ranks are never stored, so they follow when someone is struck out. The scoreless stand as they joined."""
        return self.order_by("-points", "-solved", "scored_at", "pk")


class Entrant(models.Model):
    """A player's place in a race: an account's, a guest's or, after an erasure, nobody's.

    Its points are the sum of its games', and stay when those are erased, so that nobody else's rank moves.
    """

    race = models.ForeignKey(Race, models.CASCADE, related_name="entrants")
    user = models.ForeignKey(User, models.SET_NULL, null=True, related_name="race_entries")
    guest = models.CharField(max_length=32, blank=True)
    nickname = models.CharField(max_length=20, blank=True)
    nickname_key = models.CharField(max_length=nicknames.KEY_LENGTH, blank=True)
    joined_at = models.DateTimeField(default=timezone.now)
    struck = models.CharField(max_length=12, blank=True, choices=Struck)

    points = models.PositiveIntegerField(default=0)
    solved = models.PositiveIntegerField(default=0)
    scored_at = models.DateTimeField(null=True, help_text="When it reached these points.")
    trophy = models.PositiveSmallIntegerField(null=True, help_text="Its place among a tournament's first three.")

    objects = EntrantQuerySet.as_manager()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["race", "user"], name="one_entry_per_user"),
            models.UniqueConstraint(fields=["guest", "race"], condition=~Q(guest=""), name="one_entry_per_guest"),
            models.UniqueConstraint(
                fields=["race", "nickname_key"], condition=~Q(nickname_key=""), name="one_entry_per_nickname"
            ),
        ]
        indexes = [models.Index(fields=["user", "trophy"], condition=Q(trophy__isnull=False), name="trophies")]

    def __str__(self) -> str:
        return f"Entrant {self.pk}"  # no name: the staff log keeps this text

    @property
    def player(self) -> Player:
        return Player(self.user_id, self.guest)


class Round(models.Model):
    """Ties a game to its entrant. Numbers count from 1, and only an entrant's last round can be open."""

    game = models.OneToOneField(Game, models.CASCADE, primary_key=True, related_name="round")
    entrant = models.ForeignKey(Entrant, models.CASCADE, related_name="rounds", db_index=False)
    number = models.PositiveSmallIntegerField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["entrant", "number"], name="one_game_per_round")]

    def __str__(self) -> str:
        return f"{self.entrant_id}/{self.number}"
