"""What a review says. It holds no display text: the pages put it into words."""

from dataclasses import dataclass
from enum import StrEnum

from games.engine.scoring import Score


class Verdict(StrEnum):
    """Only WEAK and WASTED are mistakes."""

    OPENING = "opening"
    """The first guess of a game in which all first guesses are alike."""
    SOLVED = "solved"
    BEST = "best"
    GOOD = "good"
    """A candidate that was nearly as good as the best guess."""
    PROBE = "probe"
    """It could not be the answer, and was nearly as good as the best guess all the same."""
    WAIT = "wait"
    """In a duel: it told nothing, and that was at least as good as any guess that tells something."""
    WEAK = "weak"
    WASTED = "wasted"
    """It told nothing and gained nothing."""

    @property
    def is_mistake(self) -> bool:
        return self in (Verdict.WEAK, Verdict.WASTED)


@dataclass(frozen=True, slots=True)
class Forecast:
    """What a guess promised before its score was known. The counts are exact at every level."""

    code: str
    candidate: bool
    """Whether it could have been the answer."""
    expected_left: float
    worst_case: int
    """The answers left after its score: on average, and at most."""
    expected_guesses: float | None = None
    """Solo, unless sampled: the guesses that the solver would need on average, this one included."""
    chance: float | None = None
    """Duels: the mover's winning chance under perfect play, from 0 to 1, with a draw as half a win."""
    split: tuple[tuple[Score, int], ...] = ()
    """Each score that it could get, from the best to the worst, with the answers that this score would leave."""

    @property
    def waits(self) -> bool:
        """Whether it could neither win nor tell anything."""
        return len(self.split) == 1 and not self.candidate


@dataclass(frozen=True, slots=True)
class GuessReview:
    number: int
    """The row, counted from 1."""
    seat: int
    code: str
    score: Score
    before: int
    after: int
    """Answers left. After the winning guess that is 1."""
    remaining: tuple[str, ...] | None
    """The answers left after this guess, once they are few."""
    ruled_out_by: int | None
    """The number of the first earlier row that showed that this guess could not be the answer."""
    played: Forecast
    best: Forecast
    """The same as `played` when nothing better is known."""
    estimated: bool
    """Whether `best` was picked from a sample."""
    skill: int | None
    """100 for the best guess, down to 0. None for an opening that is like any other."""
    luck: int | None
    """The percentage of the candidates that would have turned out worse, with ties as half.

    50 is average. None if they would all have turned out alike.
    """
    verdict: Verdict
    chance_after: float | None = None
    """Duels: the mover's winning chance once the score was known."""
    handed_over: bool = False
    """Duels: the guess with which the loser let the game go. One at most has this."""


@dataclass(frozen=True, slots=True)
class SeatReview:
    """`skill` and `luck` are means over those of the seat's guesses that have one."""

    seat: int
    guesses: int
    skill: int | None
    luck: int | None


@dataclass(frozen=True, slots=True)
class Review:
    guesses: tuple[GuessReview, ...]
    seats: tuple[SeatReview, ...]
    par: float | None
    """Solo, up to 4 digits: the solver's mean number of guesses over every answer."""
