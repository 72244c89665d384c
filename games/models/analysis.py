from django.db import models
from django.utils import timezone

from games.models.seat import Seat


class Analysis(models.Model):
    """What the review found of one person's play in a finished game. games.analysis works it out.

    `kind`, `ended_at` and `hinted` repeat what the game knows, so that a player's figures need not read the games.
    """

    seat = models.OneToOneField(Seat, models.CASCADE, primary_key=True, related_name="analysis")
    kind = models.CharField(max_length=12, help_text="See games.kinds.")
    ended_at = models.DateTimeField()
    hinted = models.BooleanField(default=False)

    skill = models.PositiveSmallIntegerField(null=True, help_text="0 to 100. Empty if no guess could be judged.")
    luck = models.PositiveSmallIntegerField(null=True, help_text="0 to 100, and 50 is average.")
    ruled_out = models.PositiveSmallIntegerField(default=0, help_text="Guesses that earlier rows had ruled out.")
    ruled_out_poor = models.PositiveSmallIntegerField(default=0, help_text="Those of them that were weak or wasted.")
    par = models.FloatField(null=True, help_text="The solver's mean guesses, for one seat and up to 4 digits.")

    class Meta:
        verbose_name_plural = "analyses"

    def __str__(self) -> str:
        return f"Skill {self.skill}, luck {self.luck}"


class Sweep(models.Model):
    """How far a search for seats without an analysis has come. All processes share it: see games.backlog."""

    name = models.CharField(primary_key=True, max_length=12)
    below = models.BigIntegerField(null=True, help_text="It goes on below this seat. Empty between two rounds.")
    due_at = models.DateTimeField(default=timezone.now, help_text="It rests until then.")

    def __str__(self) -> str:
        return self.name
