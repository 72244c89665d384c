"""How the demo's players guess, and how their games get a past."""

from datetime import timedelta
from random import Random

from django.db.models import F

from games import store
from games.engine import Position
from games.engine.solver.clues import Knowledge
from games.models import Game


def solve(game: Game, random: Random) -> None:
    """Plays a game to its end and saves it in one write, since a write for each guess would slow the demo's start."""
    store.advance(game, played_out(game.position, random))


def played_out(position: Position, random: Random) -> Position:
    """Each guess could be the answer, which is also how the normal CPU plays."""
    while (seat := position.to_move) is not None:
        known = Knowledge.of(position.rules, position.history)
        code = known.space.unpack(known.candidates[random.randrange(known.count)])
        position = position.guess(seat, code, position.turn)
    return position


def date_back(game: Game, days: int) -> None:
    ago = timedelta(days=days)
    Game.objects.filter(pk=game.pk).update(created_at=F("created_at") - ago, ended_at=F("ended_at") - ago)
