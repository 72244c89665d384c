from django.db import models

from accounts.models import User
from arena.models.event import Event
from games.models import Game


class Award(models.Model):
    """The points for one win, with all that priced it. Totals are only sums of these."""

    game = models.OneToOneField(Game, models.CASCADE, related_name="award")
    user = models.ForeignKey(User, models.CASCADE, related_name="awards")
    level = models.PositiveSmallIntegerField()
    multiplier = models.PositiveSmallIntegerField()
    event = models.ForeignKey(Event, models.SET_NULL, null=True, related_name="awards")
    event_name = models.CharField(max_length=60, blank=True, help_text="As it was then.")
    points = models.PositiveIntegerField()
    awarded_at = models.DateTimeField()
    voided = models.BooleanField(default=False)

    class Meta:
        permissions = [("void_award", "Can void and restore awards")]

    def __str__(self) -> str:
        return f"Award {self.pk}"

    @property
    def worth(self) -> int:
        return 0 if self.voided else self.points
