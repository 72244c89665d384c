from typing import Any

from django.db.models import F
from django.dispatch import receiver

from accounts.models import User
from accounts.players import Player
from accounts.signals import guest_claimed
from games.models import Game
from games.training.puzzles import ratings
from games.training.puzzles.models import PuzzleRating


@receiver(guest_claimed)
def hand_over_rating(user: User, guest: str, **kwargs: Any) -> None:
    """An account with no puzzle rating takes the guest's. One that has its own keeps it, and the guest's puzzles
    come along unrated. This runs while the seats are still the guest's, since the app is installed before `games`.
    """
    guests = PuzzleRating.objects.of(Player(guest=guest))
    if not PuzzleRating.objects.filter(user=user).exists():
        guests.update(user=user, guest="")
        return
    seats = ratings.seats_of(Player(guest=guest))
    Game.objects.filter(pk__in=seats.values("game"), rated=True).update(rated=False, version=F("version") + 1)
    seats.update(rating=None, rating_change=None, one_at_a_time="")
    guests.delete()
