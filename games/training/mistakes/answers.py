"""Takes an answer to a position: judges it, records it, and says how much of the best guess may be shown."""

from typing import NamedTuple

from accounts.players import Player
from games import analysis
from games.engine.review import GuessReview
from games.training.mistakes import schedule
from games.training.mistakes.models import Mistake
from games.training.mistakes.retries import Retry


class Answer(NamedTuple):
    played: GuessReview
    offered: GuessReview | None
    shows_best: bool
    mistake: Mistake | None
    """None if nothing was recorded, as in someone else's game."""

    @property
    def well(self) -> bool:
        return self.offered is not None and not self.offered.verdict.is_mistake


def answer(retry: Retry, player: Player, code: str | None, reveal: bool) -> Answer:
    """`code` is a valid guess, or None. Asking to see the best guess counts as a miss."""
    result = Answer(retry.reviewed(), retry.judge(code) if code else None, reveal, None)
    seat = retry.game.seated[retry.seat]
    if seat.belongs_to(player):
        analysis.of(retry.game, seat)  # they may have come before the job that finds their mistakes
        result = result._replace(mistake=schedule.record(seat, retry.number, result.well and not reveal))
    return result._replace(shows_best=reveal or result.well)
