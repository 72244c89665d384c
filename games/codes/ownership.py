"""What becomes of links and results when a guest signs in, and when an account or a guest is erased."""

from datetime import datetime

from django.db.models import Q, QuerySet

from accounts.models import User
from accounts.nicknames import NO_GUEST
from games.codes.models import Attempt, SetCode
from games.models import Result, Seat


def hand_over(guest: str, user: User) -> None:
    """Gives a guest's links and results to an account, under the account's name.

    Where both have played a code, the account's game is the one in its results, unless only the guest's is finished.
    Where one of the two set the code that the other played, that game leaves the results. Either way, no game stays
    there that could be played knowing the answer.
    """
    SetCode.objects.filter(guest=guest).update(user=user, **NO_GUEST)
    guests, accounts = Attempt.objects.filter(guest=guest), Attempt.objects.filter(user=user)
    Attempt.objects.filter(Q(guest=guest) | Q(user=user), code__user=user, by_setter=False).update(listed=False)
    accounts.filter(seat__result=Result.OPEN, code__in=guests.finished().values("code")).update(listed=False)
    guests.filter(code__in=accounts.filter(listed=True).values("code")).update(listed=False)
    guests.update(user=user, **NO_GUEST)


def disown(codes: QuerySet[SetCode]) -> None:
    """Closes links, and erases who set them. The games that others played stay."""
    codes.update(closed=True, user=None, **NO_GUEST)


def forget_guests(idle_since: datetime) -> None:
    """Disowns the links of the guests who have neither set a code nor started a game since then.

    A link that was disowned earlier is deleted once no game of it is left.
    """
    SetCode.objects.filter(user=None, guest="", attempts=None).delete()
    by_guests = SetCode.objects.exclude(guest="")
    setting = by_guests.filter(created_at__gte=idle_since).values("guest")
    playing = Seat.objects.filter(guest__in=by_guests.values("guest"), game__created_at__gte=idle_since).values("guest")
    disown(by_guests.exclude(guest__in=setting).exclude(guest__in=playing))
