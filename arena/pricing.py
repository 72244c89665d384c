from collections.abc import Iterable
from dataclasses import dataclass
from typing import Self

from arena.models import Event


@dataclass(frozen=True)
class Price:
    """What a win is worth."""

    level: int
    event: Event | None = None

    @classmethod
    def under(cls, live: Iterable[Event], level: int) -> Self:
        """`live` is in the order of Event.objects.live()."""
        return cls(level, next((event for event in live if level in event.levels), None))

    @property
    def multiplier(self) -> int:
        return self.event.multiplier if self.event else 1

    @property
    def points(self) -> int:
        return self.level**3 * self.multiplier

    @property
    def formula(self) -> str:
        """How `points` is worked out when no event is on, for the board to show after a win."""
        return f"{self.level}³"

    @property
    def event_formula(self) -> str:
        """The same under an event. The board fills in the multiplier, which only the moment of the win decides."""
        return self.formula + " × {multiplier}"
