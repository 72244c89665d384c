"""A position's value, and each guess's margin, when both sides play perfectly from then on."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from games.engine.duel.book import Chapter, chapter_after, value_after
from games.engine.duel.sets import CODES, FIRST, NUMBERS, Numbers, Sets
from games.engine.rules import DUEL
from games.engine.solver.clues import Knowledge


class Moves(NamedTuple):
    """Every guess from some sets of candidates: a row for each set, and a column for each guess."""

    wins: NDArray[np.int8]
    parts: Numbers
    """For each score short of winning, as the first axis: the chapter's row for what it leaves."""
    margins: NDArray[np.intp]
    best: NDArray[np.bool_]
    """The optimal guesses. Waits are among them only where nothing else is as good."""


def moves(chapter: Chapter, sets: Sets, turns: int) -> Moves:
    """Values every guess from each of `sets`, when the board has room for `turns` more."""
    wins, waits, parts = chapter.opening.split_by_all(sets)
    rows = chapter.rows(parts)
    margins = wins - chapter.column(turns - 1)[rows].sum(axis=0)
    ranks = 2 * margins - waits  # so that a wait loses a tie, and nothing more
    return Moves(wins, rows, margins, ranks == ranks.max(axis=1, keepdims=True))


class Lookup:
    """A position after the first guess, found in the book by renaming the colors so that the guess reads 1234."""

    def __init__(self, known: Knowledge) -> None:
        first = known.clues[0]
        unused = "".join(symbol for symbol in DUEL.symbols if symbol not in first.code)
        self._renaming = str.maketrans(first.code + unused, DUEL.symbols)
        self.chapter = chapter_after(first.score)
        candidates = [CODES[number] for number in np.searchsorted(known.space.codes(), known.candidates)]
        self.set = self.chapter.opening.set_of(self.numbers(candidates))

    def numbers(self, codes: list[str]) -> Numbers:
        """The book's numbers for `codes`."""
        return np.array([NUMBERS[code.translate(self._renaming)] for code in codes])


def value(known: Knowledge, turns: int) -> int:
    """The mover's margin, when the board has room for `turns` more guesses."""
    if not known.clues:
        return 1 - sum(value(outcome, turns - 1) for outcome in known.outcomes(FIRST))  # All openings are alike.
    if len(known.clues) == 1:
        return value_after(known.clues[0].score, turns)
    found = Lookup(known)
    return int(found.chapter.column(turns)[found.chapter.rows(found.set)].item())


def best_guess(known: Knowledge, turns: int) -> str:
    """The one optimal guess to recommend: a candidate if one is optimal, and a wait only if nothing else is.

    A wait repeats the latest guess that told something, which is the easiest kind to recognize.
    """
    if not known.clues:
        return FIRST
    found = Lookup(known)
    options, numbers = moves(found.chapter, found.set, turns), found.numbers(CODES)
    best, wins = options.best[0, numbers], options.wins[0, numbers]
    repeat = known.clues[-1].code
    return repeat if best[NUMBERS[repeat]] else CODES[np.argmax(best * (1 + wins))]
