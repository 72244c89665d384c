from django.db import models
from django.db.models import Q
from django.utils import timezone

from accounts.models import User
from accounts.players import Player, PlayerRows
from arena.races.models.race import Race


class SprintQuerySet(PlayerRows["Sprint"]):
    def best(self) -> int:
        """The most points among these, or 0. A struck sprint does not count."""
        return self.filter(struck=False).order_by("-points").values_list("points", flat=True).first() or 0


class Sprint(models.Model):
    """One player's race alone. It keeps the result after that race has been cleaned up."""

    race = models.OneToOneField(Race, models.SET_NULL, null=True, related_name="sprint")
    user = models.ForeignKey(User, models.CASCADE, null=True, related_name="sprints", db_index=False)
    guest = models.CharField(max_length=32, blank=True)
    started_at = models.DateTimeField(default=timezone.now)
    week = models.CharField(max_length=30, blank=True, help_text="The week in which it ended. Empty until then.")
    points = models.PositiveIntegerField(default=0)
    solved = models.PositiveIntegerField(default=0)
    struck = models.BooleanField(default=False)

    objects = SprintQuerySet.as_manager()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["user"], condition=Q(week=""), name="one_open_sprint_per_user"),
            models.UniqueConstraint(
                fields=["guest"], condition=Q(week="") & ~Q(guest=""), name="one_open_sprint_per_guest"
            ),
        ]
        indexes = [
            models.Index(fields=["user", "-points"], name="sprints_of_user"),
            models.Index(fields=["guest", "-points"], name="sprints_of_guest"),
        ]

    def __str__(self) -> str:
        return f"Sprint {self.pk}"

    @property
    def player(self) -> Player:
        return Player(self.user_id, self.guest)


class SprintBest(models.Model):
    """What the leaderboards read: an account's best sprint in one period, which is named as an Arena `Total`'s is."""

    period = models.CharField(max_length=30)
    user = models.ForeignKey(User, models.CASCADE, related_name="sprint_bests", db_index=False)
    points = models.PositiveIntegerField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["user", "period"], name="one_best_sprint_per_period")]
        indexes = [models.Index(fields=["period", "-points", "user"], name="sprint_board")]

    def __str__(self) -> str:
        return f"{self.period}: {self.points}"
