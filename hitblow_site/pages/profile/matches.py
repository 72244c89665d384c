"""An account's matches against people: the record, the rating over time, and the viewer's record against them."""

from collections import Counter
from typing import Any, NamedTuple

from django.db.models import Count, QuerySet

from games.matches.modes import MATCHES
from games.models import Result
from games.models.seat import SeatQuerySet
from games.player_query import PlayerQuery
from hitblow_site.base.db.compiled import Param
from hitblow_site.base.web.charts import Chart
from hitblow_site.pages.profile.subject import Subject

CHART_MATCHES = 100


class Record(NamedTuple):
    wins: int
    losses: int
    draws: int

    @classmethod
    def of(cls, counts: Counter[str]) -> "Record | None":
        record = cls(counts[Result.WIN], counts[Result.LOSS], counts[Result.DRAW])
        return record if any(record) else None


class Matches(NamedTuple):
    record: Record
    chart: Chart | None
    versus: Record | None


def read(subject: Subject) -> Matches | None:
    counts = Counter[str]({result: sum(subject.finished[mode, result] for mode in MATCHES) for result in Result})
    record = Record.of(counts)
    return record and Matches(record, _rating_chart(subject), _versus(subject))


def _rating_chart(subject: Subject) -> Chart | None:
    """The rating before the latest matches, and after each."""
    if not (rows := _rated.rows(subject.player)[::-1]):
        return None
    first_at, first_rating, _change = rows[0]
    return Chart([(first_at, first_rating), *((when, before + change) for when, before, change in rows)])


def _versus(subject: Subject) -> Record | None:
    if subject.own or not subject.viewer.user_id:
        return None
    rows = _against.rows(subject.viewer, other=subject.player.user_id)
    return Record.of(Counter({row[0]: row[1] for row in rows}))


@PlayerQuery
def _rated(seats: SeatQuerySet) -> QuerySet[Any, Any]:
    latest = seats.filter(mode__in=MATCHES, rating_change__isnull=False).order_by("-pk")
    return latest.values_list("game__ended_at", "rating", "rating_change")[:CHART_MATCHES]


@PlayerQuery
def _against(seats: SeatQuerySet) -> QuerySet[Any, Any]:
    met = seats.filter(mode__in=MATCHES, game__seats__user=Param("other"))
    return met.values_list("result").annotate(Count("pk"))
