"""The value of every position that a duel can reach, for each number of guesses left. `writing.py` works them out."""

from functools import cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from games.engine.duel.sets import SCORES, Keys, Numbers, Opening, Sets, keys_of, sizes
from games.engine.rules import DUEL
from games.engine.scoring import Score

PATH = Path(__file__).with_name("book.npz")

Values = NDArray[np.int8]

SMALL = np.array([[0] * DUEL.limit, [0] + [1] * (DUEL.limit - 1), [0, 1] + [0] * (DUEL.limit - 2)], np.int8)
"""The values of sets of 0, 1 and 2 candidates. One is a sure win. Two are a toss-up, unless a miss ends the game."""


class Chapter:
    """The positions that follow one score of the first guess.

    `values` has a column for each number of guesses left. Its first rows are `SMALL`, and the others follow `keys`,
    which are the sets of three or more candidates, in standard form and in order.
    """

    def __init__(self, opening: Opening, keys: Keys, values: Values) -> None:
        self.opening = opening
        self.keys = keys
        self.values = np.concatenate([SMALL, values])

    def rows(self, sets: Sets) -> Numbers:
        """The row of `values` for each set."""
        rows = sizes(sets).astype(np.intp)
        listed = rows >= len(SMALL)
        rows[listed] = len(SMALL) + np.searchsorted(self.keys, self.opening.standard(sets[:, listed]))
        return rows

    def column(self, turns: int) -> Values:
        """The value of each row with `turns` guesses left."""
        return self.values[:, _column_for(turns)]


@cache
def chapter_after(first_score: Score) -> Chapter:
    with np.load(PATH) as book:
        return Chapter(Opening(first_score), keys_of(book[f"{first_score} sets"]), book[f"{first_score} values"])


def value_after(first_score: Score, turns: int) -> int:
    """The value when only the first guess has told anything.

    A review needs it for every first score, so these are stored apart, and reading one loads no chapter.
    """
    return int(_starts()[SCORES.index(first_score), _column_for(turns)])


@cache
def _starts() -> Values:
    with np.load(PATH) as book:
        starts: Values = book["starts"]
    return starts


def _column_for(turns: int) -> int:
    """The book's column for `turns`. Rules may allow more guesses than it holds, and then only odd or even matters."""
    return min(turns, DUEL.limit - 2 + turns % 2)
