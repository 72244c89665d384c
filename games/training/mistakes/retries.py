"""The position before one guess of a finished game, and who may try it."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from django.urls import reverse
from django.utils.translation import gettext as _

from accounts.players import Player
from games import analysis, modes, store
from games.access import visible_game
from games.engine import History, Score
from games.engine.review import GuessReview, review_instead
from games.models import Game, Seat
from games.thinking import think
from games.training.mistakes.refusals import NoSuchPosition, PositionInPlay
from hitblow_site.base.web.refusals import NotAllowed, Refusal

MOST_RUNNING = 50
"""How many of a player's running games are compared with a position, the latest first."""


@dataclass(frozen=True)
class Retry:
    game: Game
    seat: int
    number: int
    """The guess's row in the review, counted from 1."""

    def get_absolute_url(self) -> str:
        return reverse("retry", args=[self.game.pk, self.seat, self.number])

    @cached_property
    def hunters(self) -> tuple[int, ...]:
        """The seats that took turns at this code."""
        position = self.game.position
        return next((seats for seats in position.variant.hunts(position) if self.seat in seats), ())

    @property
    def contested(self) -> bool:
        return len(self.hunters) > 1

    @cached_property
    def history(self) -> History:
        return self.game.position.clues(self.seat)

    @property
    def rows(self) -> History:
        """What the board showed before the guess."""
        return self.history[: self.number - 1]

    @property
    def played(self) -> str:
        return self.history[self.number - 1][0]

    @property
    def exists(self) -> bool:
        """Whether the seat made this guess, and missed. A winning guess would show the answer."""
        if not (self.hunters and 1 <= self.number <= len(self.history)):
            return False
        mover = self.hunters[(self.number - 1) % len(self.hunters)]
        return mover == self.seat and self.played != self.game.position.target(self.seat)

    def reviewed(self) -> GuessReview:
        """The guess that was played, as the review has it. It waits for the solver, so call it in no transaction."""
        guesses = analysis.review_of(self.game.position).guesses
        return next(guess for guess in guesses if (guess.seat, guess.number) == (self.seat, self.number))

    def judge(self, code: str) -> GuessReview:
        """What the review would have said of `code` here. It too waits for the solver."""
        return think(review_instead, self.game.rules, self.history, len(self.hunters), self.number, code)


def find(game_id: str, seat: int, number: int, viewer: Player) -> Retry:
    """A position for anyone who may read its review."""
    retry = Retry(visible_game(game_id, viewer), seat, number)
    if retry.game.running:
        raise NotAllowed(_("A game can be reviewed once it has ended."))
    if not retry.exists:
        raise NoSuchPosition(game_id)
    if refusal := obstacle(retry, games_that_count(viewer)):
        raise refusal
    return retry


def games_that_count(player: Player) -> list[Game]:
    """The player's running games in which the solver may not help. A puzzle is no hunt, and is left out."""
    seats = Seat.objects.of(player).open().filter(mode__in=modes.names(lambda mode: mode.reviewed and not mode.hints))
    ids = list(seats.order_by("-pk").values_list("game", flat=True)[:MOST_RUNNING])
    return list(store.load_many(ids)) if ids else []


def obstacle(retry: Retry, running: Sequence[Game]) -> Refusal | None:
    """Says why a position must wait, if it must: its game is under embargo, or it could help in one of `running`."""
    twin = next((game for game in running if _looks_like(retry, game)), None)
    return analysis.embargo_on(retry.game) or (PositionInPlay(twin.pk) if twin else None)


def _looks_like(retry: Retry, game: Game) -> bool:
    """Compares the scores alone, because the same rows in other colors or in another order would help as much."""
    old = retry.game
    if not retry.rows or (old.symbols, old.length, old.repeats) != (game.symbols, game.length, game.repeats):
        return False
    return any(_scores(game.position.clues(seat.index)) == _scores(retry.rows) for seat in game.seated)


def _scores(rows: History) -> list[Score]:
    """A guess that was repeated counts once."""
    return sorted(Score(*score) for score in dict(rows).values())
