"""Look-ahead for small games: which guess finds the answer in the fewest guesses?

A *total* adds up the guesses needed over every candidate, so it is a whole number and compares exactly.
"""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from games.engine.solver.clues import Knowledge
from games.engine.solver.space import WIN, Counts

Group = NDArray[np.intp]
"""Candidates, as rows of a search's table."""

UNLIMITED = 1_000
"""More turns than any game takes."""

IMPOSSIBLE = 10**9
"""The total of a group that cannot be solved in the turns left."""

FEW = 16
"""In a group this small, a guess that draws far fewer different replies than another is not worth a look."""

STEP = 25_000
"""The fixed work of looking at a group, in the unit of all work here: one guess against one candidate."""


class Plan(NamedTuple):
    code: str
    total: int


class Heat(NamedTuple):
    """One round of a race: the best `guesses` so far are played out, trying `width` at each later turn."""

    guesses: int
    width: int


class Option(NamedTuple):
    guess: int
    floor: int
    """No play after this guess has a lower total."""


class OutOfWork(Exception):
    """Unwinds a search that has used up its allowance."""


class Search:
    """Branch and bound over the most promising guesses. One search serves one position, on one thread.

    It is bounded by the work done and not by the clock, so that the same position always gets the same
    advice. The first guess is played out whatever it costs, so that there is always a result.
    """

    def __init__(self, known: Knowledge, work: float = math.inf, turns: int = UNLIMITED) -> None:
        self._space = known.space
        self._guesses = known.space.codes()
        self._table = known.space.table(known.candidates, self._guesses)
        self._own_column = np.searchsorted(self._guesses, known.candidates)
        self._everyone = np.arange(known.count)
        self._turns = turns
        self._allowance = work
        self._limit = math.inf
        self._work = 0
        self._width = 0
        self._totals: dict[tuple[bytes, int], int] = {}
        self._floors: dict[tuple[bytes, int], int] = {}
        self._likely_totals = likely_totals(known.count)
        self._lowest_totals = _lowest_totals(known.count, branches=known.space.reply_count - 2)
        self._fingerprint = 1_000_003 ** np.arange(known.space.reply_count)

    def best(self, heats: Sequence[Heat]) -> Plan:
        """The winner of a race in which ever fewer guesses are played out with ever more care."""
        totals = dict.fromkeys(self._shortlist(self._everyone, heats[0].guesses, IMPOSSIBLE), IMPOSSIBLE)
        try:
            for heat in heats:
                self._width, self._totals, self._floors = heat.width, {}, {}
                for option in sorted(totals, key=totals.__getitem__)[: heat.guesses]:
                    if option.floor < min(totals.values()):
                        total = self._play(self._everyone, option.guess, self._turns, totals[option])
                        totals[option] = min(total, totals[option])
                    self._limit = self._allowance
        except OutOfWork:
            pass  # The totals so far are all achievable, so the best of them stands.
        winner = min(totals, key=totals.__getitem__)
        return Plan(self._space.unpack(self._guesses[winner.guess]), totals[winner])

    def _play(self, group: Group, guess: int, turns: int, bound: int) -> int:
        """The total for `group` after `guess`, or some number from `bound` up if it is not below that."""
        parts: dict[int, list[int]] = {}
        for candidate, reply in zip(group.tolist(), self._table[group, guess].tolist(), strict=True):
            if reply != WIN:
                parts.setdefault(reply, []).append(candidate)
        floors = self._lowest_totals
        total = len(group) + sum(floors.item(len(part)) for part in parts.values())
        for part in sorted(parts.values(), key=len, reverse=True):
            if total >= bound:
                break
            total -= floors.item(len(part))
            total += self._solve(part, turns - 1, bound - total)
        return total

    def _solve(self, candidates: list[int], turns: int, bound: int) -> int:
        """The lowest total found for `candidates`, or some number from `bound` up if none is below that."""
        count = len(candidates)
        if turns < min(count, 2):
            return IMPOSSIBLE
        if count <= 2:
            return 2 * count - 1
        group = np.array(candidates)
        key = group.tobytes(), min(turns, count)
        if key in self._totals:
            return self._totals[key]
        if self._floors.get(key, 0) >= bound:
            return self._floors[key]
        best = self._shortcut(group, turns)
        if best is None:
            best = bound
            for option in self._shortlist(group, self._width, bound):
                if option.floor < best:
                    best = min(best, self._play(group, option.guess, turns, best))
        (self._totals if best < bound else self._floors)[key] = best
        return best

    def _shortcut(self, group: Group, turns: int) -> int | None:
        """The total if a candidate tells the others apart, or all but two: no other guess can do better."""
        count = len(group)
        if count > self._space.reply_count:
            return None
        rows = self._table[group[:, None], self._own_column[group]].tolist()
        clashes = count - max(len(set(row)) for row in rows)
        return 2 * count - 1 + clashes if clashes <= min(1, turns - 2) else None

    def _shortlist(self, group: Group, length: int, bound: int) -> list[Option]:
        """Up to `length` guesses that could beat `bound`, the most promising first."""
        count = len(group)
        table = self._table[group]
        # Each different reply saves a guess at best, and the chance of winning at once saves another.
        savings = np.bitwise_count(np.bitwise_or.reduce(np.left_shift(1, table, dtype=np.uint16)))
        savings[self._own_column[group]] += 1
        needed = max(2, 3 * count - bound + 1, int(savings.max()) - 2 if count <= FEW else 0)
        guesses = np.flatnonzero(savings >= needed)
        self._spend(STEP + table.size // 8 + len(guesses) * (count + self._space.reply_count))

        splits = self._space.tally(table[:, guesses].T)
        # Guesses that split alike are mostly each other's mirror images, so one of them stands for all.
        _, distinct = np.unique(splits @ self._fingerprint, return_index=True)
        guesses, splits = guesses[distinct], splits[distinct, WIN + 1 :]
        order = np.lexsort((guesses, self._likely_totals[splits].sum(axis=1)))[:length]
        floors = count + self._lowest_totals[splits[order]].sum(axis=1)
        return list(map(Option, guesses[order].tolist(), floors.tolist()))

    def _spend(self, work: int) -> None:
        self._work += work
        if self._work > self._limit:
            raise OutOfWork


def likely_total(sizes: Counts) -> NDArray[np.float64]:
    """Roughly the total for groups of these sizes. It ranks guesses as entropy does, but values a win."""
    totals: NDArray[np.float64] = sizes * (1 + np.log(np.maximum(sizes, 1)) / 2)
    return totals


def likely_totals(largest: int) -> Counts:
    """`likely_total` for every size up to `largest`, scaled to whole numbers so that ties are exact."""
    return np.rint(1024 * likely_total(np.arange(largest + 1))).astype(np.intp)


def _lowest_totals(largest: int, branches: int) -> Counts:
    """For every size, the total if each guess could win and split the other candidates into `branches`."""
    sizes = np.arange(largest + 1)
    totals = np.zeros_like(sizes)
    found, at_this_turn = 0, 1
    while found < largest:
        totals += np.maximum(sizes - found, 0)
        found += at_this_turn
        at_this_turn *= max(branches, 1)
    return totals
