from dataclasses import dataclass, field, replace
from enum import StrEnum
from typing import NamedTuple, Self

from games.engine.faults import Fault, IllegalMove
from games.engine.rules import Rules, plain_digits
from games.engine.scoring import Score, score


class Reason(StrEnum):
    """Every way in which a game can end."""

    SOLVED = "solved"
    EXHAUSTED = "exhausted"
    RESIGNED = "resigned"
    TIMEOUT = "timeout"
    ABORTED = "aborted"


class Outcome(NamedTuple):
    reason: Reason
    winner: int | None = None


@dataclass(frozen=True, slots=True)
class Position:
    """A game at one moment. Seats guess in rotation from seat 0, so a solo game is a game of one seat."""

    rules: Rules
    answer: str = field(repr=False)
    seats: int = 1
    codes: tuple[str, ...] = ()
    outcome: Outcome | None = None

    @property
    def turn(self) -> int:
        return len(self.codes)

    @property
    def to_move(self) -> int | None:
        return None if self.outcome else self.turn % self.seats

    @property
    def history(self) -> list[tuple[str, Score]]:
        return [(code, score(self.answer, code)) for code in self.codes]

    def tries(self, seat: int) -> int:
        return len(self.codes[seat :: self.seats])

    def guess(self, seat: int, typed: str, turn: int) -> Self:
        """The position after a guess by `seat`, who saw `turn` guesses on the board.

        A guess that is already there returns this very position, which makes a retry safe.
        """
        if 0 <= turn < self.turn and turn % self.seats == seat and self.codes[turn] == plain_digits(typed):
            return self
        self._require_running()
        if turn != self.turn:
            raise IllegalMove(Fault.STALE_TURN)
        if seat != self.to_move:
            raise IllegalMove(Fault.NOT_YOUR_TURN)
        code = self.rules.parse(typed)
        after = replace(self, codes=(*self.codes, code))
        if code == self.answer:
            return after._end(Reason.SOLVED, seat)
        if after.turn == self.rules.limit:
            return after._end(Reason.EXHAUSTED)
        return after

    def resign(self, seat: int) -> Self:
        return self._end(Reason.RESIGNED, self._opponent(seat))

    def time_out(self) -> Self:
        """The seat to move loses."""
        return self._end(Reason.TIMEOUT, self._opponent(self.turn % self.seats))

    def abort(self) -> Self:
        return self._end(Reason.ABORTED)

    def _end(self, reason: Reason, winner: int | None = None) -> Self:
        self._require_running()
        return replace(self, outcome=Outcome(reason, winner))

    def _opponent(self, seat: int) -> int | None:
        return 1 - seat if self.seats == 2 else None

    def _require_running(self) -> None:
        if self.outcome:
            raise IllegalMove(Fault.GAME_OVER)
