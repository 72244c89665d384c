"""A leaderboard as a request asks for it, for the pages and the API alike."""

from dataclasses import dataclass
from functools import cached_property

from django.http import HttpRequest
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts import friends
from accounts.players import require_user
from arena import leaderboards
from arena.leaderboards import Leaderboard, Row
from arena.models import Total
from hitblow_site.base.web.paging import Page, page_number
from hitblow_site.base.web.payload import one_of

LEADERBOARDS = {
    "arena": _("Arena points"),
    "week": _("This week"),
    "guesses": _("Fewest guesses"),
    "rating": _("Rating"),
}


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


def level_of(request: HttpRequest) -> int:
    return int(one_of("level", request.GET.get("level", "4"), list(map(str, leaderboards.RANKED_LEVELS))))


def leaderboard_named(request: HttpRequest, name: str) -> Leaderboard:
    match one_of("board", name, list(LEADERBOARDS)):
        case "week":
            return leaderboards.points(Total.week_of(timezone.now()))
        case "guesses":
            return leaderboards.fewest_guesses(level_of(request))
        case "rating":
            return leaderboards.ratings()
    return leaderboards.points()


def standings(request: HttpRequest, board: Leaderboard) -> Standings:
    if friends_only := "friends" in request.GET:
        board = board.among(friends.circle_of(require_user(request)))
    page = board.page(page_number(request))
    own = next((row for row in page.rows if row.user.pk == request.user.pk), None)
    if not own and request.user.is_authenticated:
        own = board.row_of(request.user.pk)
    return Standings(page, board.newcomers(), own, friends_only)
