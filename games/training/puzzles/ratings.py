"""Moves the puzzle rating, and reads it for the pages."""

from dataclasses import asdict
from typing import Any

from accounts.leaderboard import Leaderboard
from accounts.players import Player
from games.engine.puzzles import rating as model
from games.models import Game, Seat
from games.models.seat import SeatQuerySet
from games.training.puzzles import stored
from games.training.puzzles.models import MODE, PuzzleRating
from hitblow_site.base.web.charts import Chart

CHART_PUZZLES = 100


def of(player: Player) -> PuzzleRating:
    """The player's rating, or a newcomer's that is not stored."""
    return PuzzleRating.objects.of(player).first() or PuzzleRating(**asdict(player))


def locked(player: Player) -> PuzzleRating:
    """The player's stored rating, new or not, held until the transaction ends."""
    return PuzzleRating.objects.of(player).select_for_update().get_or_create(defaults=asdict(player))[0]


def judge(game: Game, solved: bool) -> None:
    """Rates a puzzle's first try, and notes the run in `game.extras` for the caller to save. Later tries do nothing.

    Call it in the transaction that has just written the game's next version. Of two tries at once only one can
    write that, and the other then reads the seat again and finds it judged.
    """
    [seat] = game.seated
    if not game.rated or seat.rating_change is not None:
        return
    rating, puzzle = locked(Player(seat.user_id, seat.guest)), stored.puzzle_in(game)
    rating.mean, rating.deviation = model.rate(rating.skill, puzzle.rules, puzzle.grade, solved)
    seat.rating, seat.rating_change = rating.value, round(rating.mean) - rating.value
    rating.value = round(rating.mean)
    rating.played += 1
    rating.solved += solved
    rating.run = rating.run + 1 if solved else 0
    rating.best_run = max(rating.best_run, rating.run)
    rating.save()
    seat.save(update_fields=["rating", "rating_change"])
    stored.extras(game)["run"] = rating.run


def chart(player: Player) -> Chart | None:
    """The rating before the latest puzzles, and after each."""
    judged = seats_of(player).filter(rating_change__isnull=False).order_by("-pk")
    rows: list[Any] = list(judged.values_list("game__created_at", "rating", "rating_change")[:CHART_PUZZLES])[::-1]
    if not rows:
        return None
    return Chart([rows[0][:2], *((when, before + change) for when, before, change in rows)])


def leaderboard() -> Leaderboard:
    """The accounts that have solved a rated puzzle."""
    ranked = PuzzleRating.objects.filter(user__isnull=False, solved__gt=0)
    return Leaderboard("-value", ranked, ranked.none())


def seats_of(player: Player) -> SeatQuerySet:
    return Seat.objects.of(player).filter(mode=MODE)
