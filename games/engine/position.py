from dataclasses import dataclass, field, replace
from functools import lru_cache
from typing import NamedTuple, Self

from games.engine.faults import Fault, IllegalMove
from games.engine.outcome import Outcome, Reason
from games.engine.rules import Rules, plain_digits
from games.engine.scoring import History, Score, score
from games.engine.variant import SHARED, Variant

_score = lru_cache(maxsize=2**13)(score)
"""Cached, because every guess has all of its game's earlier rows scored again."""


class Row(NamedTuple):
    seat: int
    code: str
    score: Score


@dataclass(frozen=True, slots=True)
class Position:
    """A game at one moment. Seats guess in rotation from seat 0, so a solo game is a game of one seat.

    >>> from games.engine import DUEL
    >>> Position(DUEL, "4152", seats=2).guess(0, "1234", turn=0).guess(1, "4152", turn=1).outcome
    Outcome(reason=<Reason.SOLVED: 'solved'>, winner=1)
    """

    rules: Rules
    answer: str = field(repr=False)
    """Empty where the seats set the codes."""
    seats: int = 1
    codes: tuple[str, ...] = ()
    outcome: Outcome | None = None
    variant: Variant = SHARED
    secrets: tuple[str, str] = field(default=("", ""), repr=False)
    """The code that each seat has set for the other, or "" for none."""

    @property
    def turn(self) -> int:
        return len(self.codes)

    @property
    def to_move(self) -> int | None:
        return None if self.outcome else self.seat_at(self.turn)

    @property
    def unready(self) -> list[int]:
        """The seats that have yet to set a code. Nobody guesses while there are any."""
        return [seat for seat in self.variant.setters if not self.secrets[seat]]

    @property
    def awaited(self) -> list[int]:
        """The seats whose time is running or, once the game is over, was."""
        return self.unready or [self.seat_at(self.turn)]

    @property
    def solvers(self) -> list[int]:
        """The seats that have found their codes."""
        return [row.seat for row in self.rows if row.score.hits == self.rules.length]

    @property
    def rows(self) -> list[Row]:
        """Every guess, with who made it and what it scored."""
        seats = map(self.seat_at, range(self.turn))
        return [Row(seat, code, _score(self.target(seat), code)) for seat, code in zip(seats, self.codes, strict=True)]

    @property
    def history(self) -> list[tuple[str, Score]]:
        return [(row.code, row.score) for row in self.rows]

    def seat_at(self, turn: int) -> int:
        """Who makes the guess that follows `turn` earlier ones."""
        return turn % self.seats

    def target(self, seat: int) -> str:
        """The code that `seat` has to find."""
        return self.variant.target(self, seat)

    def clues(self, seat: int) -> History:
        """What `seat` knows of the code that it has to find. The CPU and the hints work from this alone."""
        return self.variant.clues(self, seat)

    def tries(self, seat: int) -> int:
        return sum(self.seat_at(turn) == seat for turn in range(self.turn))

    def secret_of(self, seat: int) -> str:
        """The code that `seat` has set, or "" if it has yet to."""
        if seat not in self.variant.setters:
            raise IllegalMove(Fault.NO_SECRET)
        return self.secrets[seat]

    def set_secret(self, seat: int, typed: str) -> Self:
        """The position once `seat` has set its code. The same code again returns this very position."""
        present, code = self.secret_of(seat), self.rules.parse(typed)
        if code == present:
            return self
        self._require_running()
        if present:
            raise IllegalMove(Fault.SECRET_ALREADY_SET)
        return replace(self, secrets=(code, self.secrets[1]) if seat == 0 else (self.secrets[0], code))

    def guess(self, seat: int, typed: str, turn: int) -> Self:
        """The position after a guess by `seat`, who saw `turn` guesses on the board.

        A guess that is already there returns this very position, which makes a retry safe.
        """
        if 0 <= turn < self.turn and self.seat_at(turn) == seat and self.codes[turn] == plain_digits(typed):
            return self
        self.require_guessing()
        if turn != self.turn:
            raise IllegalMove(Fault.STALE_TURN)
        if seat != self.to_move:
            raise IllegalMove(Fault.NOT_YOUR_TURN)
        after = replace(self, codes=(*self.codes, self.rules.parse(typed)))
        outcome = self.variant.ending(after)
        return after._end(*outcome) if outcome else after

    def resign(self, seat: int) -> Self:
        return self._end(Reason.RESIGNED, self._opponent(seat))

    def time_out(self) -> Self:
        """The seat to move loses."""
        return self._end(Reason.TIMEOUT, self._opponent(self.seat_at(self.turn)))

    def abort(self) -> Self:
        return self._end(Reason.ABORTED)

    def require_guessing(self) -> None:
        """Raises unless the guessing has begun and has not ended."""
        self._require_running()
        if self.unready:
            raise IllegalMove(Fault.SECRETS_PENDING)

    def _end(self, reason: Reason, winner: int | None = None) -> Self:
        self._require_running()
        return replace(self, outcome=Outcome(reason, winner))

    def _opponent(self, seat: int) -> int | None:
        return 1 - seat if self.seats == 2 else None

    def _require_running(self) -> None:
        if self.outcome:
            raise IllegalMove(Fault.GAME_OVER)
