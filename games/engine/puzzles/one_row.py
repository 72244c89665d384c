"""The arguments that need one row. Each gives its finding if its premise holds, and None otherwise."""

from collections import Counter
from itertools import permutations, product

from games.engine.puzzles.notes import Finding, Notes, Reason, Row


def no_score(notes: Notes, row: Row) -> Finding | None:
    return None if row.total else notes.about_symbols("no_score", [row], absent=set(row.code))


def full_score(notes: Notes, row: Row) -> Finding | None:
    if row.total < notes.rules.length:
        return None
    return notes.about_symbols("full_score", [row], absent=notes.symbols - set(row.code))


def no_hits(notes: Notes, row: Row) -> Finding | None:
    return None if row.hits else (Reason("no_hits", (row.index,)), notes.sets.avoiding(enumerate(row.code)))


def no_blows(notes: Notes, row: Row) -> Finding | None:
    """With repeats, a symbol that is a hit may also be elsewhere. One that is known to miss may not."""
    if row.blows:
        return None
    if notes.rules.repeats:
        missing = {symbol for place, symbol in enumerate(row.code) if symbol not in notes.options[place]}
        reason = Reason("miss_is_no_blow", (row.index,), absent="".join(sorted(missing & notes.symbols)))
    else:
        missing, reason = set(row.code), Reason("no_blows", (row.index,))
    elsewhere = ((place, symbol) for place, symbol in product(notes.sets.places, missing) if row.code[place] != symbol)
    return reason, notes.sets.avoiding(elsewhere)


def hits_needed(notes: Notes, row: Row) -> Finding | None:
    if len(places := notes.possible_hits(row)) != row.hits:
        return None
    return Reason("hits_needed", (row.index,), places), notes.sets.using((at, row.code[at]) for at in places)


def hits_found(notes: Notes, row: Row) -> Finding | None:
    places = tuple(place for place, symbol in notes.placed.items() if row.code[place] == symbol)
    if not places or len(places) != row.hits:
        return None
    others = (cell for cell in enumerate(row.code) if cell[0] not in places)
    return Reason("hits_found", (row.index,), places), notes.sets.avoiding(others)


def one_miss(notes: Notes, row: Row) -> Finding | None:
    """All but one of the row's possible hits are hits. Moving a symbol from one of them to another would spoil two."""
    places = notes.possible_hits(row)
    if notes.rules.repeats or len(places) != row.hits + 1:
        return None
    moved = ((to, row.code[start]) for start, to in permutations(places, 2))
    return Reason("one_miss", (row.index,), places), notes.sets.avoiding(moved)


def score_found(notes: Notes, row: Row) -> Finding | None:
    """The symbols that are placed earn the row's whole total, so the rest of the row is in no open place."""
    spare = Counter(row.code) - Counter(notes.placed.values())
    if notes.rules.length - spare.total() != row.total:
        return None
    symbols, open_places = "".join(sorted(notes.symbols & set(spare))), set(notes.sets.places) - set(notes.placed)
    return Reason("score_found", (row.index,), absent=symbols), notes.sets.avoiding(product(open_places, symbols))


def places_needed(notes: Notes, row: Row) -> Finding | None:
    places = tuple(place for place, options in enumerate(notes.options) if options & set(row.code))
    if len(places) != row.total:
        return None
    others = product(places, notes.symbols - set(row.code))
    return Reason("places_needed", (row.index,), places), notes.sets.avoiding(others)


def places_found(notes: Notes, row: Row) -> Finding | None:
    places = tuple(place for place, options in enumerate(notes.options) if options <= set(row.code))
    if notes.rules.repeats or len(places) != row.total:
        return None
    others = product(set(notes.sets.places) - set(places), row.code)
    return Reason("places_found", (row.index,), places), notes.sets.avoiding(others)


def symbols_needed(notes: Notes, row: Row) -> Finding | None:
    symbols = notes.possible_symbols(row)
    if len(symbols) != row.total or not notes.counts_symbols(row):
        return None
    return notes.about_symbols("symbols_needed", [row], present=symbols)


def others_needed(notes: Notes, row: Row) -> Finding | None:
    others = notes.symbols - set(row.code)
    if notes.rules.repeats or len(others) != notes.rules.length - row.total:
        return None
    return notes.about_symbols("others_needed", [row], present=others)


def blows_found(notes: Notes, row: Row) -> Finding | None:
    """The symbols that are placed earn all the row's blows, so each of its others is a hit or is absent."""
    blows = {symbol for place, symbol in notes.placed.items() if symbol in row.code and row.code[place] != symbol}
    if notes.rules.repeats or len(blows) != row.blows:
        return None
    cells = product(notes.sets.places, set(row.code) - blows)
    elsewhere = ((place, symbol) for place, symbol in cells if row.code[place] != symbol)
    return Reason("blows_found", (row.index,), present="".join(sorted(blows))), notes.sets.avoiding(elsewhere)


def blows_needed(notes: Notes, row: Row) -> Finding | None:
    """Only as many places can hold a blow as the row has blows."""
    blows = [set(row.code) - {symbol} for symbol in row.code]
    places = tuple(place for place, options in enumerate(notes.options) if options & blows[place])
    if len(places) != row.blows:
        return None
    others = ((place, symbol) for place in places for symbol in notes.options[place] - blows[place])
    return Reason("blows_needed", (row.index,), places), notes.sets.avoiding(others)
