"""Queries over one player's seats that are turned into SQL once, for pages that ask several on every visit."""

from collections.abc import Callable, Sequence
from functools import cached_property
from typing import Any

from django.db.models import QuerySet

from accounts.players import Player
from games.models.seat import Seat, SeatQuerySet
from hitblow_site.base.db.compiled import Compiled, Param


class PlayerQuery:
    """Decorates a function that makes a `values_list` of a player's seats, an account's or a guest's.

    @PlayerQuery
    def results(seats): return seats.filter(mode=Param("mode")).values_list("result")

    results.rows(player, mode="solo")
    """

    def __init__(self, build: Callable[[SeatQuerySet], QuerySet[Any, Any]]) -> None:
        self._build = build  # at the first use, when every mode has been registered

    @cached_property
    def _for_accounts(self) -> Compiled:
        return Compiled(self._build(Seat.objects.filter(user=Param("player"))))

    @cached_property
    def _for_guests(self) -> Compiled:
        return Compiled(self._build(Seat.objects.filter(guest=Param("player")).exclude(guest="")))

    def rows(self, player: Player, **values: object) -> list[Sequence[Any]]:
        if player.user_id:
            return self._for_accounts.rows(player=player.user_id, **values)
        return self._for_guests.rows(player=player.guest, **values) if player.guest else []
