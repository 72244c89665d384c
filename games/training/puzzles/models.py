from django.db import models
from django.db.models import Q

from accounts.models import User
from accounts.players import PlayerRows
from games.engine.puzzles.rating import NEWCOMER
from games.engine.rating import Skill

MODE = "puzzle"


class PuzzleRatingQuerySet(PlayerRows["PuzzleRating"]):
    pass


class PuzzleRating(models.Model):
    """An account's or a guest's, from their first rated puzzle on. Each puzzle's seat keeps what it changed."""

    user = models.OneToOneField(User, models.CASCADE, null=True, related_name="puzzle_rating")
    guest = models.CharField(max_length=32, blank=True)
    mean = models.FloatField(default=NEWCOMER.mean)
    deviation = models.FloatField(default=NEWCOMER.deviation)
    value = models.SmallIntegerField(default=round(NEWCOMER.mean), help_text="The mean, as it is shown.")
    played = models.PositiveIntegerField(default=0)
    solved = models.PositiveIntegerField(default=0, help_text="With the first answer, and no step.")
    run = models.PositiveIntegerField(default=0, help_text="Solves since the last miss.")
    best_run = models.PositiveIntegerField(default=0)

    objects = PuzzleRatingQuerySet.as_manager()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["guest"], condition=~Q(guest=""), name="one_puzzle_rating_per_guest")
        ]
        indexes = [models.Index(fields=["-value", "id"], condition=Q(user__isnull=False), name="puzzle_leaderboard")]

    def __str__(self) -> str:
        return str(self.value)

    @property
    def skill(self) -> Skill:
        return Skill(self.mean, self.deviation)
