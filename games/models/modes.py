from django.db import models
from django.utils.translation import gettext_lazy as _


class Mode(models.TextChoices):
    SOLO = "solo", _("Solo")
    DAILY = "daily", _("Daily puzzle")
    CPU = "cpu", _("Against the CPU")
    RANDOM = "random", _("Random match")
    ROOM = "room", _("Room match")
    ARENA = "arena", _("Arena")


MATCHES = (Mode.RANDOM, Mode.ROOM)
"""Between two people, on a clock."""

PRACTICE = (Mode.SOLO, Mode.CPU)
"""Nothing is at stake, so hints are allowed."""
