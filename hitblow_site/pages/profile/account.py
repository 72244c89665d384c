"""What heads an account's profile, read in one query: presence, the ratings, Arena points and rank, and trophies."""

from typing import Any, NamedTuple, Self

from django.conf import settings
from django.db.models import Exists, F, FilteredRelation, Func, IntegerField, OuterRef, Q, QuerySet, Subquery
from django.utils import timezone

from accounts import presence
from accounts.models import User
from arena.models import Total
from arena.races.models import Entrant
from games.matches.models import Rating
from hitblow_site.base.db.compiled import Compiled, Param, count_of


class Account(NamedTuple):
    online: bool
    rating: Rating
    points: int
    rank: int | None
    """As on the all-time leaderboard. None for a player who is not on it."""
    trophy_stamp: int | None
    """A number that changes when their trophies do. None if they have none."""
    puzzles: tuple[int, int] | None
    """The puzzle rating and the current run, once a try has been rated."""

    @classmethod
    def of(cls, user: User) -> Self:
        [row] = _ROW.rows(user=user.pk, fresh=timezone.now() - settings.HEARTBEAT_STALE) or [(None,) * 10]
        online, value, established, points, ahead, unlisted, trophy_stamp, tried, puzzle_rating, run = row
        rating = Rating() if value is None else Rating(value=value, established=established)
        listed = points is not None and user.is_active and not user.hidden_from_boards
        rank, puzzles = 1 + ahead - unlisted if listed else None, (puzzle_rating, run) if tried else None
        return cls(bool(online), rating, points or 0, rank, trophy_stamp, puzzles)


def _row() -> QuerySet[Any, Any]:
    totals = Total.objects.filter(period=Total.ALL_TIME)
    # As on the leaderboard, the few unlisted players are subtracted, which leaves the large count to the index.
    is_ahead = Exists(totals.filter(user=OuterRef("pk"), points__gt=OuterRef(OuterRef("points"))))
    trophies = Entrant.objects.filter(user=OuterRef("pk"), trophy__isnull=False)
    return (
        User.objects.filter(pk=Param("user"))
        .annotate(total=FilteredRelation("totals", condition=Q(totals__period=Total.ALL_TIME)))
        .annotate(points=F("total__points"))
        .values_list(
            presence.is_online_since(Param("fresh")),
            "rating__value",
            "rating__established",
            "points",
            Subquery(count_of(totals.filter(points__gt=OuterRef("points")))),
            Subquery(count_of(User.objects.unlisted().filter(is_ahead))),
            Subquery(trophies.values_list(Func(F("pk") * F("trophy"), function="SUM", output_field=IntegerField()))),
            *("puzzle_rating__played", "puzzle_rating__value", "puzzle_rating__run"),
        )
    )


_ROW = Compiled(_row())
