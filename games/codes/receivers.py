from typing import Any

from django.dispatch import receiver

from accounts.models import User
from accounts.signals import account_closed, guest_claimed
from games.codes import ownership
from games.codes.models import SetCode


@receiver(guest_claimed)
def hand_over_links(user: User, guest: str, **kwargs: Any) -> None:
    ownership.hand_over(guest, user)


@receiver(account_closed)
def disown_links(user: User, **kwargs: Any) -> None:
    ownership.disown(SetCode.objects.filter(user=user))
