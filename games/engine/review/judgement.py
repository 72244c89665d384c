"""What the judges of solo games and of duels have in common."""

from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from games.engine.review.report import Forecast
from games.engine.scoring import Score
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
    groups = tuple((score, count) for score, count in zip(_scores(len(code)), split.tolist(), strict=True) if count)
    return Forecast(code, bool(split[WIN]), expected_left, int(split.max()), expected_guesses, chance, groups)


@cache
def _scores(length: int) -> tuple[Score, ...]:
    """Every score, in the order in which the solver numbers them."""
    return tuple(Score(length - misses, blows) for misses in range(length + 1) for blows in range(misses, -1, -1))


def skill(share_lost: float) -> int:
    """100 is kept for a guess that lost nothing at all."""
    return 100 if share_lost <= 0 else min(99, max(0, round(100 * (1 - share_lost))))


def luck(sizes: ArrayLike, merits: ArrayLike, merit: float) -> int | None:
    """Where `merit` ranks among the `merits` of all outcomes, which have `sizes` candidates each."""
    rank = np.sign(merit - np.asarray(merits))
    if not np.any(rank * sizes):
        return None
    return round(50 + 50 * float(np.average(rank, weights=np.asarray(sizes))))
