"""Adds new games and sign-ups to the daily totals, each once.

Seats and accounts are read in order of id, a window at a time, so a step needs no index of its own and costs the
same after a minute, days of downtime or an upgrade. Each row counts on its own day, whenever it is read.
"""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Sequence
from datetime import date, datetime, time, timedelta
from itertools import takewhile
from typing import Any

from django.db import transaction
from django.db.models import F, Max, QuerySet
from django.utils import timezone

from accounts.models import User
from accounts.players import Player
from games.models import Seat
from hitblow_site.pages.overview import players, totals
from hitblow_site.pages.overview.models import Bookmark
from hitblow_site.pages.overview.totals import Changes, day_of

WINDOW = 1000
"""The most seats, and the most accounts, that one step takes."""
DELAY = timedelta(minutes=1)
"""How old a row must be. PostgreSQL hands out ids before the commit, so a lower one may still be on its way."""
RECENTLY = timedelta(minutes=10)

_SEATS = Seat.objects.annotate(at=F("game__created_at"), joined=F("user__date_joined")).order_by("pk")
_ACCOUNTS = User.objects.annotate(at=F("date_joined")).order_by("pk")


def step(until: datetime, window: int = WINDOW) -> bool:
    """Counts the next window of what began before `until`. True if there may be more.

    It reads outside any transaction, and saves nothing if another process has moved the bookmark meanwhile.
    """
    mark = Bookmark.objects.first() or _begin()
    seats, last_seat = _next(_SEATS, mark.seat, until, window, "index", "mode", "user", "guest", "joined")
    accounts, last_account = _next(_ACCOUNTS, mark.account, until, window)
    changes = _players_in(seats, mark.seat)
    changes.update((day_of(seat.at), totals.games_of(seat.mode)) for seat in seats if seat.index == 0)
    changes.update((day_of(account.at), totals.SIGN_UPS) for account in accounts)
    cut_short = [rows[-1].at for rows in (seats, accounts) if len(rows) == window]
    onward = {"seat": last_seat, "account": last_account, "until": min([until, *cut_short])}
    with transaction.atomic():
        if Bookmark.objects.filter(version=mark.version).update(version=mark.version + 1, **onward):
            players.add_from(mark.first_day, changes)
    return bool(cut_short)


def count_all() -> None:
    """Counts everything without a pause. It is for a site that is not serving yet, such as the demo."""
    while step(timezone.now(), window=50 * WINDOW):
        pass


def note_recent_guests() -> None:
    """A guest holds no socket that says they are online, so those who have just begun a game stand in."""
    start = timezone.now() - RECENTLY
    seats = _SEATS.filter(pk__gt=_last_before(_SEATS, start), at__gte=start).exclude(guest="")
    Bookmark.objects.update(recent_guests=seats.order_by().values("guest").distinct().count())


def _begin() -> Bookmark:
    """Puts the bookmark at the charts' first day, so that a site's older past is never read."""
    mark = Bookmark(began=day_of(timezone.now()))
    start = datetime.combine(mark.first_day, time.min, timezone.get_default_timezone())
    mark.seat, mark.account = _last_before(_SEATS, start), _last_before(_ACCOUNTS, start)
    Bookmark.objects.bulk_create([mark], ignore_conflicts=True)
    return mark


def _last_before(rows: QuerySet[Any], moment: datetime) -> int:
    """The id after which `rows` are from `moment` on. Ids rise with time, so it is found by halving."""

    def next_is_late(last: int) -> bool:
        at = rows.filter(pk__gt=last).values_list("at", flat=True).first()
        return at is None or at >= moment

    return bisect_left(range(_newest(rows)), True, key=next_is_late)


def _next(rows: QuerySet[Any], last: int, until: datetime, window: int, *fields: str) -> tuple[list[Any], int]:
    """The rows after the id `last`, up to the first that is too new, and the id that they reach."""
    found = rows.filter(pk__gt=last).values_list("pk", "at", *fields, named=True)[:window]
    taken = list(takewhile(lambda row: row.at <= until, found))
    # A restored database gives out the ids of its newest deleted rows again.
    return taken, taken[-1].pk if taken else min(last, _newest(rows))


def _newest(rows: QuerySet[Any]) -> int:
    return int(rows.model.objects.aggregate(newest=Max("pk", default=0))["newest"])


def _players_in(seats: Sequence[Any], last_counted: int) -> Changes:
    """What these seats add to their players' credit."""
    played = defaultdict[tuple[Player, date | None], set[date]](set)
    for seat in seats:
        if seat.user or seat.guest:
            played[Player(seat.user, seat.guest), seat.joined and day_of(seat.joined)].add(day_of(seat.at))
    earlier = players.first_and_last_days([player for player, _joined in played], last_counted)
    changes = Changes()
    for (player, joined), days in played.items():
        changes.update(players.credit(earlier[player] | days, joined))
        changes.subtract(players.credit(earlier[player], joined))
    return changes
