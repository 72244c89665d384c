"""What the judges of solo games and of duels have in common."""

from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from games.engine.review.report import Forecast
from games.engine.solver.space import WIN, Counts


class Judgement(NamedTuple):
    played: Forecast
    best: Forecast
    skill: int
    luck: int | None
    estimated: bool = False
    chance_after: float | None = None


def forecast(
    code: str, split: Counts, *, expected_guesses: float | None = None, chance: float | None = None
) -> Forecast:
    expected_left = float(split @ split / split.sum())
    return Forecast(code, bool(split[WIN]), expected_left, int(split.max()), expected_guesses, chance)


def skill(share_lost: float) -> int:
    """100 is kept for a guess that lost nothing at all."""
    return 100 if share_lost <= 0 else min(99, max(0, round(100 * (1 - share_lost))))


def luck(sizes: ArrayLike, merits: ArrayLike, merit: float) -> int | None:
    """Where `merit` ranks among the `merits` of all outcomes, which have `sizes` candidates each."""
    rank = np.sign(merit - np.asarray(merits))
    if not np.any(rank * sizes):
        return None
    return round(50 + 50 * float(np.average(rank, weights=np.asarray(sizes))))
