"""The games that a player can go back to."""

from collections.abc import Iterable
from typing import Any, NamedTuple

from django.db.models import Q, QuerySet

from accounts.players import Player
from games import modes, store
from games.models import Game, Seat
from games.models.seat import SeatQuerySet
from games.player_query import PlayerQuery
from hitblow_site.base.db.compiled import Param

AT_HOME = 3


class Unfinished(NamedTuple):
    game: Game
    opponent: Seat | None
    guesses: list[str]
    """Those at the code that the player has to find."""


def game_ids(seats: SeatQuerySet) -> QuerySet[Seat, Any]:
    """The latest first. Where nothing is at stake, a game counts once the player has moved."""
    not_moved = Q(game__codes="") | Q(index=1) & ~Q(game__codes__contains=" ")  # the second seat makes guess 2
    disposable = modes.names(lambda mode: mode.disposable)
    return seats.open().exclude(not_moved, mode__in=disposable).order_by("-pk").values_list("game")


def latest(player: Player, but: str) -> list[str]:
    """The ids of the games for the home page, without the game `but`, and of one more if there are more."""
    return [game_id for (game_id,) in _latest.rows(player, but=but)]


@PlayerQuery
def _latest(seats: SeatQuerySet) -> QuerySet[Seat, Any]:
    return game_ids(seats.exclude(game=Param("but")))[: AT_HOME + 1]


def described(player: Player, ids: Iterable[str]) -> list[Unfinished]:
    games = {game.pk: game for game in store.load_many(ids)} if (ids := list(ids)) else {}
    return [_describe(game, player) for game in map(games.get, ids) if game]


def _describe(game: Game, player: Player) -> Unfinished:
    own = game.seat_of(player)
    clues = game.position.clues(own.index if own else 0)
    return Unfinished(game, next((seat for seat in game.seated if seat is not own), None), [code for code, _ in clues])
