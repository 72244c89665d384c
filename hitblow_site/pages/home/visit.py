"""What the home page knows of one visit. However many figures it shows, they are read in one statement."""

from collections.abc import Callable
from functools import cache, cached_property
from typing import Any

from django.conf import settings
from django.db.models import QuerySet
from django.utils import timezone

from accounts.players import Player
from arena.schedule import Schedule
from games.daily.history import History
from games.engine import Variant
from games.models import Seat
from games.models.seat import SeatQuerySet
from games.practice.ladder import Ladder, ladders_of
from hitblow_site.base.db.compiled import Compiled, Param

# What a figure's query can compare with. A guest's USER and an account's GUEST are NULL, which matches no row.
USER, GUEST, NOW, ALIVE_SINCE = Param("user"), Param("guest"), Param("now"), Param("alive_since")

Figure = Callable[[SeatQuerySet], QuerySet[Any, Any]]
_FIGURES: list[Figure] = []


def figure(query: Figure) -> Figure:
    """Decorates a function that is given the player's seats, and makes a query of one column.

    `visit[function]` is then the value in its first row, or None.
    """
    _FIGURES.append(query)
    return query


class Visit:
    def __init__(self, player: Player) -> None:
        self.player = player
        self.now = timezone.now()

    def __getitem__(self, query: Figure) -> Any:
        return self._figures.get(query)

    @cached_property
    def dailies(self) -> History:
        return History.of(self.player)

    @cached_property
    def ladders(self) -> dict[Variant, Ladder]:
        return ladders_of(self.player)

    @cached_property
    def events(self) -> Schedule:
        return Schedule.at(self.now)

    @cached_property
    def _figures(self) -> dict[Figure, Any]:
        user, guest = self.player.user_id, self.player.guest
        if not user and not guest:
            return {}
        alive_since = self.now - settings.HEARTBEAT_STALE
        (row,) = _statement(bool(user)).rows(user=user, guest=guest or None, now=self.now, alive_since=alive_since)
        return dict(zip(_FIGURES, row, strict=True))


@cache
def _statement(for_accounts: bool) -> Compiled:
    seats = Seat.objects.filter(user=USER) if for_accounts else Seat.objects.filter(guest=GUEST).exclude(guest="")
    return Compiled.side_by_side(query(seats) for query in _FIGURES)
