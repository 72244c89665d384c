"""Codes packed into one integer each, so that NumPy scores millions of them in milliseconds.

The high bits hold five bits for each place, so packed codes sort as their text does. The low bits hold
one bit for each copy of each symbol, so a bitwise AND matches every symbol once at most.
"""

from collections.abc import Iterator
from functools import cached_property, lru_cache

import numpy as np
from numpy.typing import NDArray

from games.engine.rules import Rules, digits

Codes = NDArray[np.uint64]
Counts = NDArray[np.intp]
Replies = NDArray[np.uint8]
"""Scores, numbered without gaps from the best to the worst."""

WIN = 0
"""The reply to the answer itself."""

PLACE_BITS = 5
BLOCK = 1 << 15
"""Pairs scored at a time: few enough that the temporary arrays stay in the processor's cache."""

SMALL = digits(4)
"""The largest game in which every guess can be weighed against every answer."""


class Space:
    """Every code of a game. Get one from `space_of`."""

    def __init__(self, rules: Rules) -> None:
        self.rules = rules
        self.small = rules.size <= SMALL.size and rules.length <= SMALL.length
        self.reply_count = self.reply(0, 0) + 1
        self._copies = rules.length if rules.repeats else 1
        symbol_bits = len(rules.symbols) * self._copies
        if len(rules.symbols) > 16 or symbol_bits + PLACE_BITS * rules.length > 64:
            raise ValueError(f"the solver cannot hold the codes of {rules}")
        self._shifts = [symbol_bits + PLACE_BITS * place for place in reversed(range(rules.length))]
        self._symbols = np.uint64((1 << symbol_bits) - 1)
        self._fill = np.uint64(sum(0b01111 << shift for shift in self._shifts))
        self._carries = np.uint64(sum(0b10000 << shift for shift in self._shifts))

    def pack(self, *codes: str) -> Codes:
        return np.array([self._pack(code) for code in codes], dtype=np.uint64)

    def unpack(self, code: np.uint64) -> str:
        return "".join(self.rules.symbols[int(code) >> shift & 0b1111] for shift in self._shifts)

    def reply(self, hits: int, blows: int) -> int:
        misses = self.rules.length - hits
        return misses * (misses + 1) // 2 + misses - blows

    def codes(self) -> Codes:
        """Every code, lowest first. A large space is built anew each time: that is quick, and it is 29 MB."""
        return self._kept_codes if self.small else self._build_codes()

    def replies(self, guess: str, answers: Codes) -> Replies:
        """What each of `answers` replies to `guess`."""
        return self.table(self.pack(guess), answers).ravel()

    def table(self, rows: Codes, columns: Codes) -> Replies:
        """The reply for every pair. Scores are symmetric, so either side may be the guesses."""
        table = np.empty((len(rows), len(columns)), dtype=np.uint8)
        for down, across in _blocks(*table.shape):
            table[down, across] = self._score(rows[down, None], columns[across])
        return table

    def splits(self, guesses: Codes, answers: Codes) -> Counts:
        """For each guess, how many of `answers` give each reply. The whole table is never in memory."""
        counts = np.zeros((len(guesses), self.reply_count), dtype=np.intp)
        for down, across in _blocks(len(guesses), len(answers)):
            counts[down] += self._count(self._score(guesses[down, None], answers[across]))
        return counts

    def tally(self, table: Replies) -> Counts:
        """`splits` for a table that is already at hand, with a row for each guess."""
        counts = np.zeros((len(table), self.reply_count), dtype=np.intp)
        for down, across in _blocks(*table.shape):
            counts[down] += self._count(table[down, across])
        return counts

    def _count(self, block: Replies) -> Counts:
        size = len(block) * self.reply_count
        bins = block + np.arange(0, size, self.reply_count)[:, None]
        return np.bincount(bins.ravel("K"), minlength=size).reshape(-1, self.reply_count)

    def _score(self, one: Codes, other: Codes) -> Replies:
        # Adding 01111 to a place carries into its fifth bit unless the two symbols there were equal.
        misses = np.bitwise_count(((one ^ other) + self._fill) & self._carries)
        absent = np.bitwise_count(one & self._symbols & ~other)
        replies: Replies = misses * (misses + 1) // 2 + absent
        return replies

    def _pack(self, code: str) -> int:
        packed = 0
        for place, symbol in enumerate(code):
            index = self.rules.symbols.index(symbol)
            packed |= index << self._shifts[place]
            packed |= 1 << index * self._copies + code.count(symbol, 0, place)
        return packed

    @cached_property
    def _kept_codes(self) -> Codes:
        codes = self._build_codes()
        codes.flags.writeable = False
        return codes

    def _build_codes(self) -> Codes:
        if self.rules.repeats:
            return self._fill_places(self._shifts)
        # Heads made of the same symbols take the same tails, so each set of tails is found only once.
        half = self.rules.length // 2
        heads, tails = self._fill_places(self._shifts[:half]), self._fill_places(self._shifts[half:])
        symbol_sets, set_of_head = np.unique(heads & self._symbols, return_inverse=True)
        codes: Codes = np.array([tails[tails & used == 0] for used in symbol_sets])[set_of_head]
        codes |= heads[:, None]
        return codes.ravel()

    def _fill_places(self, shifts: list[int]) -> Codes:
        """Every way to put symbols in the places at `shifts`, lowest first."""
        indexes = np.arange(len(self.rules.symbols), dtype=np.uint64)
        first_copy = np.uint64(1) << indexes * np.uint64(self._copies)
        all_copies = first_copy * np.uint64((1 << self._copies) - 1)
        codes: Codes = np.zeros(1, dtype=np.uint64)
        for shift in shifts:
            held = codes[:, None] & all_copies
            longer = codes[:, None] | indexes << np.uint64(shift) | held + first_copy
            codes = longer[held != all_copies]
        return codes


@lru_cache(maxsize=16)
def space_of(rules: Rules) -> Space:
    return Space(rules)


def _blocks(height: int, width: int) -> Iterator[tuple[slice, slice]]:
    """Rectangles of `BLOCK` cells at most that together cover a table."""
    rows = max(BLOCK // width, 1)
    for top in range(0, height, rows):
        for left in range(0, width, BLOCK):
            yield slice(top, top + rows), slice(left, left + BLOCK)
