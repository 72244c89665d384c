"""Plans worked out ahead of time by a far wider search than a hint has time for.

A line of a book reads `0123 0A1B 1456 1A0B: 7852 401`: the clues, then the guess and its total. Codes are
stored in standard form, so one line serves every position that mirrors it.
"""

from collections.abc import Sequence
from functools import lru_cache
from pathlib import Path

from games.engine.rules import Rules
from games.engine.solver.clues import Clue
from games.engine.solver.search import Plan
from games.engine.solver.symmetry import Symmetry, standardizing


def look_up(rules: Rules, clues: Sequence[Clue]) -> Plan | None:
    plans = _read(path_of(rules))
    if not plans:
        return None
    position, symmetry = standard_form(rules, clues)
    plan = plans.get(position)
    return plan and Plan(symmetry.undo(plan.code), plan.total)


def standard_form(rules: Rules, clues: Sequence[Clue]) -> tuple[str, Symmetry]:
    """The position as the book spells it, and the symmetry that takes its codes there."""
    symmetry = standardizing(rules, [clue.code for clue in clues])
    return " ".join(f"{symmetry.apply(code)} {score}" for code, score in clues) or "start", symmetry


def path_of(rules: Rules) -> Path:
    repeats = "-repeats" if rules.repeats else ""
    return Path(__file__).with_name(f"{rules.length}-of-{rules.symbols}{repeats}.txt")


@lru_cache(maxsize=16)
def _read(path: Path) -> dict[str, Plan]:
    if not path.exists():
        return {}
    lines = (line.replace(":", "").rsplit(maxsplit=2) for line in path.read_text("ascii").splitlines())
    return {position: Plan(code, int(total)) for position, code, total in lines}
