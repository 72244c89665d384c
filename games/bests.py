"""Personal bests: the fewest guesses in which a player has won each kind of one-seat game, without a hint.

All counted modes share them, so a best at a level is never worse than the Arena's own record of that level.
"""

from datetime import datetime
from typing import Any, NamedTuple

from django.db.models import Exists, F, Min, OuterRef, Q, QuerySet, Window
from django.db.models.functions import RowNumber

from accounts.players import Player
from games import modes
from games.kinds import kind_of
from games.models import Game, Result, Seat
from games.models.seat import SeatQuerySet
from games.player_query import PlayerQuery

RULES = ("game__symbols", "game__length", "game__repeats")


class Best(NamedTuple):
    guesses: int
    game_id: str
    """The first game that was won in so few."""
    ended_at: datetime


def of(player: Player) -> dict[str, Best]:
    """The player's bests by kind of game (see games.kinds), in one query. A kind never won is left out."""
    return {kind_of(*row[:3]): Best(*row[3:]) for row in _bests.rows(player)}


@PlayerQuery
def _bests(seats: SeatQuerySet) -> QuerySet[Any, Any]:
    place = Window(RowNumber(), partition_by=[F(rule) for rule in RULES], order_by=("tries", "game__ended_at"))
    return _wins(seats).annotate(place=place).filter(place=1).values_list(*RULES, "tries", "game", "game__ended_at")


def beaten_by(game: Game, seat: Seat, *, within_mode: bool = False) -> int | None:
    """The best that this game beat, or None if it set no new one. A first win beats nothing, and nor does a tie.

    Only earlier games are compared, so the answer stays the same when the player has done better since.
    """
    if seat.result != Result.WIN:
        return None
    wins = _wins(Seat.objects.of(Player(seat.user_id, seat.guest)))
    wins = wins.filter(game__symbols=game.symbols, game__length=game.length, game__repeats=game.repeats)
    if within_mode:
        wins = wins.filter(mode=seat.mode)
    fewest = wins.aggregate(
        here=Min("tries", filter=Q(pk=seat.pk)), before=Min("tries", filter=Q(game__ended_at__lt=game.ended_at))
    )
    here, before = fewest["here"], fewest["before"]
    return before if here and before and here < before else None


def _wins(seats: SeatQuerySet) -> QuerySet[Seat]:
    second_seat = Seat.objects.filter(game=OuterRef("game"), index=1)
    wins = seats.filter(modes.counted_seats(), result=Result.WIN, game__hinted=False)
    return wins.exclude(Exists(second_seat))
