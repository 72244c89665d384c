"""Gives entrants their next codes, many at once. Guesses take the same path as in any game."""

from collections.abc import Sequence
from typing import NamedTuple

from django.db import transaction
from django.db.models import OuterRef, Q, Subquery
from django.utils import timezone

from accounts.players import Player
from arena.races import clock, scoring
from arena.races.models import Entrant, Race, Round, State
from arena.races.modes import RACE, SPRINT
from arena.races.refusals import MustWait, NoSuchRace, NotEntered, RaceNotStarted, StruckOut, require_not_over
from games import store
from games.engine import Reason
from games.models import Game, Seat
from hitblow_site.base.db.batches import only
from hitblow_site.base.db.compiled import Compiled, CompiledObjects
from hitblow_site.base.db.json_ids import JsonIds
from hitblow_site.base.web.refusals import Refusal


class Request(NamedTuple):
    race_id: str
    player: Player


class _Place(NamedTuple):
    entrant: int
    struck: str
    last_number: int | None
    last_game: str | None


_RACES = JsonIds.param("races", str)
_LOCK_RACES = CompiledObjects(Race.objects.filter(pk__in=_RACES).order_by("pk").select_for_update(no_key=True))
_LAST_ROUND = Round.objects.filter(entrant=OuterRef("pk")).order_by("-number")[:1]
_ASKERS = Q(user__in=JsonIds.param("users", int)) | Q(guest__in=JsonIds.param("guests", str))
_PLACES = Compiled(
    Entrant.objects.filter(_ASKERS, race__in=_RACES).values_list(
        "race", "user", "guest", "pk", "struck", *(Subquery(_LAST_ROUND.values(name)) for name in ("number", "game"))
    )
)


def next_game(race_id: str, player: Player) -> Game:
    return only(deal_all([Request(race_id, player)]))


def deal_all(requests: Sequence[Request]) -> list[Game | Refusal]:
    """Gives each player their open game, or a new one. Each is read again, which adds its player's name."""
    dealt = _deal(requests)
    games = {game.pk: game for game in store.load_many([each.pk for each in dealt if isinstance(each, Game)])}
    return [games[each.pk] if isinstance(each, Game) else each for each in dealt]


@transaction.atomic
def _deal(requests: Sequence[Request]) -> list[Game | Refusal]:
    """Holds the races' locks, so that two tabs get the same game, and none outlasts the end.

    A whole race waits for its lock, so the reads under it are compiled.
    """
    race_ids = list({race_id for race_id, _player in requests})
    races = {race.pk: race for race in _LOCK_RACES.all(races=race_ids)}
    places = _places(race_ids, [player for _race_id, player in requests])
    last_ids = [place.last_game for place in places.values() if place.last_game]
    last_games = {game.pk: game for game in store.load_many(last_ids)}
    results: dict[Request, Game | Refusal] = {}
    rounds = []
    for request in dict.fromkeys(requests):
        try:
            race, place = _require_racing(races.get(request.race_id), places.get(request))
            if not (game := _open_game(last_games.get(place.last_game or ""))):
                game = _new_game(race, request.player)
                rounds.append(Round(game=game, entrant_id=place.entrant, number=(place.last_number or 0) + 1))
            results[request] = game
        except Refusal as refusal:
            results[request] = refusal
    if rounds:
        store.insert([each.game for each in rounds])
        Round.objects.bulk_create(rounds)
    return [results[request] for request in requests]


def shown_game(race: Race, entrant: Entrant) -> Game:
    """What a page draws its board from: the latest game, or a blank one that is never stored.

    The blank is for before the first game, and for a reinstated player, whose latest was aborted.
    """
    game = store.load(last.game_id) if (last := _last_round(entrant)) else None
    return game if game and game.reason != Reason.ABORTED else _new_game(race, entrant.player)


def _new_game(race: Race, player: Player) -> Game:
    mode = SPRINT if race.is_sprint else RACE
    return store.build(mode, race.rules, [Seat.for_player(player)], deadline=race.ends_at)


def _last_round(entrant: Entrant) -> Round | None:
    return entrant.rounds.order_by("number").last()


def _places(race_ids: list[str], players: list[Player]) -> dict[Request, _Place]:
    users, guests = [each.user_id for each in players if each.user_id], [each.guest for each in players if each.guest]
    rows = _PLACES.rows(races=race_ids, users=users, guests=guests)
    return {Request(race_id, Player(user, guest)): _Place(*place) for race_id, user, guest, *place in rows}


def _require_racing(race: Race | None, place: _Place | None) -> tuple[Race, _Place]:
    if not race:
        raise NoSuchRace
    if not place:
        raise NotEntered
    if place.struck:
        raise StruckOut(place.struck)
    require_not_over(race)
    if race.state == State.LOBBY:
        raise RaceNotStarted
    if race.ends_at and race.ends_at <= timezone.now():
        raise clock.time_is_up()
    return race, place


def _open_game(last: Game | None) -> Game | None:
    """The last game if it is still open, or None if another may follow it now."""
    if not last or last.running:
        return last
    if last.winner is None and (next_at := scoring.next_code_at(last)) and next_at > (now := timezone.now()):
        raise MustWait(next_at - now)
    return None
