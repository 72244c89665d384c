"""The leaderboards of Arena points, fewest guesses and the match rating."""

from datetime import datetime, timedelta

from django.utils import timezone

from accounts.leaderboard import Leaderboard
from arena.models import LevelRecord, Total
from arena.tallies import GAMES_IN_MEAN
from games.matches.models import Rating

ACTIVE_WITHIN = timedelta(days=30)
RANKED_LEVELS = range(3, 11)


def points(period: str = Total.ALL_TIME) -> Leaderboard:
    return Leaderboard("-points", Total.objects.filter(period=period), Total.objects.none())


def fewest_guesses(level: int) -> Leaderboard:
    active = LevelRecord.objects.filter(level=level, played_at__gt=_active_since())
    return Leaderboard("mean", active.filter(games=GAMES_IN_MEAN), active.filter(games__lt=GAMES_IN_MEAN))


def ratings() -> Leaderboard:
    active = Rating.objects.filter(played_at__gt=_active_since())
    # Not established=True, which SQLite is given as a bare column and cannot look up in the index.
    return Leaderboard("-value", active.filter(established__in=[True]), active.filter(established__in=[False]))


def _active_since() -> datetime:
    return timezone.now() - ACTIVE_WITHIN
