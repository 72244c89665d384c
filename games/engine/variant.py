from dataclasses import dataclass
from typing import TYPE_CHECKING

from games.engine.outcome import Outcome, Reason
from games.engine.scoring import History

if TYPE_CHECKING:
    from games.engine.position import Position


@dataclass(frozen=True)
class Variant:
    """Decides what a guess is scored against, what a seat learns, and when guessing ends the game.

    This class is the shared game, in which all seats hunt one answer. Another variant overrides what differs.
    """

    def target(self, position: "Position", seat: int) -> str:
        """The code that `seat` has to find."""
        return position.answer

    def clues(self, position: "Position", seat: int) -> History:
        """The scored guesses that tell `seat` something about its target."""
        return position.history

    def ending(self, position: "Position") -> Outcome | None:
        """How the latest guess ends the game, if it does."""
        seat = position.seat_at(position.turn - 1)
        if position.codes[-1] == self.target(position, seat):
            return Outcome(Reason.SOLVED, seat)
        return Outcome(Reason.EXHAUSTED) if position.turn == position.rules.limit else None


SHARED = Variant()
