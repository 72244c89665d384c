from typing import Any

from django.db.models import Count, Min, Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts.players import Player
from games.training.mistakes import retries, schedule, showing
from games.training.mistakes.retries import Retry
from games.views.board import board_context


@never_cache
@require_safe
def worst_first(request: HttpRequest) -> HttpResponse:
    """The player's worst mistake that is due, or why there is none."""
    player = Player.of(request)
    turn = schedule.next_turn(player)
    if turn.retry:
        return render(request, "mistakes/board.html", _board(turn.retry, player) | {"due": turn.due})
    resting = Q(cleared_at=None, due_at__gt=timezone.now())
    tally = schedule.mistakes_of(player).aggregate(
        cleared=Count("cleared_at"), resting=Count("pk", filter=resting), back_at=Min("due_at", filter=resting)
    )
    context = {"obstacle": turn.obstacle, "unanalysed": schedule.unanalysed(player), "days": schedule.RECENT.days}
    return render(request, "mistakes/none.html", context | tally)


@never_cache
@require_safe
def retry(request: HttpRequest, game_id: str, seat: int, number: int) -> HttpResponse:
    """One position, as a review links to it."""
    player = Player.of(request)
    return render(request, "mistakes/board.html", _board(retries.find(game_id, seat, number, player), player))


def _board(retry: Retry, player: Player) -> dict[str, Any]:
    """The game's own board, as it stood for the seat that guessed."""
    position = showing.position(retry)
    return board_context(retry.game, player) | {
        "game": {"pk": retry.game.pk, "running": True, "in_colors": retry.game.in_colors},
        "seat": True,
        "setup": {"game": position.pop("board"), "seat": 0, "traits": {"live": False, "hints": False}},
        "position": position,
    }
