from typing import Any

from django.dispatch import receiver

from accounts.models import User
from accounts.signals import account_closed, guest_claimed
from games import clock, ownership
from hitblow_site.base.background.heartbeat import site_resumed


@receiver(site_resumed)
def renew_turns(**kwargs: Any) -> None:
    clock.renew_turns()


@receiver(guest_claimed)
def hand_over_games(user: User, guest: str, **kwargs: Any) -> None:
    ownership.hand_over(guest, user)


@receiver(account_closed)
def erase_games(user: User, **kwargs: Any) -> None:
    ownership.erase(user.seats.all())
