"""What a host can do. Each action is safe to repeat, so a second tap or a second tab changes nothing."""

import re

from django.conf import settings
from django.db import transaction
from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import User
from accounts.players import Player
from arena.races import clock, entries
from arena.races.models import LONGEST_NAME, MINUTES, Entrant, Race, Struck
from arena.races.refusals import RaceNotOver, require_not_over
from games.matches import room_ids
from hitblow_site.base.web import limits
from hitblow_site.base.web.payload import one_of
from hitblow_site.base.web.refusals import BadInput, NotAllowed

# Control characters, and the marks that would turn the text around a name backward.
UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\u200b\u200e\u200f\u202a-\u202e\u2066-\u2069\ufeff]")


def open_race(host: User, kind: str, minutes: int, name: str = "") -> Race:
    name = " ".join(UNPRINTABLE.sub(" ", name).split())
    if len(name) > LONGEST_NAME:
        raise BadInput(_("A race’s name has up to %(most)d characters.") % {"most": LONGEST_NAME})
    return _create(host, kind=kind, minutes=one_of("minutes", minutes, MINUTES), name=name)


def require_host(race: Race, player: Player) -> Race:
    if not race.hosted_by(player):
        raise NotAllowed(_("Only the host of this race can do that."), sign_in=not player.user_id)
    return race


def start(race: Race) -> None:
    clock.start(race, timezone.now() + settings.RACE_COUNTDOWN)


def set_locked(race: Race, locked: bool) -> None:
    require_not_over(race)
    Race.objects.filter(pk=race.pk).update(locked=locked)


def remove(race: Race, entrant_id: int) -> None:
    """It works after the end too, for a nickname that should not stay in the results."""
    if not 0 < entrant_id < 2**63 or not (entrant := race.entrants.filter(pk=entrant_id).first()):
        return  # they have left
    if entrant.user_id and entrant.user_id == race.host_id:
        raise BadInput(_("That player is you."))
    entries.strike_out(entrant, Struck.REMOVED)


@transaction.atomic
def run_again(race: Race) -> Race:
    """Opens a lobby on the same terms, which takes over the ID and the players. Whoever was removed stays out."""
    race.lock()
    if not race.over:
        raise RaceNotOver(race.pk)
    if race.again:
        return race.again
    assert race.host
    room, race.room = race.room, ""
    race.save(update_fields=["room"])
    race.again = _create(race.host, room=room, **{name: getattr(race, name) for name in _TERMS})
    race.save(update_fields=["again"])
    blocked = race.host.blocks_sent.values("receiver")
    # A guest has a nickname's key until they are erased, or sign in to an account with a place of its own.
    staying = race.entrants.filter(Q(user__is_active=True) | ~Q(nickname_key="")).exclude(user__in=blocked)
    Entrant.objects.bulk_create(Entrant(race=race.again, **who) for who in staying.order_by("pk").values(*_WHO))
    return race.again


_TERMS = ("name", "kind", "minutes", "locked")
_WHO = ("user_id", "guest", "nickname", "nickname_key", "struck")


def _create(host: User, room: str = "", **fields: object) -> Race:
    """Without `room` it draws an ID, and again if another race takes that at the same moment."""
    limits.spend("races", host.pk)
    fields |= {"host": host, "expires_at": timezone.now() + settings.RACE_LOBBY_RETENTION}
    while True:
        race, created = Race.objects.get_or_create(room=room or room_ids.draw(for_room=False), defaults=fields)
        if created:
            return race
        room = ""
