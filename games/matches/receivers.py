from typing import Any

from django.dispatch import receiver

from accounts.presence import nudge
from games.matches import ratings
from games.models import MATCHES, Game
from games.signals import game_ended


@receiver(game_ended)
def settle_match(game: Game, **kwargs: Any) -> None:
    if game.mode in MATCHES:
        ratings.apply(game)
        nudge(*(seat.user_id for seat in game.seated))
