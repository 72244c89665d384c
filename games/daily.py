"""The daily puzzle: one answer for everyone, one game each."""

from collections import Counter
from datetime import date, timedelta

from django.db import IntegrityError
from django.db.models import Count
from django.utils import timezone

from accounts.players import Player
from games import store
from games.engine import REPEATS
from games.models import Daily, Game, Mode, Result, Seat

ONE_DAY = timedelta(days=1)


def today() -> date:
    return timezone.localdate(timezone=timezone.get_default_timezone())


def game_of(player: Player, day: date) -> Game | None:
    seat = Seat.objects.of(player).filter(day=day).first()
    return store.load(seat.game_id) if seat else None


def start(player: Player) -> Game:
    """Today's game, which may have been begun or finished already."""
    day = today()
    daily, _ = Daily.objects.get_or_create(day=day, defaults={"answer": REPEATS.draw(store.RANDOM)})
    seats = [Seat.for_player(player)]
    try:
        return store.create(Mode.DAILY, REPEATS, seats, daily.answer, day=day, deadline=Daily.closes_at(day))
    except IntegrityError:
        return store.load(Seat.objects.of(player).get(day=day).game_id)


def streak(player: Player) -> int:
    """Days won in a row, up to the latest. Today's does not break it while it can still be won."""
    played = Seat.objects.of(player).filter(mode=Mode.DAILY, day__isnull=False)
    results = dict(played.values_list("day", "result"))
    day = today()
    if not results.get(day):
        day -= ONE_DAY
    if results.get(day) == Result.OPEN:  # begun before midnight, and in its last hour
        day -= ONE_DAY
    count = 0
    while results.get(day - count * ONE_DAY) == Result.WIN:
        count += 1
    return count


def distribution(day: date) -> Counter[int | None]:
    """How many solved the day's puzzle in each number of guesses. None counts those who did not."""
    counts = Counter[int | None]()
    for result, tries, count in (
        Seat.objects.finished().filter(day=day).values_list("result", "tries").annotate(Count("pk"))
    ):
        counts[tries if result == Result.WIN else None] += count
    return counts


def share_lines(game: Game) -> list[str]:
    """Pins without pegs. They say nothing of the answer to someone who does not know the guesses."""
    return [
        "⚫" * hits + "⚪" * blows + "➖" * (game.length - hits - blows) for _, (hits, blows) in game.position.history
    ]
