"""How well a player guesses in each kind of game, from the analyses of the games that count."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field
from statistics import fmean
from typing import Any, NamedTuple

from django.db.models import Count, Max, QuerySet, Sum

from games import kinds, modes
from games.models import Result
from games.models.seat import SeatQuerySet
from games.player_query import PlayerQuery
from hitblow_site.base.db.compiled import Param
from hitblow_site.base.web.charts import Chart
from hitblow_site.pages.profile.subject import Choice, Subject

CHART_GAMES = 100
RECENT = 10
"""A player's Skill at any moment is the mean of this many games, since one game says little."""
MOST_BARS = 10


@dataclass
class Totals:
    """The sums over all of a player's games of one kind."""

    games: int = 0
    solved: Counter[int] = field(default_factory=Counter)
    """How many were won in each number of guesses."""
    ruled_out: int = 0
    poor: int = 0
    par: float | None = None

    @property
    def mean_guesses(self) -> float | None:
        return fmean(list(self.solved), list(self.solved.values())) if self.solved else None

    @property
    def poor_share(self) -> float:
        return self.poor / max(self.ruled_out, 1)

    @property
    def bars(self) -> list[tuple[int | str, int, bool]]:
        """The rows of parts/bars.html, from the fewest guesses to the most. The longest games share one row."""
        first, most = min(self.solved), max(self.solved)
        last = min(most, first + MOST_BARS - 1)
        rest = sum(count for tries, count in self.solved.items() if tries >= last)
        return [
            *((tries, self.solved[tries], False) for tries in range(first, last)),
            (f"{last}+" if last < most else last, rest, False),
            ("✕", self.games - self.solved.total(), False),
        ]


class Trend(NamedTuple):
    chart: Chart
    now: int
    games: int
    """How many games `now` is the mean of."""
    change: int | None
    """From the games before those, once there are as many."""


class Skill(NamedTuple):
    waiting: int
    """Games that will count once they have been analysed."""
    kinds: list[Choice]
    totals: Totals | None = None
    trend: Trend | None = None
    duels: bool = False
    """A duel is won by finishing first, so its number of guesses is no measure."""


def read(subject: Subject) -> Skill | None:
    labels = kinds.labels()
    kind = subject.chosen("kind", list(labels))
    by_kind = _totals_by_kind(subject)
    waiting = by_kind.pop(None, Totals()).games
    if not by_kind:
        return Skill(waiting, []) if waiting else None
    played = {each: by_kind[each] for each in labels if each in by_kind or each == kind}
    kind = kind or max(played, key=lambda each: played[each].games)
    choices = [Choice(labels[each], played[each].games, subject.query(kind=each), each == kind) for each in played]
    return Skill(waiting, choices, played[kind], _trend(subject, kind), duels=kind in kinds.DUELS.values())


def _totals_by_kind(subject: Subject) -> defaultdict[str | None, Totals]:
    """Games that have no analysis yet are under None."""
    by_kind = defaultdict[str | None, Totals](Totals)
    for kind, result, tries, games, ruled_out, poor, par in _sums.rows(subject.player):
        totals = by_kind[kind]
        totals.games += games
        totals.ruled_out += ruled_out or 0
        totals.poor += poor or 0
        totals.par = totals.par or par
        if result == Result.WIN:
            totals.solved[tries] += games
    return by_kind


def _trend(subject: Subject, kind: str) -> Trend | None:
    if not (rows := sorted(_latest.rows(subject.player, kind=kind), key=lambda row: row[0])):
        return None
    marks = [mark for _when, mark in rows]
    means = [round(fmean(marks[max(0, end - RECENT) : end])) for end in range(1, len(marks) + 1)]
    line = [(when, mean) for (when, _mark), mean in zip(rows, means, strict=True)]
    chart = Chart(line[-CHART_GAMES:], marks=marks[-CHART_GAMES:], top=100)
    change = means[-1] - means[-1 - RECENT] if len(marks) >= 2 * RECENT else None
    return Trend(chart, means[-1], min(len(marks), RECENT), change)


def _counted(seats: SeatQuerySet) -> SeatQuerySet:
    return seats.filter(modes.counted_seats(), tries__gt=0).exclude(result__in=[Result.OPEN, Result.VOID])


@PlayerQuery
def _sums(seats: SeatQuerySet) -> QuerySet[Any, Any]:
    groups = _counted(seats).filter(game__hinted=False).values_list("analysis__kind", "result", "tries")
    return groups.annotate(
        Count("pk"), Sum("analysis__ruled_out"), Sum("analysis__ruled_out_poor"), Max("analysis__par")
    )


@PlayerQuery
def _latest(seats: SeatQuerySet) -> QuerySet[Any, Any]:
    """The games begun last, which an index gives without a sort, and nine more for the chart's first mean."""
    judged = _counted(seats).filter(analysis__kind=Param("kind"), analysis__hinted=False, analysis__skill__isnull=False)
    return judged.order_by("-pk").values_list("analysis__ended_at", "analysis__skill")[: CHART_GAMES + RECENT - 1]
