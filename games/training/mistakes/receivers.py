from typing import Any

from django.db.models import QuerySet
from django.dispatch import receiver

from games.engine.review import Review
from games.models import Game, Seat
from games.signals import emptying_seats, game_analysed
from games.training.mistakes import schedule
from games.training.mistakes.models import Mistake


@receiver(game_analysed)
def collect_mistakes(game: Game, review: Review, **kwargs: Any) -> None:
    schedule.collect(game, review)


@receiver(emptying_seats)
def erase_mistakes(seats: QuerySet[Seat], **kwargs: Any) -> None:
    """Those of a match would otherwise outlive their player."""
    Mistake.objects.filter(seat__in=seats).delete()
