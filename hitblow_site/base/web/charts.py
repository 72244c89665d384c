"""A line over time, laid out for templates/parts/chart.html. The CSP allows no inline style, so it is all SVG."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property

WIDTH, HEIGHT = 300, 100
STEP = 20
"""The axis ends on multiples of this, so that its middle is a round number too."""
TABLE_ROWS = 10


@dataclass(frozen=True)
class Chart:
    points: Sequence[tuple[datetime, int]]
    """At least one, the oldest first. They are evenly spaced, however much time lies between them."""
    marks: Sequence[int] = ()
    """A dot for each point, such as the single results that the line is the mean of."""
    top: int | None = None
    """Where the axis ends, if the values have a ceiling."""

    @cached_property
    def axis(self) -> tuple[int, int, int]:
        """The values at the top, the middle and the bottom."""
        values = [*(value for _when, value in self.points), *self.marks]
        high = self.top or -(-max(values) // STEP) * STEP
        low = min(min(values) // STEP * STEP, high - STEP)
        return high, (high + low) // 2, low

    @cached_property
    def line(self) -> str:
        return " ".join(self._places(value for _when, value in self.points))

    @property
    def dots(self) -> str:
        """A path of strokes without length. Their round caps stay round when the chart is stretched."""
        return "".join(f"M{place}h0" for place in self._places(self.marks))

    @property
    def end(self) -> str:
        return f"M{self.line.rpartition(' ')[2]}h0"

    @property
    def since(self) -> datetime:
        return self.points[0][0]

    @property
    def until(self) -> datetime:
        return self.points[-1][0]

    @property
    def table(self) -> list[tuple[datetime, int]]:
        """The chart in words: evenly spaced points from the latest back to the first."""
        last = len(self.points) - 1
        picked = {round(last * row / (TABLE_ROWS - 1)) for row in range(TABLE_ROWS)}
        return [self.points[index] for index in sorted(picked, reverse=True)]

    def _places(self, values: Iterable[int]) -> list[str]:
        high, _middle, low = self.axis
        last = max(len(self.points) - 1, 1)
        return [
            f"{WIDTH * index / last:.1f},{HEIGHT * (high - value) / (high - low):.1f}"
            for index, value in enumerate(values)
        ]
