from datetime import timedelta
from typing import Self

from django.db import models
from django.db.models import Q
from django.urls import reverse
from django.utils import timezone

from accounts import avatars, friends, names, nicknames
from accounts.models import User
from accounts.players import Player, PlayerRows
from games.engine import COLORS, Rules
from games.models import Result, Seat
from games.models.game import new_id

NEW_FOR = timedelta(minutes=1)
"""How long a result stays marked as new once the setter has seen it. Their page is redrawn every few seconds."""


class Personal(models.Model):
    """A row of an account's, or of a guest's who may go by a nickname in it."""

    user = models.ForeignKey(User, models.SET_NULL, null=True, related_name="%(class)ss")
    guest = models.CharField(max_length=32, blank=True, db_index=True)
    nickname = models.CharField(max_length=names.MAX_LENGTH, blank=True)
    nickname_key = models.CharField(max_length=nicknames.KEY_LENGTH, blank=True)
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        abstract = True

    @property
    def player(self) -> Player:
        return Player(self.user_id, self.guest)

    @property
    def name(self) -> str:
        """Untranslated, so empty for those who have none."""
        return self.user.username if self.user else self.nickname

    @property
    def avatar(self) -> str:
        if self.user_id:
            return avatars.of_user(self.user_id)
        return avatars.of_seed(self.guest) if self.guest else avatars.NOBODY

    def belongs_to(self, player: Player) -> bool:
        return player != Player() and player == self.player


class SetCodeQuerySet(PlayerRows["SetCode"]):
    pass


class SetCode(Personal):
    """A code and its link. It belongs to its setter, and stays as nobody's once they are erased."""

    id = models.CharField(primary_key=True, max_length=12, default=new_id, editable=False)
    symbols = models.CharField(max_length=10)
    length = models.PositiveSmallIntegerField()
    repeats = models.BooleanField()
    limit = models.PositiveSmallIntegerField()
    answer = models.CharField(max_length=10)
    language = models.CharField(max_length=10, help_text="The setter's. A chat app that asks for a preview names none.")
    players = models.PositiveIntegerField(default=0, help_text="How many have started a game.")
    closed = models.BooleanField(default=False)

    objects = SetCodeQuerySet.as_manager()

    def __str__(self) -> str:
        return self.pk

    def get_absolute_url(self) -> str:
        return reverse("code", args=[self.pk])

    @property
    def rules(self) -> Rules:
        return Rules(self.symbols, self.length, self.repeats, self.limit)

    @property
    def in_colors(self) -> bool:
        return self.symbols == COLORS

    @property
    def suspended(self) -> bool:
        return self.user is not None and not self.user.is_active

    @property
    def is_open(self) -> bool:
        """A suspended player's links act as closed until staff restore the account."""
        return not (self.closed or self.suspended)


class AttemptQuerySet(PlayerRows["Attempt"]):
    def shown(self) -> Self:
        """Those that have a place in their code's results."""
        return self.filter(listed=True).exclude(user__is_active=False)

    def finished(self) -> Self:
        return self.exclude(seat__result=Result.OPEN)

    def for_the_setter(self) -> Self:
        """The other players' results that reach the setter."""
        return self.shown().finished().filter(friends.unblocked("user", "code__user"), by_setter=False)

    def unseen(self) -> Self:
        return self.for_the_setter().filter(seen_at=None)


class Attempt(Personal):
    """Ties a one-seat game to the code that it plays, and goes when that game does.

    `user` and `guest` repeat the seat's, because constraints cannot span tables.
    """

    code = models.ForeignKey(SetCode, models.CASCADE, related_name="attempts")
    seat = models.OneToOneField(Seat, models.CASCADE, related_name="attempt")
    by_setter = models.BooleanField(default=False, help_text="The solo game from which the code was taken.")
    listed = models.BooleanField(default=True, help_text="Off for a game that is no result, such as someone's second.")
    seen_at = models.DateTimeField(null=True, help_text="When the setter first saw the result.")
    reply = models.ForeignKey(SetCode, models.SET_NULL, null=True, related_name="+", help_text="The code sent back.")

    objects = AttemptQuerySet.as_manager()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["code", "user"], condition=Q(listed=True), name="one_attempt_per_user"),
            models.UniqueConstraint(
                fields=["code", "guest"], condition=Q(listed=True) & ~Q(guest=""), name="one_attempt_per_guest"
            ),
            models.UniqueConstraint(
                fields=["code", "nickname_key"], condition=~Q(nickname_key=""), name="one_nickname_per_code"
            ),
        ]

    def __str__(self) -> str:
        return f"Attempt {self.pk}"  # no name: the staff log keeps this text

    @property
    def person(self) -> Personal:
        """The row that names its player."""
        return self.code if self.by_setter else self

    @property
    def finished(self) -> bool:
        return self.seat.result != Result.OPEN

    @property
    def solved(self) -> bool:
        return self.seat.result == Result.WIN

    @property
    def is_new(self) -> bool:
        return not self.by_setter and (self.seen_at is None or self.seen_at > timezone.now() - NEW_FOR)
