from datetime import timedelta
from typing import Any

from django.dispatch import receiver
from django.utils import timezone

from accounts.models import User
from games.matches.signals import waits_ended
from games.signals import handing_over
from hitblow_site.pages.overview import players, totals, waits


@receiver(waits_ended)
def count_waits(matched: list[timedelta], given_up: int, **kwargs: Any) -> None:
    waits.record(totals.day_of(timezone.now()), matched, given_up)


@receiver(handing_over)
def count_as_one_player(user: User, guest: str, **kwargs: Any) -> None:
    players.merge(guest, user)
