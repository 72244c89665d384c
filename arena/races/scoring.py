"""What a game in a race is worth, and adding that to its entrant."""

from datetime import datetime

from django.conf import settings
from django.db.models import F

from arena.races.models import TRIES, Entrant, Race, Round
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


def next_code_at(game: Game) -> datetime | None:
    """When the player of a finished game may have another. An aborted game costs no wait."""
    return datetime.fromisoformat(game.prize["next_at"]) if game.prize else None


def settle(games: list[Game]) -> None:
    """Adds the solved games to their entrants. It needs no lock, since an entrant has one open game at most."""
    played = {game.pk: game for game in games if game.reason != Reason.ABORTED}
    scorers = []
    for game_id, entrant_id, points, solved in _TOTALS.rows(games=list(played)):
        game = played[game_id]
        earned = points_for(game)
        assert game.ended_at
        next_at = game.ended_at if earned else game.ended_at + settings.RACE_PENALTY
        game.prize = {"points": earned, "total": points + earned, "next_at": next_at.isoformat()}
        if earned:
            scorers.append(Entrant(entrant_id, points=points + earned, solved=solved + 1, scored_at=game.ended_at))
    save_each(scorers, "points", "solved", "scored_at")
    save_each(list(played.values()), "prize")


def prolong_waits(race: Race, since: datetime, until: datetime) -> None:
    """Stops the waits for an outage. The race gets that time back, so a wait that ran on would have cost nothing."""
    for game in Game.objects.filter(round__entrant__race=race, winner=None, prize__isnull=False):
        assert game.prize
        assert game.ended_at
        if (next_at := next_code_at(game)) and next_at > since and game.ended_at < until:
            prize = game.prize | {"next_at": (next_at + (until - max(since, game.ended_at))).isoformat()}
            Game.objects.filter(pk=game.pk).update(prize=prize, version=F("version") + 1)
