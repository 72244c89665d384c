"""Perfect's choice among the optimal guesses: those that do best against Normal, who guesses any candidate.

A *prospect* is a margin against Normal, as a mean over Normal's choices.
"""

from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

from games.engine.duel.book import SMALL, Chapter
from games.engine.duel.exact import Lookup, moves
from games.engine.duel.sets import CODES, NUMBERS, Numbers, Sets, sets_of, sizes
from games.engine.solver.clues import Knowledge

Prospects = NDArray[np.float64]

BATCH = 64
"""Sets split at a time, which bounds the memory."""


def best_guesses(known: Knowledge, turns: int) -> list[str]:
    """The guesses that Perfect picks from, after the first row. If it has to wait, it repeats a guess."""
    found = Lookup(known)
    prospects = _of_each_guess(found.chapter, found.set, turns)[0, found.numbers(CODES)]
    best = np.isclose(prospects, prospects.max())
    repeat = known.clues[-1].code
    return [repeat] if best[NUMBERS[repeat]] else [CODES[number] for number in np.flatnonzero(best)]


def _of_each_guess(chapter: Chapter, sets: Sets, turns: int) -> Prospects:
    """Perfect's prospects with each guess from each set, or minus infinity for one that it would not play."""
    options = moves(chapter, sets, turns)
    prospects = np.full(options.best.shape, -np.inf)
    replies = _after(_normal_to_move, chapter, options.parts[:, options.best], turns - 1)
    prospects[options.best] = options.wins[options.best] - replies
    return prospects


def _perfect_to_move(chapter: Chapter, sets: Sets, turns: int) -> Prospects:
    batches = (sets[:, start : start + BATCH] for start in range(0, sets.shape[1], BATCH))
    return np.concatenate([_of_each_guess(chapter, batch, turns).max(axis=1) for batch in batches])


def _normal_to_move(chapter: Chapter, sets: Sets, turns: int) -> Prospects:
    opening = chapter.opening
    owners, members = np.nonzero((sets[:, :, None] & opening.singles[:, None]).any(axis=0))
    parts = opening.split(sets[:, owners], opening.members[members]).parts
    margins = 1 - _after(_perfect_to_move, chapter, chapter.rows(parts), turns - 1)
    return np.bincount(owners, margins) / sizes(sets)


def _after(mover: Callable[[Chapter, Sets, int], Prospects], chapter: Chapter, parts: Numbers, turns: int) -> Prospects:
    """The next mover's prospects, added up over each guess's parts. With two candidates or fewer, nobody errs."""
    prospects = chapter.column(turns).astype(np.float64)
    rows = np.unique(parts[parts >= len(SMALL)])
    if turns and len(rows):
        prospects[rows] = mover(chapter, sets_of(chapter.keys[rows - len(SMALL)]), turns)
    total: Prospects = prospects[parts].sum(axis=0)
    return total
