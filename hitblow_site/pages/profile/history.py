"""A player's finished games, the latest to end first, filtered by mode and result. No row holds a code."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import Any, NamedTuple

from django.db import DEFAULT_DB_ALIAS
from django.db.models import F, FilteredRelation, Q, QuerySet
from django.utils.translation import gettext as _

from games import modes
from games.models import Game, Seat
from games.models.seat import SeatQuerySet
from games.player_query import PlayerQuery
from hitblow_site.base.web.paging import page_number
from hitblow_site.base.web.refusals import Link, NotFound
from hitblow_site.pages.profile.subject import RESULTS, Choice, Subject, listed

PAGE_SIZE = 10
GAME_FIELDS = [field.attname for field in Game._meta.concrete_fields]


class Row(NamedTuple):
    game: Game
    result: str
    tries: int
    rating_change: int | None
    voided: bool | None
    skill: int | None
    other_index: int | None
    other_id: int | None
    other_name: str | None
    other_guest: str | None
    other_level: str | None

    @property
    def outcome(self) -> object:
        if self.voided:
            return _("Win voided")
        verdict = self.game.traits.verdict
        return verdict(self.game) if verdict else RESULTS[self.result]

    @property
    def opponent(self) -> Seat | None:
        if self.other_index is None:
            return None
        return Seat(user_id=self.other_id, guest=self.other_guest or "", cpu_level=self.other_level or "")


class Games(NamedTuple):
    modes: list[Choice]
    results: list[Choice]
    some_apart: bool
    """The list leaves out games that the player has under a filter of their own."""
    rows: list[Row]
    page: int
    pages: int
    newer: str
    older: str
    """The queries that lead to the neighboring pages, where there are any."""


def read(subject: Subject) -> Games | None:
    mode, result = subject.chosen("mode", list(modes.MODES)), subject.chosen("result", list(RESULTS))
    apart = [name for name in modes.names(lambda each: each.listed_apart) if subject.count(name)]
    if apart and not (mode or subject.games):
        mode = apart[0]
    page, pages = page_number(subject.request), max(1, -(-subject.count(mode, result) // PAGE_SIZE))
    if page > pages:
        way_on = Link(_("Games"), f"{subject.query(page='')}#games")
        raise NotFound(_("The list does not have that many pages."), way_on=way_on)
    if not (subject.games or apart):
        return None
    chosen = {"mode": mode, "result": result}
    by_mode = dict(sorted(modes.choices(), key=lambda choice: choice[0] in apart))
    return Games(
        modes=_choices(subject, chosen, "mode", {"": _("All modes")} | by_mode),
        results=[] if mode in apart else _choices(subject, chosen, "result", {"": _("All results")} | RESULTS),
        some_apart=bool(apart) and not mode,
        rows=[_row(values) for values in _page(mode, result, page).rows(subject.player)],
        page=page,
        pages=pages,
        newer=subject.query(page=page - 1) if page > 1 else "",
        older=subject.query(page=page + 1) if page < pages else "",
    )


def _choices(subject: Subject, chosen: dict[str, str], name: str, labels: Mapping[str, object]) -> list[Choice]:
    """The links of one filter, which keep the other as it is. A value that the player has no game of is left out."""
    return [
        Choice(label, subject.count(**chosen | {name: value}), subject.query(page="", **{name: value}), current)
        for value, label in labels.items()
        if (current := value == chosen[name]) or subject.count(**{name: value})
    ]


def _row(values: Sequence[Any]) -> Row:
    return Row(Game.from_db(DEFAULT_DB_ALIAS, GAME_FIELDS, values[: len(GAME_FIELDS)]), *values[len(GAME_FIELDS) :])


@lru_cache(maxsize=64)
def _page(mode: str, result: str, number: int) -> PlayerQuery:
    """A query for each page of each filter, because a slice cannot be a parameter."""
    names, results = listed(mode, result)
    order = ("-game__ended_at", "-pk")

    def build(seats: SeatQuerySet) -> QuerySet[Any, Any]:
        # The page is picked first, so that only its few rows are joined to everything else.
        wanted = seats.filter(mode__in=names, result__in=results)
        picked = wanted.order_by(*order)[(number - 1) * PAGE_SIZE : number * PAGE_SIZE]
        other = FilteredRelation("game__seats", condition=Q(game__seats__index=1 - F("index")))
        rows = Seat.objects.filter(pk__in=picked.values("pk")).annotate(other=other).order_by(*order)
        return rows.values_list(
            *(f"game__{name}" for name in GAME_FIELDS),
            *("result", "tries", "rating_change", "game__award__voided", "analysis__skill"),
            *("other__index", "other__user", "other__user__username", "other__guest", "other__cpu_level"),
        )

    return PlayerQuery(build)
