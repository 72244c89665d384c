from django.db import models

from accounts.models import User


class Flag(models.Model):
    """Asks staff to look at a player. By itself it changes nothing for them."""

    user = models.ForeignKey(User, models.CASCADE, related_name="flags")
    evidence = models.TextField()
    created_at = models.DateTimeField(auto_now_add=True)
    closed = models.BooleanField(default=False)
    staff_note = models.TextField(blank=True)

    class Meta:
        verbose_name = "fair-play flag"

    def __str__(self) -> str:
        return f"Flag {self.pk}"
