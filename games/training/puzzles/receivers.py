from typing import Any

from django.db.models import F
from django.dispatch import receiver

from accounts.models import User
from accounts.players import Player
from games.models import Game
from games.signals import handing_over
from games.training.puzzles import ratings
from games.training.puzzles.models import PuzzleRating


@receiver(handing_over)
def hand_over_rating(user: User, guest: str, **kwargs: Any) -> None:
    """Keeps the account's rating if a try has moved it, and otherwise the guest's. The other's puzzles turn unrated."""
    visitor, account = Player(guest=guest), Player(user.pk)
    guests = PuzzleRating.objects.of(visitor)
    if not guests.exists():
        return
    for player in (visitor, account):  # a try that is under way must read its seat again
        Game.objects.filter(pk__in=ratings.seats_of(player).open().values("game")).update(version=F("version") + 1)
    _drop_rating(visitor if PuzzleRating.objects.of(account).filter(played__gt=0).exists() else account)
    guests.update(user=user, guest="")


def _drop_rating(player: Player) -> None:
    seats = ratings.seats_of(player)
    Game.objects.filter(pk__in=seats.values("game"), rated=True).update(rated=False, version=F("version") + 1)
    seats.update(rating=None, rating_change=None, one_at_a_time="")
    PuzzleRating.objects.of(player).delete()
