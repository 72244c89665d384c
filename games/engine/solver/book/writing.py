from collections.abc import Sequence
from typing import NamedTuple

from games.engine.rules import CLASSIC, REPEATS, Rules, digits
from games.engine.solver.book import standard_form
from games.engine.solver.clues import Knowledge
from games.engine.solver.search import UNLIMITED, Heat, Search


class Recipe(NamedTuple):
    rules: Rules
    heats: Sequence[Heat]
    opening: str
    turns: int = UNLIMITED
    """The most guesses that any answer may take after `opening`."""
    other_openings: Sequence[str] = ()
    """What else a person can open with, up to symmetry. Without repeats there is nothing else."""


class Line(NamedTuple):
    position: str
    code: str
    total: int

    def __str__(self) -> str:
        return f"{self.position}: {self.code} {self.total}"


WIDE = (Heat(guesses=60, width=60),)
RACE = (
    Heat(guesses=150, width=2),
    Heat(guesses=30, width=8),
    Heat(guesses=6, width=30),
    Heat(guesses=2, width=100),
)

RECIPES = {
    "classic": Recipe(CLASSIC, WIDE, "1234", turns=5),
    "repeats": Recipe(REPEATS, WIDE, "1123", turns=5, other_openings=("1111", "1112", "1122", "1234")),
    "digits-1": Recipe(digits(1), WIDE, "0"),
    "digits-2": Recipe(digits(2), WIDE, "01"),
    "digits-3": Recipe(digits(3), WIDE, "012"),
    "digits-4": Recipe(digits(4), RACE, "0123", turns=7),
}


def write(recipe: Recipe) -> str:
    """The text of a book: a line for every position of three or more candidates that its own play reaches."""
    start = Knowledge.of(recipe.rules, [])
    lines = _lines(start, recipe.opening, recipe.heats, recipe.turns)
    for opening in recipe.other_openings:
        lines += _lines(start, opening, recipe.heats, UNLIMITED)[1:]
    return "".join(f"{line}\n" for line in lines)


def _lines(known: Knowledge, guess: str, heats: Sequence[Heat], turns: int) -> list[Line]:
    """The line for playing `guess` here, followed by the lines for all that can come of it."""
    total = known.count
    later: list[Line] = []
    for outcome in known.outcomes(guess):
        if outcome.count <= 2:
            total += 2 * outcome.count - 1
        else:
            plan = Search(outcome, turns=turns - 1).best(heats)
            branch = _lines(outcome, plan.code, heats, turns - 1)
            total += branch[0].total
            later += branch
    position, symmetry = standard_form(known.space.rules, known.clues)
    return [Line(position, symmetry.apply(guess), total), *later]
