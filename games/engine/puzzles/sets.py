"""Sets of codes as the bits of one integer, so that "which codes fit both?" is a single AND."""

from collections.abc import Iterable
from functools import lru_cache, reduce
from itertools import pairwise, permutations, product
from operator import and_, or_

from games.engine.rules import Rules


class CodeSets:
    """The sets from which every question about a puzzle is built. Get one from `sets_of`."""

    def __init__(self, rules: Rules) -> None:
        self.rules = rules
        self.places = range(rules.length)
        symbols, length = rules.symbols, rules.length
        codes = product(symbols, repeat=length) if rules.repeats else permutations(symbols, length)
        self._text = "".join(map("".join, codes))
        self.everything = (1 << rules.size) - 1
        self.cell = {(place, symbol): self._having(place, symbol) for place in self.places for symbol in symbols}
        self._at_least = {
            symbol: self._tally(self.cell[place, symbol] for place in self.places) for symbol in rules.symbols
        }

    def holding(self, symbols: Iterable[str]) -> int:
        """The codes that have all of these symbols."""
        return self.common(self._at_least[symbol][1] for symbol in symbols)

    def lacking(self, symbols: Iterable[str]) -> int:
        """The codes that have none of these symbols."""
        return self.outside(self._at_least[symbol][1] for symbol in symbols)

    def using(self, cells: Iterable[tuple[int, str]]) -> int:
        return self.common(self.cell[cell] for cell in cells)

    def avoiding(self, cells: Iterable[tuple[int, str]]) -> int:
        return self.outside(self.cell[cell] for cell in cells)

    def common(self, sets: Iterable[int]) -> int:
        return reduce(and_, sets, self.everything)

    def outside(self, sets: Iterable[int]) -> int:
        return self.everything ^ reduce(or_, sets, 0)

    def by_hits(self, guess: str) -> list[int]:
        """At index n, the codes that give `guess` n hits or more."""
        return self._tally(self.cell[cell] for cell in enumerate(guess))

    def by_total(self, guess: str) -> list[int]:
        """At index n, the codes that give `guess` n hits and blows or more."""
        return self._tally(self._at_least[symbol][guess.count(symbol, 0, at + 1)] for at, symbol in enumerate(guess))

    def fitting(self, guess: str, score: tuple[int, int]) -> int:
        """The codes that give `guess` this score."""
        hits, total, by_hits, by_total = score[0], sum(score), self.by_hits(guess), self.by_total(guess)
        return (by_hits[hits] ^ by_hits[hits + 1]) & (by_total[total] ^ by_total[total + 1])

    def listed(self, codes: int) -> list[str]:
        """The codes of a small set, lowest first."""
        found = []
        while codes:
            index = codes.bit_length() - 1
            found.append(self._text[index * self.rules.length : (index + 1) * self.rules.length])
            codes ^= 1 << index
        return found[::-1]

    def _having(self, place: int, symbol: str) -> int:
        bits = str.maketrans({each: "01"[each == symbol] for each in self.rules.symbols})
        return int(self._text[place :: self.rules.length].translate(bits)[::-1], 2)

    def _tally(self, sets: Iterable[int]) -> list[int]:
        """At index n, the codes that are in at least n of the sets. The last entry is empty."""
        at_least = [self.everything, 0]
        for codes in sets:
            more = (already | fewer & codes for fewer, already in pairwise(at_least))
            at_least = [self.everything, *more, 0]
        return at_least


@lru_cache(maxsize=8)
def sets_of(rules: Rules) -> CodeSets:
    return CodeSets(rules)
