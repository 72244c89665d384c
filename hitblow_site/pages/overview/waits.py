"""Waits for an opponent. Each is counted in a range of lengths, and nothing else of it is kept."""

from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Iterable
from datetime import date, timedelta
from itertools import accumulate, pairwise
from typing import NamedTuple

from hitblow_site.pages.overview import totals

EDGES = (0, 2, 5, 10, 15, 20, 30, 45, 60, 90, 120, 180, 300)
"""In seconds. Stored totals are named after them, so changing one loses that range's past."""


class Range(NamedTuple):
    low: int
    high: int | None

    @property
    def name(self) -> str:
        return f"waited: {self.low}"

    def __str__(self) -> str:
        if self.high is None:
            return f"over {self.low} s"
        return f"{self.low}–{self.high} s" if self.low else f"under {self.high} s"


RANGES = [*(Range(*pair) for pair in pairwise(EDGES)), Range(EDGES[-1], None)]


def record(day: date, matched: Iterable[timedelta], given_up: int) -> None:
    ranges = (RANGES[bisect_right(EDGES[1:], wait.total_seconds())] for wait in matched)
    totals.add({**Counter((day, each.name) for each in ranges), (day, totals.GAVE_UP): given_up})


def matched(counts: Counter[str]) -> int:
    return sum(counts[each.name] for each in RANGES)


def median(counts: Counter[str]) -> Range | None:
    """The range that holds the middle one of the waits that ended in a match. Of two in the middle, the shorter."""
    so_far = list(accumulate(counts[each.name] for each in RANGES))
    return RANGES[bisect_left(so_far, so_far[-1] / 2)] if so_far[-1] else None
