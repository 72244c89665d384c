"""Solves a puzzle as a person would. Each step takes the fewest rows that rule out a cell, and the plainest reason."""

from collections.abc import Callable, Iterator
from itertools import combinations
from typing import NamedTuple

from games.engine.puzzles import one_row, trials, two_rows
from games.engine.puzzles.notes import Cell, Clues, Finding, Notes, Reason, Row
from games.engine.puzzles.sets import sets_of
from games.engine.rules import Rules

Argument = Callable[..., Finding | None]

ARGUMENTS: dict[int, dict[Argument, int]] = {
    1: {
        one_row.no_score: 1,
        one_row.full_score: 1,
        one_row.no_hits: 1,
        one_row.no_blows: 1,
        one_row.hits_needed: 2,
        one_row.hits_found: 2,
        one_row.score_found: 2,
        one_row.symbols_needed: 3,
        one_row.places_needed: 3,
        one_row.places_found: 3,
        one_row.others_needed: 3,
        one_row.blows_found: 3,
        one_row.blows_needed: 3,
        one_row.one_miss: 4,
        trials.few_codes: 5,
        trials.wrong_count: 5,
        trials.no_fit: 7,
    },
    2: {
        two_rows.one_place_apart: 4,
        two_rows.use_up: 5,
        two_rows.extra_symbols: 5,
        two_rows.extra_hits: 5,
        two_rows.hits_fill: 6,
        two_rows.too_few: 6,
        trials.few_codes: 8,
        trials.wrong_count: 10,
        trials.no_fit: 14,
    },
    3: {trials.few_codes: 16, trials.wrong_count: 20, trials.no_fit: 24},
}
"""The arguments for each number of rows, the plainest first, with the effort of each. More rows count as three."""


class Step(NamedTuple):
    reason: Reason
    ruled_out: list[Cell]
    """What the reason rules out, and what follows from that with no row, as when a placed symbol is nowhere else."""
    placed: list[Cell]
    """The places that it leaves with one symbol."""
    effort: int
    example: str
    """Where the reason gives no argument: a code that uses the first cell ruled out, and breaks only the last row."""
    answer: str
    """In the last step, the one code that is left."""


def explain(rules: Rules, clues: Clues) -> list[Step]:
    """The steps from an empty grid to the answer. The clues must leave exactly one."""
    return list(steps_of(rules, clues))


def steps_of(rules: Rules, clues: Clues) -> Iterator[Step]:
    sets = sets_of(rules)
    rows = [Row(sets, index, *clue) for index, clue in enumerate(clues)]
    if sets.common(row.fitting for row in rows).bit_count() != 1:
        raise ValueError("A puzzle's rows must leave exactly one answer.")
    notes = Notes(sets, sets.everything, sets.cell)
    while len(notes.placed) < rules.length:
        (reason, allowed), effort = _plainest(notes, _fewest_rows(notes, rows))
        before, notes = notes, Notes(sets, notes.codes & allowed, notes.cells)
        placed = sorted(notes.placed.items() - before.placed.items())
        ruled_out = sorted(set(before.cells) - set(notes.cells))
        given = [rows[index] for index in reason.rows[:-1]]
        example = trials.example(before, given, ruled_out[0]) if reason.name in trials.UNARGUED else ""
        answer = "".join(notes.placed.values()) if len(notes.placed) == rules.length else ""
        yield Step(reason, ruled_out, placed, effort, example, answer)


def _fewest_rows(notes: Notes, rows: list[Row]) -> list[tuple[Row, ...]]:
    """The smallest groups of rows that rule out a cell. Each comes once with each of its rows last."""
    for size in range(1, len(rows) + 1):
        groups = combinations(rows, size)
        if useful := [each for each in groups if notes.ruled_out_by(notes.sets.common(row.fitting for row in each))]:
            return [(*group[:at], *group[at + 1 :], group[at]) for group in useful for at in reversed(range(size))]
    raise AssertionError("All the rows together leave one answer.")


def _plainest(notes: Notes, groups: list[tuple[Row, ...]]) -> tuple[Finding, int]:
    """The first argument that rules out anything, on the rows with which it rules out the most."""
    for argument, effort in ARGUMENTS[min(len(groups[0]), max(ARGUMENTS))].items():
        findings = [found for group in groups if (found := argument(notes, *group))]
        gains = [len(notes.ruled_out_by(allowed)) for _reason, allowed in findings]
        if any(gains):
            return findings[gains.index(max(gains))], effort
    raise AssertionError("no_fit always holds.")
