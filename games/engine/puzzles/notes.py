"""What a person has before them while solving: the rows, and a grid of the cells that are still possible."""

from collections.abc import Iterable
from typing import NamedTuple

from games.engine.puzzles.sets import CodeSets

Cell = tuple[int, str]
"""A symbol in a place, counted from 0."""
Clues = tuple[tuple[str, tuple[int, int]], ...]
"""A puzzle's rows: codes with their scores."""


class Reason(NamedTuple):
    """Why a step holds: the name of an argument, and what its sentence mentions."""

    name: str
    rows: tuple[int, ...]
    """In the order in which the sentence names them."""
    places: tuple[int, ...] = ()
    present: str = ""
    absent: str = ""
    aside: str = ""
    """Placed symbols that the argument leaves out of its counts."""
    codes: tuple[str, ...] = ()


Finding = tuple[Reason, int]
"""A reason, and the set of codes that its conclusion allows."""


class Row:
    """One of a puzzle's rows, with the set of codes that fit it."""

    def __init__(self, sets: CodeSets, index: int, code: str, score: tuple[int, int]) -> None:
        self.index, self.code = index, code
        self.hits, self.blows = score
        self.total = self.hits + self.blows
        self.fitting = sets.fitting(code, score)


class Notes:
    """The grid at one step: those of the cells `among` that at least one of `codes` uses.

    It remembers no more than a person's grid would, so its own `codes` are all that these cells allow.
    """

    def __init__(self, sets: CodeSets, codes: int, among: Iterable[Cell]) -> None:
        self.sets, self.rules = sets, sets.rules
        self.cells = [cell for cell in among if codes & sets.cell[cell]]
        self.options = [{symbol for at, symbol in self.cells if at == place} for place in sets.places]
        self.symbols = {symbol for _place, symbol in self.cells}
        self.placed = {place: min(options) for place, options in enumerate(self.options) if len(options) == 1}
        self.codes = sets.avoiding(sets.cell.keys() - self.cells)

    def ruled_out_by(self, codes: int) -> list[Cell]:
        """The cells that would go if the answer were known to be among `codes`."""
        left = self.codes & codes
        return [] if left == self.codes else [cell for cell in self.cells if not left & self.sets.cell[cell]]

    def possible_hits(self, row: Row) -> tuple[int, ...]:
        return tuple(place for place, symbol in enumerate(row.code) if symbol in self.options[place])

    def possible_symbols(self, row: Row) -> set[str]:
        return self.symbols.intersection(row.code)

    def counts_symbols(self, row: Row) -> bool:
        """Whether the row's total is the number of its symbols in the answer. A symbol that it repeats spoils that."""
        return all(row.code.count(symbol) == 1 for symbol in self.possible_symbols(row))

    def about_symbols(
        self,
        name: str,
        rows: Iterable[Row],
        present: Iterable[str] = (),
        absent: Iterable[str] = (),
        aside: Iterable[str] = (),
    ) -> Finding:
        """The finding that some symbols are in the answer, and that others are not."""
        present, absent, aside = ("".join(sorted(symbols)) for symbols in (present, absent, aside))
        reason = Reason(name, tuple(row.index for row in rows), present=present, absent=absent, aside=aside)
        return reason, self.sets.holding(present) & self.sets.lacking(absent)
