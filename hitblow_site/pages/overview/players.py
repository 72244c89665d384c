"""What a player adds to the totals. Their seats say whether they are counted already, so no list of players is kept."""

from collections import defaultdict
from collections.abc import Collection
from datetime import date, timedelta

from django.db.models import F, Max, Min

from accounts.models import User
from accounts.players import Player
from games.models import Seat
from hitblow_site.base.db.json_ids import JsonIds
from hitblow_site.pages.overview import totals
from hitblow_site.pages.overview.models import Bookmark
from hitblow_site.pages.overview.totals import Changes, day_of


def credit(days: set[date], joined: date | None) -> Changes:
    """All that one player who played on `days` counts for. Before the day that they `joined`, they were a guest."""
    counts = Changes((day, totals.ACCOUNTS if joined and day >= joined else totals.GUESTS) for day in days)
    if first := min(days, default=None):
        returns = [name for later, name in totals.BACK_AFTER.items() if first + timedelta(days=later) in days]
        counts.update((first, name) for name in [totals.NEWCOMERS, *returns])
    return counts


def first_and_last_days(players: Collection[Player], last_seat: int) -> defaultdict[Player, set[date]]:
    """When each player began, and when they had last played, as of that seat.

    The days between make no difference to what a later game adds, and a veteran's would be slow to read.
    """
    accounts = Seat.objects.filter(user__in=JsonIds(each.user_id for each in players if each.user_id))
    guests = Seat.objects.exclude(guest="").filter(guest__in=JsonIds(each.guest for each in players if each.guest))
    ends = [
        seat_id
        for seats, owner in ((accounts, "user"), (guests, "guest"))
        for _owner, *pair in seats.filter(pk__lte=last_seat).values_list(owner).annotate(Min("pk"), Max("pk"))
        for seat_id in pair
    ]
    days = defaultdict[Player, set[date]](set)
    for user_id, guest, at in Seat.objects.filter(pk__in=JsonIds(ends)).values_list(
        "user", "guest", "game__created_at"
    ):
        days[Player(user_id, guest)].add(day_of(at))
    return days


def merge(guest: str, user: User) -> None:
    """Corrects the totals for a guest and an account that turn out to be one player. Call it before the seats move."""
    account, theirs = Player(user.pk), Seat.objects.of(Player(guest=guest))
    first = theirs.aggregate(first=Min("pk"))["first"]
    # The new version undoes a step of counting that is under way, which still takes them for two.
    if first is None or not Bookmark.objects.update(version=F("version") + 1):
        return
    mark, joined = Bookmark.objects.get(), day_of(user.date_joined)
    as_guest, as_account = (
        set(map(day_of, seats.filter(pk__range=(first, mark.seat)).values_list("game__created_at", flat=True)))
        for seats in (theirs, Seat.objects.of(account))
    )
    as_account |= first_and_last_days([account], first)[account]
    changes = credit(as_guest | as_account, joined)
    changes.subtract(credit(as_guest, None) + credit(as_account, joined))
    add_from(mark.first_day, changes)


def add_from(first_day: date, changes: Changes) -> None:
    """Leaves out the days before the counting began, which would hold only a part of their players."""
    totals.add({(day, name): count for (day, name), count in changes.items() if day >= first_day})
