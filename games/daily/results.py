"""How a player, and everyone, has done in the dailies."""

from collections import Counter
from datetime import date

from django.db.models import Count
from django.utils import timezone

from accounts.players import Player
from games import store
from games.daily.days import ONE_DAY
from games.daily.history import History
from games.daily.models import Daily
from games.models import Game, Result, Seat


def game_of(player: Player, day: date) -> Game | None:
    seat = Seat.objects.of(player).filter(day=day).first()
    return store.load(seat.game_id) if seat else None


def late_game(player: Player) -> Game | None:
    """The player's game of yesterday, while it can still be finished."""
    day = Daily.today() - ONE_DAY
    game = game_of(player, day) if timezone.now() < Daily.closes_at(day) else None
    return game if game and game.running else None


def streak(player: Player) -> int:
    return History.of(player).streak


def distribution(day: date) -> Counter[int | None]:
    """How many solved the day's puzzle in each number of guesses. None counts those who did not."""
    counts = Counter[int | None]()
    for result, tries, count in (
        Seat.objects.finished().filter(day=day).values_list("result", "tries").annotate(Count("pk"))
    ):
        counts[tries if result == Result.WIN else None] += count
    return counts


def share_lines(game: Game) -> list[str]:
    """Each guess's pins, without its pegs. They say nothing of the answer to someone who does not know the guesses."""
    return [
        "⚫" * hits + "⚪" * blows + "➖" * (game.length - hits - blows) for _, (hits, blows) in game.position.history
    ]
