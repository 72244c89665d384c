from datetime import timedelta

from django.utils import timezone

from arena.models import Event, LevelRecord, Total
from games.models import Game
from tests.support.clients import miss

HOUR = timedelta(hours=1)


def hold_event(multiplier, starts=-HOUR, ends=HOUR, **fields):
    """`starts` and `ends` count from now."""
    now = timezone.now()
    fields = {"name": f"Times {multiplier}"} | fields
    return Event.objects.create(multiplier=multiplier, starts_at=now + starts, ends_at=now + ends, **fields)


def win(visitor, level, guesses=1, took=None):
    game = _play(visitor, level, misses=guesses - 1)
    if took:
        Game.objects.filter(pk=game.pk).update(created_at=timezone.now() - took)
    visitor.guess(game, game.answer)
    game.refresh_from_db()
    return game


def give_up(visitor, level, guesses=0):
    visitor.resign(_play(visitor, level, misses=guesses))


def _play(visitor, level, misses):
    game = visitor.start("arena", level=level)
    for _ in range(misses):
        visitor.guess(game, miss(game))
    return game


def total(visitor, period=Total.ALL_TIME):
    return sum(visitor.user.totals.filter(period=period).values_list("points", flat=True))


def tallies():
    records = LevelRecord.objects.values_list("user", "level", "best", "games", "mean", "played_at")
    return set(Total.objects.values_list("user", "period", "points")), set(records)


def board(visitor, name="arena", **query):
    """The ranked rows, as (rank, name, value)."""
    return [tuple(row.values()) for row in visitor.get(f"/api/leaderboard/{name}/", query).json()["rows"]]
