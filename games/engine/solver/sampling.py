"""Guesses for games too large to search: the best of a sample, improved one small change at a time."""

from collections.abc import Iterator
from itertools import combinations

import numpy as np

from games.engine.rules import Rules
from games.engine.solver.clues import Knowledge
from games.engine.solver.search import likely_totals
from games.engine.solver.space import WIN, Codes

CONTENDERS = 600
WITNESSES = 3_000
"""How many candidates are tried as the guess, and how many stand in for the answer."""

CLIMBS = 4
"""How many times the best guess so far may give way to a neighbor."""


def sampled_guess(known: Knowledge, effort: float = 1) -> str:
    """A guess that tells at least as much as the best of a sample of the candidates."""
    space = known.space
    witnesses = spread(known.candidates, int(WITNESSES * effort**0.5))
    totals = likely_totals(len(witnesses))

    def best_of(guesses: Codes) -> str:
        missed = space.splits(guesses, witnesses)[:, WIN + 1 :]
        return space.unpack(guesses[totals[missed].sum(axis=1).argmin()])

    best = best_of(spread(known.candidates, int(CONTENDERS * effort**0.5)))
    for _ in range(CLIMBS):
        better = best_of(space.pack(best, *neighbors(space.rules, best)))
        if better == best:
            break
        best = better
    return best


def spread(codes: Codes, count: int) -> Codes:
    """About `count` of `codes`, in order, and always the same ones.

    Steps of the golden ratio cover the list evenly, yet never fall in with the period of its last places.
    """
    if len(codes) <= count:
        return codes
    fractions = np.arange(count) * (5**0.5 - 1) / 2 % 1
    chosen = np.zeros(len(codes), dtype=bool)
    chosen[(fractions * len(codes)).astype(np.intp)] = True
    return codes[chosen]


def neighbors(rules: Rules, code: str) -> Iterator[str]:
    """`code` with two symbols exchanged, one of which may be absent. Such guesses need not be candidates."""
    for one, other in combinations(rules.symbols, 2):
        if one in code or other in code:
            yield code.translate(str.maketrans(one + other, other + one))
