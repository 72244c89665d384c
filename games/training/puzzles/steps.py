"""Gives a player the steps of their puzzle. Taking one while it runs counts as a miss."""

from functools import lru_cache

from django.db import transaction
from django.utils.translation import gettext as _

from accounts.players import Player
from games import play, store
from games.engine import puzzles
from games.engine.puzzles import Puzzle, Step
from games.models import Game
from games.thinking import think
from games.training.puzzles import ratings, stored
from hitblow_site.base.web.refusals import BadInput


@lru_cache(maxsize=128)
def of(puzzle: Puzzle) -> list[Step]:
    """Works on the solver's threads. Cached, because a player asks for the steps one by one."""
    return think(puzzles.explain, puzzle.rules, puzzle.clues)


def take(game_id: str, player: Player, number: int) -> Game:
    """Opens the steps up to `number`. The miss is saved before any step leaves the server."""
    while True:
        game = own_game(game_id, player)
        count = len(of(stored.puzzle_in(game)))
        if number not in range(count):
            raise BadInput(_("This puzzle has steps 0 to %(last)d.") % {"last": count - 1})
        if not game.running or number < stored.extras(game)["steps_taken"] or _mark(game, number + 1, count):
            return game


def follows_on(game: Game, number: int) -> bool:
    """Whether this is the step after the last one taken. The solver found it with the first, and it can be new once."""
    extras = stored.extras(game)
    return game.running and number == extras["steps_taken"] and bool(extras.get("more_steps"))


def known(game: Game) -> list[Step]:
    """The steps that have been taken or, once the puzzle is over, all of them."""
    taken = stored.extras(game)["steps_taken"] if game.running else None
    return [] if taken == 0 else of(stored.puzzle_in(game))[:taken]


def own_game(game_id: str, player: Player) -> Game:
    game = store.load(game_id)
    play.require_seat(game, player)
    return game


@transaction.atomic
def _mark(game: Game, taken: int, count: int) -> bool:
    """False if someone else has changed the game. The first write locks it before the rating, as an answer does."""
    if not store.update(game, hinted=True):
        return False
    ratings.judge(game, solved=False)
    return store.update(game, extras=stored.extras(game) | {"steps_taken": taken, "more_steps": taken < count})
