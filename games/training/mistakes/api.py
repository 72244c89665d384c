from typing import Any

from django.http import HttpRequest

from accounts.players import Player, spend_limit
from games.refusals import refusing_moves
from games.training.mistakes import answers, retries, schedule, showing
from hitblow_site.base.web.api import endpoint, payload_of


@endpoint("GET")
def next_position(request: HttpRequest) -> dict[str, Any]:
    turn = schedule.next_turn(Player.of(request))
    return {"due": turn.due, "position": turn.retry and showing.position(turn.retry)}


@endpoint("POST")
def answer(request: HttpRequest, game_id: str, seat: int, number: int) -> dict[str, Any]:
    """Takes a `code`, a wish to `reveal` the best guess, or both. A refused code spends and records nothing."""
    body, player = payload_of(request), Player.of(request)
    retry, reveal = retries.find(game_id, seat, number, player), body.get("reveal", bool, False)
    with refusing_moves(retry.game.rules):
        code = None if reveal and "code" not in body else retry.game.rules.parse(body.get("code", str))
    spend_limit(request, "solver")
    reply = showing.comparison(retry, answers.answer(retry, player, code, reveal))
    return reply | {"due": schedule.count_due(player)}
