from typing import Self

from django.db import models
from django.db.models import Q
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from accounts import avatars
from accounts.models import User
from accounts.players import Player, PlayerRows
from games import modes
from games.models.game import Game

CPU_LEVELS = {
    "easy": pgettext_lazy("CPU level", "Easy"),
    "normal": pgettext_lazy("CPU level", "Normal"),
    "hard": pgettext_lazy("CPU level", "Hard"),
    "master": pgettext_lazy("CPU level", "Master"),
    "perfect": pgettext_lazy("CPU level", "Perfect"),
}


class Result(models.TextChoices):
    OPEN = "", _("In progress")
    WIN = "win", _("Won")
    LOSS = "loss", _("Lost")
    DRAW = "draw", _("Draw")
    VOID = "void", _("Aborted")


class SeatQuerySet(PlayerRows["Seat"]):
    def open(self) -> Self:
        return self.filter(result=Result.OPEN)

    def finished(self) -> Self:
        return self.exclude(result=Result.OPEN)


class Seat(models.Model):
    """A player's place in a game: an account's, a guest's, the CPU's or, after a deletion, nobody's.

    `mode`, `one_at_a_time`, `day` and `result` repeat what the game knows, because constraints cannot span tables.
    """

    game = models.ForeignKey(Game, models.CASCADE, related_name="seats", db_index=False)
    index = models.PositiveSmallIntegerField()
    user = models.ForeignKey(User, models.SET_NULL, null=True, related_name="seats")
    guest = models.CharField(max_length=32, blank=True)
    cpu_level = models.CharField(max_length=7, blank=True, choices=CPU_LEVELS)

    mode = models.CharField(max_length=12, choices=modes.choices)
    one_at_a_time = models.CharField(max_length=12, blank=True, help_text="The mode's trait of this name.")
    day = models.DateField(null=True, help_text="The daily that this game counts as.")
    result = models.CharField(max_length=4, blank=True, choices=Result)
    tries = models.PositiveSmallIntegerField(default=0, help_text="Set when the game ends.")

    arrived = models.BooleanField(default=False, help_text="Has had the board open.")
    no_show = models.BooleanField(default=False, help_text="Ran out of time before guessing once.")
    wants_rematch = models.BooleanField(default=False)
    series_wins = models.PositiveSmallIntegerField(default=0, help_text="In the matches that led to this one.")
    rating = models.SmallIntegerField(null=True, help_text="When the match began.")
    provisional = models.BooleanField(default=False)
    rating_change = models.SmallIntegerField(null=True)

    objects = SeatQuerySet.as_manager()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["game", "index"], name="one_player_per_seat"),
            models.UniqueConstraint(
                fields=["user", "one_at_a_time"],
                condition=Q(result="") & ~Q(one_at_a_time=""),
                name="one_open_game_per_user",
            ),
            models.UniqueConstraint(
                fields=["guest", "one_at_a_time"],
                condition=Q(result="") & ~Q(one_at_a_time="") & ~Q(guest=""),
                name="one_open_game_per_guest",
            ),
            models.UniqueConstraint(fields=["day", "user"], condition=Q(day__isnull=False), name="one_daily_per_user"),
            models.UniqueConstraint(
                fields=["day", "guest"],
                condition=Q(day__isnull=False) & ~Q(guest=""),
                name="one_daily_per_guest",
            ),
        ]
        indexes = [
            models.Index(fields=["guest"], condition=~Q(guest=""), name="guest_seats"),
            models.Index(fields=["user", "mode", "result"], name="seats_by_mode"),
        ]

    def __str__(self) -> str:
        return f"{self.game_id}/{self.index}"

    @classmethod
    def for_player(cls, player: Player) -> Self:
        return cls(user_id=player.user_id, guest=player.guest)

    @property
    def kind(self) -> str:
        return "user" if self.user_id else "guest" if self.guest else "cpu" if self.cpu_level else "deleted"

    @property
    def name(self) -> str:
        """Untranslated, so empty for those who have none of their own."""
        return self.user.username if self.user else "CPU" if self.cpu_level else ""

    @property
    def avatar(self) -> str:
        if self.user_id:
            return avatars.of_user(self.user_id)
        return avatars.of_seed(self.guest) if self.guest else avatars.CPU if self.cpu_level else avatars.NOBODY

    @property
    def series_score(self) -> int:
        return self.series_wins + (self.result == Result.WIN)

    def belongs_to(self, player: Player) -> bool:
        return player != Player() and player == Player(self.user_id, self.guest)
