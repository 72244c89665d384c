"""What a game in a race is worth, and adding that to its entrant."""

from datetime import datetime

from django.conf import settings

from arena.races.models import TRIES, Entrant, Round
from games.engine import Reason
from games.models import Game
from hitblow_site.base.db.batches import save_each
from hitblow_site.base.db.compiled import Compiled
from hitblow_site.base.db.json_ids import JsonIds

_TOTALS = Compiled(
    Round.objects.filter(game__in=JsonIds.param("games", str)).values_list(
        "game", "entrant", "entrant__points", "entrant__solved"
    )
)


def points_for(game: Game) -> int:
    return 0 if game.winner is None else TRIES + 1 - game.turn


def next_code_at(game: Game) -> datetime:
    """When the player of a finished game may have another."""
    assert game.ended_at
    return game.ended_at + settings.RACE_PENALTY if game.winner is None else game.ended_at


def settle(games: list[Game]) -> None:
    """Adds the solved games to their entrants. It needs no lock, since an entrant has one open game at most."""
    played = {game.pk: game for game in games if game.reason != Reason.ABORTED}
    scorers = []
    for game_id, entrant_id, points, solved in _TOTALS.rows(games=list(played)):
        game = played[game_id]
        earned = points_for(game)
        game.prize = {"points": earned, "total": points + earned, "next_at": next_code_at(game).isoformat()}
        if earned:
            scorers.append(Entrant(entrant_id, points=points + earned, solved=solved + 1, scored_at=game.ended_at))
    save_each(scorers, "points", "solved", "scored_at")
    save_each(list(played.values()), "prize")
