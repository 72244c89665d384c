"""The page of a leaderboard that a request asks for, with the viewer's own row. parts/standings.html draws it."""

from dataclasses import dataclass
from functools import cached_property

from django.http import HttpRequest

from accounts import friends
from accounts.leaderboard import Leaderboard, Row
from accounts.players import require_user
from hitblow_site.base.web.paging import Page, page_number


@dataclass(frozen=True)
class Standings:
    page: Page[Row]
    newcomers: list[Row]
    own: Row | None
    friends_only: bool

    @cached_property
    def rows(self) -> list[Row]:
        return [*self.ranked, *self.provisional]

    @property
    def ranked(self) -> list[Row]:
        """The page's rows. If the viewer is ranked on another page, their row goes before or after them."""
        rows, own = self.page.rows, self.own
        if not own or not own.rank or own in rows:
            return rows
        return sorted([*rows, own], key=lambda row: (row.rank, row.user.pk))

    @property
    def provisional(self) -> list[Row]:
        """The unranked players, the viewer included. They follow the last of the ranked, so only its page has them."""
        if self.page.has_next:
            return []
        own = self.own
        return [*self.newcomers, own] if own and not own.rank and own not in self.newcomers else self.newcomers


def standings(request: HttpRequest, board: Leaderboard) -> Standings:
    if friends_only := "friends" in request.GET:
        board = board.among(friends.circle_of(require_user(request)))
    page = board.page(page_number(request))
    own = next((row for row in page.rows if row.user.pk == request.user.pk), None)
    if not own and request.user.is_authenticated:
        own = board.row_of(request.user.pk)
    return Standings(page, board.newcomers(), own, friends_only)
