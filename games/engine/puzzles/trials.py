"""What is left when no short argument holds: list the codes, or try the cells and see which row breaks."""

from games.engine.puzzles.notes import Cell, Finding, Notes, Reason, Row

MOST_LISTED = 3
UNARGUED = {"total_over", "total_under", "hits_over", "hits_under", "no_fit"}
"""The reasons that state a result without arguing it. Their steps add a worked example."""


def few_codes(notes: Notes, *rows: Row) -> Finding | None:
    """So few codes fit all the rows but the last that each can be checked against it. One row lists its own."""
    codes = notes.codes & notes.sets.common(row.fitting for row in rows[:-1] or rows)
    if codes.bit_count() > MOST_LISTED + (len(rows) > 1):
        return None
    name = "few_codes" if len(rows) == 1 else "few_codes_checked"
    return Reason(name, _indexes(rows), codes=tuple(notes.sets.listed(codes))), codes & rows[-1].fitting


def wrong_count(notes: Notes, *rows: Row) -> Finding | None:
    """Some cells, in any code that fits the other rows, put the last row's hits or total off in the same direction."""
    sets, last = notes.sets, rows[-1]
    given = sets.common(row.fitting for row in rows[:-1])
    hits, total = sets.by_hits(last.code), sets.by_total(last.code)
    allowed = {
        "total_over": sets.outside([total[last.total + 1]]),
        "total_under": total[last.total],
        "hits_over": sets.outside([hits[last.hits + 1]]),
        "hits_under": hits[last.hits],
    }
    name = max(allowed, key=lambda name: len(notes.ruled_out_by(given & allowed[name])))
    return Reason(name, _indexes(rows)), given & allowed[name]


def no_fit(notes: Notes, *rows: Row) -> Finding:
    """The last resort, which always holds: no code that uses one of these cells fits the rows."""
    return Reason("no_fit", tuple(sorted(_indexes(rows)))), notes.sets.common(row.fitting for row in rows)


def example(notes: Notes, given: list[Row], cell: Cell) -> str:
    """The lowest code that uses `cell` and fits `given`. There is one, since a step has the fewest rows that work."""
    codes = notes.codes & notes.sets.cell[cell] & notes.sets.common(row.fitting for row in given)
    return notes.sets.listed(codes & -codes)[0]


def _indexes(rows: tuple[Row, ...]) -> tuple[int, ...]:
    return tuple(row.index for row in rows)
