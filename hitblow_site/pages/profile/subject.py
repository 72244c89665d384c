"""Whose record a page shows, and what several of its sections need to know about them."""

from collections import Counter
from dataclasses import dataclass
from functools import cached_property
from itertools import product
from typing import Any, NamedTuple
from urllib.parse import urlencode

from django.db.models import Count, QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext as _

from accounts.players import Player
from games import modes
from games.daily.history import History
from games.models import Result
from games.models.seat import SeatQuerySet
from games.player_query import PlayerQuery
from hitblow_site.base.web.payload import one_of
from hitblow_site.base.web.refusals import BadInput, Link
from hitblow_site.pages.profile.account import Account

RESULTS = {result.value: result.label for result in Result if result != Result.OPEN}


class Choice(NamedTuple):
    """One link in a row of filters."""

    label: object
    games: int
    query: str
    current: bool


@dataclass(frozen=True)
class Subject:
    request: HttpRequest
    player: Player
    account: Account | None = None
    """None for a guest."""

    @cached_property
    def viewer(self) -> Player:
        return Player.of(self.request)

    @property
    def own(self) -> bool:
        return self.viewer == self.player

    @cached_property
    def finished(self) -> Counter[tuple[str, str]]:
        """How many games they have finished, by mode and result."""
        return Counter({(mode, result): count for mode, result, count in _finished.rows(self.player)})

    @property
    def games(self) -> int:
        return self.count()

    def count(self, mode: str = "", result: str = "") -> int:
        """How many games the history lists under these filters."""
        return sum(self.finished[each] for each in product(*listed(mode, result)))

    @cached_property
    def dailies(self) -> History:
        return History.of(self.player)

    def chosen(self, name: str, choices: list[str]) -> str:
        """The value of a filter in the address, or "" if it has none. An unknown value is refused."""
        value = self.request.GET.get(name, "")
        try:
            return value and one_of(name, value, choices)
        except BadInput as refusal:
            refusal.way_on = Link(_("Clear the filters"), self.request.path)
            raise

    def query(self, **changes: object) -> str:
        """The page's query string with some values changed. An empty value takes its name out."""
        values = self.request.GET.dict() | changes
        return "?" + urlencode({name: value for name, value in values.items() if value})


def listed(mode: str, result: str) -> tuple[list[str], list[str]]:
    """The modes and the results that two filters let through, either of which may be empty.

    A mode that is listed apart shows only when it is chosen, and then with all its games but the aborted ones.
    """
    if mode and modes.MODES[mode].listed_apart:
        return [mode], [Result.WIN, Result.LOSS]
    names = [mode] if mode else modes.names(lambda each: not each.listed_apart)
    return names, [result] if result else list(RESULTS)


@PlayerQuery
def _finished(seats: SeatQuerySet) -> QuerySet[Any, Any]:
    return seats.finished().values_list("mode", "result").annotate(count=Count("*"))
