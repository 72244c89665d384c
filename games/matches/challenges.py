"""What a host is told when the friend whom they have challenged does not come."""

from collections.abc import Collection
from datetime import timedelta

from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts.presence import nudge
from games.matches import notices
from games.matches.models import Room

DECLINED = notices.Kind("challenge_declined", _("%(name)s declined your challenge."), _("Back to your room"))
DELAYED = notices.Kind(
    "challenge_delayed",
    _("%(name)s is in a match, and will see your challenge when it ends."),
    _("Back to your room"),
    lasts=timedelta(minutes=5),
)
LAPSED = notices.Kind("challenge_lapsed", _("Your challenge ended without an answer."))


def decline(host: int, invited: int) -> None:
    """Ends a challenge. Saying no, ending the friendship and blocking the host all give the same line."""
    for room in Room.objects.open().filter(host=host, invited=invited).select_for_update():
        Room.objects.filter(pk=room.pk).update(invited=None, declined_by=invited)
        forget_news(host)
        notices.send(DECLINED, host, sender=invited, link=room.get_absolute_url())
        nudge(invited)


def withdraw(host: int, invited: int) -> None:
    """Ends a challenge to someone whom the host has dropped, and takes their name off the room's page."""
    theirs = Room.objects.filter(Q(invited=invited) | Q(declined_by=invited), host=host)
    theirs.update(invited=None, declined_by=None)


def tell_of_delay(playing: Collection[int]) -> None:
    """Tells whoever has challenged one of these players that they are in a match."""
    for room in Room.objects.open().filter(invited__in=playing):
        notices.send(DELAYED, room.host_id, sender=room.invited_id, link=room.get_absolute_url())


def forget_news(host: int) -> None:
    """Withdraws what the host has not read about a challenge that has since moved on."""
    notices.withdraw([host], DECLINED, DELAYED, LAPSED)


def lapse(rooms: QuerySet[Room]) -> None:
    """Ends the challenges of these rooms, which nobody can answer any more."""
    if not rooms.exists():  # as is usual, and then SQLite's write lock is not taken
        return
    with transaction.atomic():
        hosts = dict(rooms.select_for_update(skip_locked=True, of=["self"]).values_list("pk", "host"))
        Room.objects.filter(pk__in=hosts).update(invited=None)
        notices.send(LAPSED, *set(hosts.values()))


def end_unanswered_challenges() -> None:
    """Their room has expired, or the friend has been suspended."""
    hopeless = Q(expires_at__lte=timezone.now()) | Q(invited__is_active=False)
    lapse(Room.objects.filter(hopeless, invited__isnull=False, game=None))
