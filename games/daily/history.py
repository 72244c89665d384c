"""One player's dailies, read in one query, and the streaks and figures that follow from them."""

from collections import Counter
from dataclasses import dataclass
from datetime import date, datetime
from functools import cached_property
from typing import Any, Self

from django.db.models import QuerySet
from django.urls import reverse

from accounts.players import Player
from games.daily import days
from games.daily.days import ONE_DAY
from games.daily.models import Daily
from games.engine import REPEATS
from games.models import Result
from games.models.seat import SeatQuerySet
from games.player_query import PlayerQuery

Bar = tuple[int | str, int, bool]


@dataclass(frozen=True)
class Entry:
    """A day in a player's history, played or not."""

    day: date
    game_id: str = ""
    result: str = ""
    tries: int = 0
    late: bool = False

    @property
    def state(self) -> str:
        """One of unplayed, open, solved and failed."""
        if not self.game_id:
            return "unplayed"
        return "open" if self.result == Result.OPEN else "solved" if self.result == Result.WIN else "failed"

    @property
    def finished(self) -> bool:
        return self.result != Result.OPEN

    @property
    def solved_in(self) -> int | None:
        return self.tries if self.result == Result.WIN else None

    @property
    def number(self) -> int | None:
        return days.number(self.day)

    @property
    def title(self) -> str:
        return days.title(self.day)

    @property
    def url(self) -> str:
        """The board of a game in progress, and otherwise the day's page."""
        return reverse("game", args=[self.game_id]) if self.state == "open" else days.url(self.day)


@dataclass(frozen=True)
class History:
    played: dict[date, Entry]
    today: Entry

    @classmethod
    def of(cls, player: Player) -> Self:
        played = {row[0]: Entry(*row) for row in _dailies.rows(player)}
        today = Daily.today()
        return cls(played, played.get(today, Entry(today)))

    def on(self, day: date) -> Entry:
        return self.played.get(day, Entry(day))

    @property
    def next_at(self) -> datetime:
        """When the next puzzle comes out."""
        return Daily.ends_at(self.today.day)

    @property
    def week(self) -> list[Entry]:
        """The last seven days, ending with today."""
        return [self.on(self.today.day - ago * ONE_DAY) for ago in reversed(range(7))]

    @cached_property
    def runs(self) -> dict[date, int]:
        """For each day that was won on time, the streak that it brought the player to."""
        runs: dict[date, int] = {}
        for day in sorted(day for day, entry in self.played.items() if entry.solved_in and not entry.late):
            runs[day] = runs.get(day - ONE_DAY, 0) + 1
        return runs

    @property
    def streak(self) -> int:
        """Days won in a row, up to the latest. A day does not break it while it can still be won on time."""
        day = self.today.day if self.today.finished else self.today.day - ONE_DAY
        if self.on(day).state == "open" and not self.on(day).late:  # begun before midnight, and in its last hour
            day -= ONE_DAY
        return self.runs.get(day, 0)

    @property
    def best_streak(self) -> int:
        return max(self.runs.values(), default=0)

    @cached_property
    def distribution(self) -> Counter[int | None]:
        """How many days, late ones too, were solved in each number of guesses. None counts those not solved."""
        return Counter(entry.solved_in for entry in self.played.values() if entry.finished)

    @property
    def finished(self) -> int:
        return self.distribution.total()

    @property
    def bars(self) -> list[Bar]:
        return bars(self.distribution, self.today)


@PlayerQuery
def _dailies(seats: SeatQuerySet) -> QuerySet[Any, Any]:
    return seats.filter(mode=Daily.MODE, day__isnull=False).values_list("day", "game", "result", "tries", "game__late")


def bars(distribution: Counter[int | None], own: Entry | None) -> list[Bar]:
    """The rows of parts/bars.html, with the one that holds `own` marked."""
    marked = [own.solved_in] if own and own.finished else []
    return [(tries or "✕", distribution[tries], tries in marked) for tries in (*range(1, REPEATS.limit + 1), None)]
