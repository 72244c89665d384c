from typing import Any

from django.http import HttpRequest

from accounts.players import Player, spend_limit
from games.access import explains_suspension
from games.engine.puzzles import Puzzle
from games.snapshot import snapshot
from games.training.puzzles import steps, stored, wording
from hitblow_site.base.web.api import endpoint, payload_of


@endpoint("POST")
@explains_suspension
def take_step(request: HttpRequest, game_id: str) -> dict[str, Any]:
    number, player = payload_of(request).get("step", int), Player.of(request)
    if not steps.follows_on(steps.own_game(game_id, player), number):
        spend_limit(request, "solver")
    game = steps.take(game_id, player, number)
    return _described(stored.puzzle_in(game), number) | {"game": snapshot(game)}


@endpoint("GET")
@explains_suspension
def known_steps(request: HttpRequest, game_id: str) -> dict[str, Any]:
    spend_limit(request, "solver")
    game = steps.own_game(game_id, Player.of(request))
    return {"steps": [_described(stored.puzzle_in(game), number) for number in range(len(steps.known(game)))]}


def _described(puzzle: Puzzle, number: int) -> dict[str, Any]:
    step = steps.of(puzzle)[number]
    return {
        "step": number,
        "last": bool(step.answer),
        "rows": sorted(step.reason.rows),
        "ruled_out": [{"place": place, "symbol": symbol} for place, symbol in step.ruled_out],
        "placed": [{"place": place, "symbol": symbol} for place, symbol in step.placed],
        "reason": step.reason.name,
        "text": wording.why(puzzle, step),
        "ruled_out_text": wording.ruled_out(puzzle.rules, step),
    }
