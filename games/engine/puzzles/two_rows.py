"""The arguments that compare two rows. Each is tried with the rows in either order."""

from collections.abc import Iterator
from typing import NamedTuple

from games.engine.puzzles.notes import Finding, Notes, Reason, Row


def one_place_apart(notes: Notes, one: Row, other: Row) -> Finding | None:
    """Rows that differ in one place and have equal hits both miss there."""
    places = _differences(one, other)
    if len(places) != 1 or one.hits != other.hits:
        return None
    cells = [(places[0], row.code[places[0]]) for row in (one, other)]
    return Reason("one_place_apart", (one.index, other.index), places), notes.sets.avoiding(cells)


def extra_hits(notes: Notes, one: Row, other: Row) -> Finding | None:
    """Where the rows differ, the first has just enough possible hits for its lead, so the second has none."""
    apart = _differences(one, other)
    places = tuple(place for place in notes.possible_hits(one) if place in apart)
    if len(places) != one.hits - other.hits:
        return None
    hits, misses = ((at, one.code[at]) for at in places), ((at, other.code[at]) for at in apart)
    reason = Reason("extra_hits" if places else "same_hits", (one.index, other.index), places)
    return reason, notes.sets.using(hits) & notes.sets.avoiding(misses)


def hits_fill(notes: Notes, one: Row, other: Row) -> Finding | None:
    """The two rows' hits need every place in which either can have one."""
    ones, others = notes.possible_hits(one), notes.possible_hits(other)
    places = tuple(sorted({*ones, *others}))
    shared = [place for place in ones if one.code[place] == other.code[place]]
    if one.hits + other.hits != len(places) + len(shared):
        return None
    neither = ((at, symbol) for at in places for symbol in notes.options[at] - {one.code[at], other.code[at]})
    return Reason("hits_fill", (one.index, other.index), places), notes.sets.avoiding(neither)


def use_up(notes: Notes, one: Row, other: Row) -> Finding | None:
    """The totals cover the whole answer, even if every symbol that the rows share is counted twice."""
    for aside, ones, others, neither, totals in _tallies(notes, one, other):
        twice = sum(min(one.code.count(symbol), other.code.count(symbol)) for symbol in ones & others)
        if sum(totals) - twice == notes.rules.length - len(aside):
            name = "use_up_sharing" if twice else "use_up"
            return notes.about_symbols(name, [one, other], ones & others, neither, aside)
    return None


def extra_symbols(notes: Notes, one: Row, other: Row) -> Finding | None:
    """The first row has just enough symbols of its own for its lead, so the second's own are all absent."""
    if not (notes.counts_symbols(one) and notes.counts_symbols(other)):
        return None
    for aside, ones, others, _neither, totals in _tallies(notes, one, other):
        if len(ones - others) == totals[0] - totals[1]:
            name = "extra_symbols" if ones - others else "same_symbols"
            return notes.about_symbols(name, [one, other], ones - others, others - ones, aside)
    return None


def too_few(notes: Notes, one: Row, other: Row) -> Finding | None:
    """The totals and the symbols of neither row only just fill the answer, so none can be counted twice."""
    for aside, ones, others, neither, totals in _tallies(notes, one, other):
        if sum(totals) + len(neither) == notes.rules.length - len(aside) and not notes.rules.repeats:
            return notes.about_symbols("too_few", [one, other], neither, ones & others, aside)
    return None


class _Tally(NamedTuple):
    aside: set[str]
    """Placed symbols that the rest leaves out."""
    ones: set[str]
    others: set[str]
    neither: set[str]
    totals: list[int]


def _tallies(notes: Notes, one: Row, other: Row) -> Iterator[_Tally]:
    """The possible symbols of two rows and their totals: as they stand, and then without what is placed."""
    for aside in [set()] if notes.rules.repeats else [set(), set(notes.placed.values())]:
        left = notes.symbols - aside
        totals = [row.total - len(aside & set(row.code)) for row in (one, other)]
        yield _Tally(aside, left & set(one.code), left & set(other.code), left - set(one.code + other.code), totals)


def _differences(one: Row, other: Row) -> tuple[int, ...]:
    return tuple(place for place, symbol in enumerate(one.code) if symbol != other.code[place])
