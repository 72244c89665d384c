"""The exact best guess in a large game, once few answers remain.

Guesses that divide the candidates into the same groups are equally good, so one of them stands for all.
"""

from collections.abc import Iterator
from functools import cache
from itertools import combinations

import numpy as np

from games.engine.solver.clues import Knowledge
from games.engine.solver.sampling import neighbors
from games.engine.solver.search import Plan
from games.engine.solver.space import BLOCK, WIN, Codes

FEW = 6
"""Up to this many candidates make an endgame. Their 15 pairs fit the 16 bits of a division."""


def best_plan(known: Knowledge) -> Plan:
    """Tries the candidates, then codes near them, and only then every code.

    A probe cannot win at once, so it leaves a total of two guesses for each candidate at least. A plan that does as
    well as that ends the search.
    """
    for probes in _ever_more_probes(known):
        plan = _best_among(known, np.concatenate([known.candidates, _one_of_each_division(known, probes)]))
        if plan.total <= 2 * known.count:
            break
    return plan


def _ever_more_probes(known: Knowledge) -> Iterator[Codes]:
    space = known.space
    yield space.pack()
    yield space.pack(*(near for code in known.spelled() for near in neighbors(space.rules, code)))
    yield space.codes()


def _one_of_each_division(known: Knowledge, guesses: Codes) -> Codes:
    """A division is written as one bit for each pair of candidates, set if the guess tells the two apart."""
    pairs = list(combinations(range(known.count), 2))
    guess_for = np.zeros(1 << len(pairs), dtype=np.uint64)
    for start in range(0, len(guesses), BLOCK):
        block = guesses[start : start + BLOCK]
        replies = known.space.table(known.candidates, block)
        divisions = np.zeros(len(block), dtype=np.uint16)
        for one, other in pairs:
            divisions = divisions * 2 + (replies[one] != replies[other])
        new = np.flatnonzero(guess_for[divisions] == 0)
        found, first = np.unique(divisions[new], return_index=True)
        guess_for[found] = block[new[first]]
        if guess_for[-1]:  # it tells every pair apart, and no probe can do better
            break
    return guess_for.compress(guess_for != 0)


def _best_among(known: Knowledge, guesses: Codes) -> Plan:
    table = known.space.table(guesses, known.candidates).tolist()

    @cache
    def solve(group: tuple[int, ...]) -> tuple[int, int]:
        """The lowest total for these candidates, and the first guess that has it."""
        if len(group) <= 2:
            return 2 * len(group) - 1, group[0]
        options = []
        for guess, replies in enumerate(table):
            parts: dict[int, tuple[int, ...]] = {}
            for candidate in group:
                parts[replies[candidate]] = (*parts.get(replies[candidate], ()), candidate)
            if len(parts) > 1:
                options.append((len(group) + sum(solve(parts[reply])[0] for reply in parts.keys() - {WIN}), guess))
        return min(options)

    total, guess = solve(tuple(range(known.count)))
    return Plan(known.space.unpack(guesses[guess]), total)
