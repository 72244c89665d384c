"""What a tournament tells those who have entered it, on whatever page they are."""

from datetime import timedelta

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from arena.races.models import MINUTES, Entrant, Race
from games.matches import notices, queue
from games.matches.models import Notice, QueueEntry
from games.matches.notices import Kind
from hitblow_site.base.background.ticker import for_each

CALL_BEFORE_START = timedelta(seconds=8)
"""Time for the board to load and count down."""

_OPEN = _("Open the tournament")
CALL = Kind(
    "tournament_call", _("It is time for your tournament."), _OPEN, lasts=timedelta(minutes=max(MINUTES)), calls=True
)
CHANGED = Kind(
    "tournament_changed", _("A tournament that you entered has a new time or new rules."), _OPEN, one_per_link=True
)
CALLED_OFF = Kind("tournament_called_off", _("A tournament that you entered was called off."), _OPEN, one_per_link=True)
DISQUALIFIED = Kind("disqualified", _("Staff have disqualified you from a tournament."), _OPEN, one_per_link=True)
REINSTATED = Kind("reinstated", _("Staff have given you back your place in a tournament."), _OPEN, one_per_link=True)


def tell_all(kind: Kind, race: Race) -> None:
    withdraw(race, CALL, CHANGED)
    notices.send(kind, *_entered(race), link=race.get_absolute_url())


def tell(kind: Kind, entrant: Entrant) -> None:
    """Tells one entrant, in place of any news of that tournament that they have not read."""
    if entrant.user_id and entrant.race.tournament_id:
        withdraw_from(entrant)
        notices.send(kind, entrant.user_id, link=entrant.race.get_absolute_url())


def withdraw_from(entrant: Entrant) -> None:
    """Takes back the news of their race that one entrant has not read."""
    Notice.objects.filter(reader=entrant.user_id, link=entrant.race.get_absolute_url()).delete()


def withdraw(race: Race, *kinds: Kind) -> None:
    Notice.objects.filter(link=race.get_absolute_url(), kind__in=[kind.name for kind in kinds]).delete()


def call_entrants() -> None:
    soon = timezone.now() + CALL_BEFORE_START
    for_each(Race.objects.filter(over=False, tournament__isnull=False, called=False, starts_at__lte=soon), _call)


@transaction.atomic
def _call(race: Race) -> None:
    """Calls them over, once. Their searches for a match end, since one that was found would take them away again."""
    if Race.objects.filter(pk=race.pk, over=False, called=False).update(called=True):
        tell_all(CALL, race)
        for user_id in QueueEntry.objects.filter(user__in=_entered(race)).values_list("user", flat=True):
            queue.leave(user_id)


def _entered(race: Race) -> list[int]:
    return list(race.entrants.standing().filter(user__isnull=False).values_list("user", flat=True))
