"""Keeps totals and level records. Whoever calls here holds the player's lock."""

from collections import Counter

from django.db import transaction
from django.db.models import Min, Q, Window

from accounts.models import User
from arena.models import MODE_NAME, Award, LevelRecord, Total
from games.models import Result, Seat

GAMES_IN_MEAN = 10
GIVING_UP_COST = 3
"""Guesses added per level, so that dropping a game that is going badly does not improve a mean."""


def add_points(award: Award, points: int) -> int:
    """Adds to each total that the award counts in, and returns the player's total of all time."""
    totals = Total.objects.filter(user=award.user_id, period__in=_periods(award))
    before = dict(totals.values_list("period", "points"))
    after = {period: before.get(period, 0) + points for period in _periods(award)}
    Total.objects.bulk_create(
        [Total(user_id=award.user_id, period=period, points=total) for period, total in after.items()],
        update_conflicts=True,
        unique_fields=["user", "period"],
        update_fields=["points"],
    )
    if 0 in after.values():
        totals.filter(points=0).delete()
    return after[Total.ALL_TIME]


def record_level(user_id: int, level: int) -> None:
    """A game whose award was voided counts as never played."""
    games = Seat.objects.finished().filter(user=user_id, mode=MODE_NAME, game__length=level)
    games = games.exclude(game__award__voided=True).order_by("-pk")
    best_of_all = Window(Min("tries", filter=Q(result=Result.WIN)))
    latest = games.annotate(best=best_of_all).values_list("tries", "result", "game__ended_at", "best")[:GAMES_IN_MEAN]
    costs = [tries if result == Result.WIN else tries + GIVING_UP_COST * level for tries, result, *_ in latest]
    if not costs:
        LevelRecord.objects.filter(user=user_id, level=level).delete()
        return
    *_, played_at, best = latest[0]
    record = {"best": best, "games": len(costs), "mean": sum(costs) / len(costs), "played_at": played_at}
    LevelRecord.objects.bulk_create(
        [LevelRecord(user_id=user_id, level=level, **record)],
        update_conflicts=True,
        unique_fields=["user", "level"],
        update_fields=list(record),
    )


@transaction.atomic
def rebuild(user_id: int) -> None:
    """One player's tallies from scratch. It takes their lock, so the site can keep running."""
    User.objects.lock(user_id)
    sums = Counter[str]()
    for award in Award.objects.filter(user=user_id, voided=False):
        sums.update(dict.fromkeys(_periods(award), award.points))
    Total.objects.filter(user=user_id).delete()
    Total.objects.bulk_create(Total(user_id=user_id, period=period, points=points) for period, points in sums.items())
    LevelRecord.objects.filter(user=user_id).delete()
    for level in set(Seat.objects.filter(user=user_id, mode=MODE_NAME).values_list("game__length", flat=True)):
        record_level(user_id, level)


def _periods(award: Award) -> list[str]:
    periods = [Total.ALL_TIME, Total.week_of(award.awarded_at)]
    return [*periods, Total.event_period(award.event_id)] if award.event_id else periods
