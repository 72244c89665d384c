"""Renaming the symbols or reordering the places of every code changes no score."""

from collections.abc import Iterator, Sequence
from itertools import permutations
from typing import NamedTuple

from games.engine.rules import Rules


class Symmetry(NamedTuple):
    """Takes the places in the order `places`, and renames each of `old` to its counterpart in `new`."""

    places: tuple[int, ...]
    old: str
    new: str

    def apply(self, code: str) -> str:
        return "".join(code[place] for place in self.places).translate(str.maketrans(self.old, self.new))

    def undo(self, code: str) -> str:
        places = tuple(self.places.index(place) for place in range(len(code)))
        return Symmetry(places, self.new, self.old).apply(code)


def standardizing(rules: Rules, codes: Sequence[str]) -> Symmetry:
    """The symmetry that makes `codes` lowest. Sequences that mirror each other end up the same."""
    return min(_renamings(rules, codes), key=lambda symmetry: [symmetry.apply(code) for code in codes])


def standardized(rules: Rules, codes: Sequence[str]) -> list[str]:
    return list(map(standardizing(rules, codes).apply, codes))


def preserving(rules: Rules, codes: Sequence[str]) -> Iterator[Symmetry]:
    """Every symmetry that leaves each of `codes` as it is, but for the one that changes nothing at all."""
    used = _in_order_of_appearance("".join(codes))
    unused = "".join(symbol for symbol in rules.symbols if symbol not in used)
    identity = Symmetry(tuple(range(rules.length)), used + unused, used + unused)
    for places, old, _ in _renamings(rules, codes):
        if all(Symmetry(places, old, used + unused).apply(code) == code for code in codes):
            found = (Symmetry(places, old, used + "".join(shuffled)) for shuffled in permutations(unused))
            yield from (symmetry for symmetry in found if symmetry != identity)


def _renamings(rules: Rules, codes: Sequence[str]) -> Iterator[Symmetry]:
    """For each order of the places, the symmetry that names the symbols in the order they then appear."""
    for places in permutations(range(rules.length)):
        reordered = "".join(code[place] for code in codes for place in places)
        yield Symmetry(places, _in_order_of_appearance(reordered + rules.symbols), rules.symbols)


def _in_order_of_appearance(symbols: str) -> str:
    return "".join(dict.fromkeys(symbols))
