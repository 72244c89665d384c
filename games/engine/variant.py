from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, ClassVar

from games.engine.outcome import Outcome, Reason
from games.engine.rules import CLASSIC, DUEL, Rules, digits
from games.engine.scoring import History

if TYPE_CHECKING:
    from games.engine.position import Position

SECRET_ROUNDS = 15


@dataclass(frozen=True)
class Variant:
    """Decides what a guess is scored against, what a seat learns, and when guessing ends the game.

    This class is the shared game, in which all seats hunt one answer. Another variant overrides what differs.
    """

    name: ClassVar[str] = "shared"
    """As it is stored, and as the API spells it."""
    duels: ClassVar[tuple[Rules, ...]] = (DUEL,)
    """The rules under which two can play it."""
    setters: ClassVar[tuple[int, ...]] = ()
    """The seats that set a code before the first guess. Where there are none, the site draws the answer."""

    def target(self, position: "Position", seat: int) -> str:
        """The code that `seat` has to find."""
        return position.answer

    def hunts(self, position: "Position") -> list[tuple[int, ...]]:
        """The seats, grouped by the code that they have to find."""
        return [tuple(range(position.seats))]

    def clues(self, position: "Position", seat: int) -> History:
        """The scored guesses that tell `seat` something about its target."""
        return position.history

    def ending(self, position: "Position") -> Outcome | None:
        """How the latest guess ends the game, if it does."""
        seat = position.seat_at(position.turn - 1)
        if position.codes[-1] == self.target(position, seat):
            return Outcome(Reason.SOLVED, seat)
        return Outcome(Reason.EXHAUSTED) if position.turn == position.rules.limit else None


class SecretDuel(Variant):
    """Each of two seats sets a code and hunts the other's. The game ends only when both have had as many turns."""

    name = "secret"
    duels = tuple(replace(rules, limit=2 * SECRET_ROUNDS) for rules in (CLASSIC, digits(3), digits(4), digits(5)))
    setters = (0, 1)

    def target(self, position: "Position", seat: int) -> str:
        return position.secrets[1 - seat]

    def hunts(self, position: "Position") -> list[tuple[int, ...]]:
        return [(0,), (1,)]

    def clues(self, position: "Position", seat: int) -> History:
        return [(row.code, row.score) for row in position.rows if row.seat == seat]

    def ending(self, position: "Position") -> Outcome | None:
        if position.seat_at(position.turn) != 0:
            return None
        if solvers := position.solvers:
            return Outcome(Reason.SOLVED, solvers[0] if len(solvers) == 1 else None)
        return Outcome(Reason.EXHAUSTED) if position.turn == position.rules.limit else None


SHARED = Variant()
SECRET = SecretDuel()
VARIANTS = {variant.name: variant for variant in (SHARED, SECRET)}
