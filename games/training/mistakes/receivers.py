from typing import Any

from django.dispatch import receiver

from accounts.models import User
from accounts.signals import account_closed
from games.engine.review import Review
from games.models import Game
from games.signals import game_analysed
from games.training.mistakes import schedule
from games.training.mistakes.models import Mistake


@receiver(game_analysed)
def collect_mistakes(game: Game, review: Review, **kwargs: Any) -> None:
    schedule.collect(game, review)


@receiver(account_closed)
def erase_mistakes(user: User, **kwargs: Any) -> None:
    """Those of a match would outlive their player. This app is listed above games, which then empties the seat."""
    Mistake.objects.filter(seat__user=user).delete()
