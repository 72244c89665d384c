from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from accounts.players import Player, spend_limit
from games import modes, start
from games.access import explains_suspension, spoiler_for, visible_game
from games.engine import CLASSIC, REPEATS
from games.formats import Format
from games.models import Game
from games.snapshot import snapshot
from hitblow_site.base.web.payload import Payload

REPEATS_COOKIE = "repeats"


@never_cache
@require_safe
@explains_suspension
def board(request: HttpRequest, game_id: str) -> HttpResponse:
    player = Player.of(request)
    game = visible_game(game_id, player)
    return render(request, game.traits.board, board_context(game, player))


def board_context(game: Game, player: Player) -> dict[str, Any]:
    """What games/board.html needs, for any page that holds a board."""
    seat = game.seat_of(player)
    traits = {"live": game.traits.live, "hints": game.traits.hints}
    return {
        "game": game,
        "format": Format.of(game),
        "seat": seat,
        "spoiler": spoiler_for(game, player),
        "seats": sorted(game.seated, key=lambda each: each != seat),  # one's own comes first
        "intro": "intro" if game.in_colors else "digits_intro",  # the cookie that says it has been read
        "places": range(1, game.length + 1),
        "keys": sorted(game.symbols, key=lambda symbol: symbol == "0"),  # as on a keyboard
        "setup": {"game": snapshot(game), "seat": seat.index if seat else None, "traits": traits},
    }


@require_POST
def new(request: HttpRequest) -> HttpResponse:
    """The buttons that lead straight to a board."""
    form, mode = request.POST, request.POST.get("mode", "")
    repeats = request.COOKIES.get(REPEATS_COOKIE) == "on" and mode in modes.names(lambda each: each.repeats_switch)
    rules = start.digit_rules(form["digits"]) if form.get("digits") else REPEATS if repeats else CLASSIC
    spend_limit(request, "games")
    return redirect(start.new_game(Player.enrol(request), mode, rules, Payload(form)))
