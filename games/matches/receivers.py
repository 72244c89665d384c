from typing import Any

from django.dispatch import receiver
from django.utils.translation import gettext_lazy as _

from accounts.friends import parted
from accounts.models import Friendship, User
from accounts.signals import account_closed
from games.matches import challenges, notices

REQUEST_DECLINED = notices.Kind("request_declined", _("%(name)s did not accept your friend request."))


@receiver(parted)
def end_what_was_asked(user: User, other: User, friendship: Friendship, **kwargs: Any) -> None:
    if friendship.accepted:
        challenges.decline(other.pk, user.pk)
        challenges.withdraw(user.pk, other.pk)
    elif friendship.sender_id == other.pk:
        notices.send(REQUEST_DECLINED, other.pk, sender=user.pk)


@receiver(account_closed)
def end_challenges(user: User, **kwargs: Any) -> None:
    challenges.lapse(user.invitations.filter(game=None))
