"""Ranks accounts by one figure. A leaderboard is an index walked in order, and a rank counts the entries ahead."""

from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Any, NamedTuple, Self

from django.db import DEFAULT_DB_ALIAS
from django.db.models import Exists, OuterRef, QuerySet

from accounts.models import User
from hitblow_site.base.db.compiled import Compiled
from hitblow_site.base.db.json_ids import JsonIds
from hitblow_site.base.web.paging import PAGE_SIZE, Page

UNRANKED_SHOWN = 10
MEDALS = 3

_UNLISTED = User.objects.unlisted()
"""Only ever part of another query, so it holds no stale rows."""
_NAMES = Compiled(User.objects.filter(pk__in=JsonIds.param("ids", int)).values_list("pk", "username"))


class Row(NamedTuple):
    rank: int | None
    user: User
    value: float

    @property
    def profile_url(self) -> str:
        return _profile_url(self.user.username)

    @property
    def has_medal(self) -> bool:
        """Those who tie share a medal, as they share a rank."""
        return self.rank is not None and self.rank <= MEDALS


@dataclass(frozen=True)
class Leaderboard:
    """`ranked` and `unranked` hold rows with a `user`. Suspended and hidden players are skipped on reading."""

    order: str
    ranked: QuerySet[Any]
    unranked: QuerySet[Any]

    @property
    def field(self) -> str:
        return self.order.removeprefix("-")

    def among(self, user_ids: list[int]) -> Self:
        return replace(
            self,
            ranked=self.ranked.filter(user__in=user_ids),
            unranked=self.unranked.filter(user__in=user_ids),
        )

    def page(self, number: int) -> Page[Row]:
        """Ties share a rank, and the next rank skips: 1, 2, 2, 4."""
        page = Page.of(self._listed(self.ranked), number)
        rows: list[Row] = []
        for place, row in enumerate(self._rows(page.rows), start=(number - 1) * PAGE_SIZE + 1):
            if rows:
                rank = rows[-1].rank if row.value == rows[-1].value else place
            else:
                rank = self._rank_of(row.value) if number > 1 else 1
            rows.append(row._replace(rank=rank))
        return Page(rows, number, page.has_next)

    def entries(self) -> list[tuple[int, float]]:
        """Every ranked player's id and value, best first."""
        return list(self._listed(self.ranked))

    def newcomers(self) -> list[Row]:
        if self.unranked.query.is_empty():  # building even a query that cannot match has its cost
            return []
        return self._rows(list(self._listed(self.unranked)[:UNRANKED_SHOWN]))

    def row_of(self, user_id: int) -> Row | None:
        for row in self._rows(list(self._listed(self.ranked).filter(user=user_id))):
            return row._replace(rank=self._rank_of(row.value))
        return next(iter(self._rows(list(self._listed(self.unranked).filter(user=user_id)))), None)

    def _rank_of(self, value: float) -> int:
        ahead = self.ranked.filter(**{f"{self.field}__{'lt' if self.order == self.field else 'gt'}": value})
        # Subtracting the few who are unlisted leaves the large count to the index alone. They are counted from
        # the users' side, or SQLite would walk that index again to find them.
        unlisted = _UNLISTED.filter(Exists(ahead.filter(user=OuterRef("pk"))))
        return 1 + ahead.count() - unlisted.count()

    def _listed(self, entries: QuerySet[Any]) -> QuerySet[Any, Any]:
        return entries.exclude(user__in=_UNLISTED).order_by(self.order, "user_id").values_list("user", self.field)

    def _rows(self, entries: list[tuple[int, float]]) -> list[Row]:
        """Reads the names apart, since a join would also be made for every entry that a later page skips."""
        users = named_users([user_id for user_id, _value in entries])
        return [Row(None, users[user_id], value) for user_id, value in entries if user_id in users]


def named_users(ids: list[int]) -> dict[int, User]:
    """The players by id, with only their names read."""
    names = _NAMES.rows(ids=ids) if ids else []
    return {row[0]: User.from_db(DEFAULT_DB_ALIAS, ["id", "username"], row) for row in names}


@lru_cache(maxsize=2048)
def _profile_url(name: str) -> str:
    """Keeps the addresses of the players who are listed most, since working one out is a large part of a row's cost."""
    return User(username=name).get_absolute_url()
