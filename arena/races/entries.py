"""Who is in a race: joining, leaving, and being struck out. Each is safe to repeat."""

from django.db import transaction
from django.http import HttpRequest
from django.utils.translation import gettext as _

from accounts import nicknames
from accounts.models import Block
from accounts.players import Player, spend_limit
from arena.races import clock, news, trophies
from arena.races.models import Entrant, Race, State, Struck
from arena.races.refusals import NoSuchRace, RaceFull, RaceLocked, StruckOut, require_not_over
from hitblow_site.base.web.refusals import NotAllowed, SignInRequired


def find(race_id: str) -> Race:
    """The race as it stands, which is over if its time is up."""
    if not (race := Race.objects.filter(pk=race_id).first()):
        raise NoSuchRace
    clock.end_if_due(race)
    return race


def require_open_to(race: Race, player: Player) -> None:
    """Refuses a newcomer whom the race cannot take. To a player whom its host has blocked, it is locked."""
    require_not_over(race)
    if race.accounts_only and not player.user_id:
        raise SignInRequired(_("You need an account to enter a tournament. Anyone can watch."))
    blocked = player.user_id and Block.objects.filter(sender=race.host_id, receiver=player.user_id).exists()
    if blocked or (race.locked and not race.hosted_by(player)):
        raise RaceLocked
    if race.entrants.standing().count() >= race.capacity:
        raise RaceFull


def join_from(request: HttpRequest, race: Race, nickname: str) -> Entrant:
    """Joins as whoever sent the request. A visitor becomes a guest, and their nickname is kept for the next form."""
    spend_limit(request, "race_joins")
    entrant = join(race, Player.enrol(request), nickname)
    if entrant.nickname:
        nicknames.remember(request, entrant.nickname)
    return entrant


@transaction.atomic
def join(race: Race, player: Player, nickname: str = "") -> Entrant:
    """An account goes by its own name. Whoever is in the race already gets the place that they have."""
    race.lock()
    if entrant := race.entrants.of(player).first():
        if entrant.struck:
            raise StruckOut(entrant.struck)
        require_not_over(race)
        return entrant
    require_open_to(race, player)
    if player.user_id:
        return race.entrants.create(user_id=player.user_id)
    name, key = nicknames.clean(nickname, player.guest)
    if race.entrants.filter(nickname_key=key).exists():
        raise nicknames.NicknameTaken
    return race.entrants.create(guest=player.guest, nickname=name, nickname_key=key)


@transaction.atomic
def leave(race: Race, player: Player) -> None:
    """Gives up a place before the start, and with it the nickname."""
    race.lock()
    require_not_over(race)
    if race.state != State.LOBBY or race.is_sprint:
        raise NotAllowed(_("The race has started, so your place in it stays."))
    if entrant := race.entrants.of(player).standing().first():
        news.withdraw_from(entrant)
        entrant.delete()


@transaction.atomic
def strike_out(entrant: Entrant, why: Struck) -> bool:
    """Takes an entrant out of the standings and ends their open game. False if they were out already."""
    entrant.race.lock()
    row = Entrant.objects.filter(pk=entrant.pk)
    clock.cut_short(row)
    if not row.standing().update(struck=why):
        return False
    trophies.award(entrant.race)
    news.tell(news.DISQUALIFIED, entrant)
    return True


@transaction.atomic
def reinstate(entrant: Entrant) -> bool:
    """Undoes `strike_out`, with the points that the entrant had. False if they were not out."""
    entrant.race.lock()
    if not Entrant.objects.filter(pk=entrant.pk).exclude(struck="").update(struck=""):
        return False
    trophies.award(entrant.race)
    news.tell(news.REINSTATED, entrant)
    return True
