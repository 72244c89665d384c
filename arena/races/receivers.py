from datetime import datetime
from typing import Any

from django.dispatch import receiver

from accounts.models import User
from accounts.signals import account_closed, guest_claimed
from arena.races import clock, ownership
from hitblow_site.base.background.heartbeat import site_resumed


@receiver(site_resumed)
def give_time_back(since: datetime, **kwargs: Any) -> None:
    clock.make_up_for_outage(since)


@receiver(guest_claimed)
def hand_over_places(user: User, guest: str, **kwargs: Any) -> None:
    ownership.hand_over(guest, user)


@receiver(account_closed)
def part_with_races(user: User, **kwargs: Any) -> None:
    ownership.part_with(user)
