from typing import Any

from django.db.models.signals import post_delete
from django.dispatch import receiver

from accounts.models import User
from arena import awards, fair_play, tallies
from arena.models import Event, Total
from games.models import Game, Mode
from games.signals import game_ended


@receiver(game_ended)
def settle_arena_game(game: Game, **kwargs: Any) -> None:
    if game.mode != Mode.ARENA or not (user_id := game.seated[0].user_id):
        return
    User.objects.lock(user_id)
    if game.winner is not None:
        awards.grant(game, user_id)
        fair_play.flag_if_too_fast(user_id)
    tallies.record_level(user_id, game.length)


@receiver(post_delete, sender=Event)
def drop_standings(instance: Event, **kwargs: Any) -> None:
    """Only the event's own standings go with it. Its awards keep their points."""
    Total.objects.filter(period=Total.event_period(instance.pk)).delete()
