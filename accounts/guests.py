"""Which account gets a guest's games: the one that the guest signs up for, or else the one they sign in to."""

from django.db import transaction
from django.http import HttpRequest

from accounts.models import User
from accounts.players import GUEST, Player
from accounts.signals import guest_claimed


def promise(request: HttpRequest, user: User) -> None:
    """Ties this browser's guest to a new account, which may be confirmed in another browser.

    The games stay the guest's until then, so they can play on, and lose nothing if they never confirm.
    """
    user.signed_up_as_guest = Player.enrol(request).guest
    user.save(update_fields=["signed_up_as_guest"])


def keep_promise(user: User) -> None:
    """Hands over the games of the guest who signed up. Of a guest's several sign-ups, the first to come gets them."""
    if guest := user.signed_up_as_guest:
        with transaction.atomic():
            if User.objects.filter(signed_up_as_guest=guest).update(signed_up_as_guest=""):
                guest_claimed.send(User, user=user, guest=guest)
        user.signed_up_as_guest = ""


def claim(request: HttpRequest, user: User) -> None:
    """Hands over the games of this browser's guest, unless they are promised to someone else's sign-up."""
    guest = request.session.pop(GUEST, "")
    if guest and not User.objects.filter(signed_up_as_guest=guest).exists():
        with transaction.atomic():
            guest_claimed.send(User, user=user, guest=guest)
