"""Sets of candidates as bits, so that NumPy splits thousands of them by every guess at once.

Every duel is renamed to open with 1234. The reply to that leaves 88 candidates at most, and every later position is
a subset of those. So a set is two words of 48 bits, and an array of sets has the two words as its first axis.
"""

from functools import cache, cached_property
from itertools import permutations
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from games.engine.rules import DUEL
from games.engine.scoring import Score, score
from games.engine.solver.space import WIN, space_of
from games.engine.solver.symmetry import preserving

CODES = ["".join(code) for code in permutations(DUEL.symbols, DUEL.length)]
NUMBERS = {code: number for number, code in enumerate(CODES)}
FIRST = CODES[0]
SCORES = sorted({score(code, FIRST) for code in CODES}, reverse=True)
"""Every score that a guess can get, the winning one first."""

WORD = 48

Sets = NDArray[np.uint64]
Numbers = NDArray[np.intp]
Keys = NDArray[np.complex128]
"""Sets in a form that NumPy can sort and search. It has no integer of 96 bits, but it orders complex numbers by one
part and then the other, and each part holds a word exactly."""


class Split(NamedTuple):
    """What guesses do to sets of candidates."""

    wins: NDArray[np.int8]
    """1 where the guess is a candidate."""
    waits: NDArray[np.bool_]
    """Where the guess tells nothing."""
    parts: Sets
    """What is left after each score short of winning. The scores are the second axis."""


class Opening:
    """The candidates that one score of 1234 leaves, and their subsets."""

    def __init__(self, first_score: Score) -> None:
        space = space_of(DUEL)
        codes = space.codes()
        self.members = np.flatnonzero(space.replies(FIRST, codes) == space.reply(*first_score))
        word, bit = np.divmod(np.arange(len(self.members)), WORD)
        self.singles: Sets = np.array([word == 0, word == 1], np.uint64) << bit.astype(np.uint64)
        """A set of one for each member."""
        self.whole = self.set_of(self.members)
        table = space.table(codes[self.members], codes)
        self._classes = np.stack([self.singles @ (table == space.reply(*each)) for each in SCORES], axis=1)

    def set_of(self, numbers: Numbers) -> Sets:
        """An array of the one set that holds the codes with these numbers."""
        found: Sets = self.singles[:, np.searchsorted(self.members, numbers)].sum(axis=1, keepdims=True)
        return found

    def split(self, sets: Sets, guesses: Numbers) -> Split:
        """Splits each set by its guess. The two are broadcast against each other."""
        parts = sets[:, None] & self._classes[:, :, guesses]
        counts = sizes(parts)
        return Split(counts[WIN].astype(np.int8), counts[WIN + 1 :].max(axis=0) == sizes(sets), parts[:, WIN + 1 :])

    def split_by_all(self, sets: Sets) -> Split:
        """Splits a list of sets by every guess: a row for each set, and a column for each guess."""
        return self.split(sets[:, :, None], np.arange(len(CODES))[None])

    def standard(self, sets: Sets) -> Keys:
        """The lowest of each set's 48 mirror images, which is the same for sets that mirror each other."""
        distinct, back = np.unique(keys_of(sets), return_inverse=True)
        words = sets_of(distinct)
        images = np.zeros((len(distinct), len(_mirrors())), np.complex128)
        for byte, table in enumerate(self._images_by_byte):
            word, bit = divmod(8 * byte, WORD)
            images += table[words[word] >> bit & 0xFF]
        lowest: Keys = images.min(axis=1)[back]
        return lowest

    @cached_property
    def _images_by_byte(self) -> list[Keys]:
        """For each eight members, the mirror images of all their subsets. A set's images are the sums of these."""
        images = keys_of(self.singles)[np.searchsorted(self.members, _mirrors()[:, self.members])].T
        tables = []
        for start in range(0, len(images), 8):
            table = np.zeros_like(images[:1])
            for member in images[start : start + 8]:
                table = np.concatenate([table, table + member])
            tables.append(table)
        return tables


def sizes(sets: Sets) -> NDArray[np.uint8]:
    counts: NDArray[np.uint8] = np.bitwise_count(sets[0]) + np.bitwise_count(sets[1])
    return counts


def keys_of(sets: Sets) -> Keys:
    keys: Keys = sets[0] + 1j * sets[1]
    return keys


def sets_of(keys: Keys) -> Sets:
    return np.array([keys.real, keys.imag], np.uint64)


@cache
def _mirrors() -> Numbers:
    """For each symmetry that leaves 1234 as it is, the number of each code's image."""
    digits = np.array([list(map(int, code)) for code in CODES])
    decimal = 10 ** np.arange(DUEL.length)[::-1]
    images = [digits]
    for places, old, new in preserving(DUEL, [FIRST]):
        names = np.zeros(len(DUEL.symbols) + 1, np.intp)
        names[list(map(int, old))] = list(map(int, new))
        images.append(names[digits[:, places]])
    numbers: Numbers = np.searchsorted(digits @ decimal, np.array(images) @ decimal)
    return numbers
