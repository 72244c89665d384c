"""Dealing an entrant their codes. Guesses take the same path as in any game."""

from django.db import transaction
from django.utils import timezone

from accounts.players import Player
from arena.races import clock, entries, scoring
from arena.races.models import Entrant, Race, Round, State
from arena.races.modes import RACE
from arena.races.refusals import MustWait, RaceNotStarted, require_not_over
from games import store
from games.models import Game, Seat


@transaction.atomic
def next_game(race: Race, player: Player) -> Game:
    """The player's open game, or a new one. Under the race's lock, two tabs get the same, and none outlasts the end."""
    race.lock()
    entrant = entries.require_entrant(race, player)
    require_not_over(race)
    if race.state == State.LOBBY:
        raise RaceNotStarted
    now = timezone.now()
    if race.ends_at and race.ends_at <= now:
        raise clock.time_is_up()
    last = _last_round(entrant)
    if last:
        game = store.load(last.game_id)
        if game.running:
            return game
        if game.winner is None and now < (free_at := scoring.next_code_at(game)):
            raise MustWait(free_at - now)
    store.insert([game := _new_game(race, player)])
    Round.objects.create(game=game, entrant=entrant, number=last.number + 1 if last else 1)
    return game


def shown_game(race: Race, entrant: Entrant) -> Game:
    """What a page draws its board from: the latest game or, before the first, a blank one that is never stored."""
    last = _last_round(entrant)
    return store.load(last.game_id) if last else _new_game(race, entrant.player)


def _new_game(race: Race, player: Player) -> Game:
    return store.build(RACE, race.rules, [Seat.for_player(player)], deadline=race.ends_at)


def _last_round(entrant: Entrant) -> Round | None:
    return entrant.rounds.order_by("number").last()
