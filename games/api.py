from typing import Any

from django.http import HttpRequest
from django.utils.translation import gettext as _

from accounts.players import Player, spend_limit
from games import clock, ending, play, start, store
from games.access import explains_suspension, visible_game
from games.engine.duel import Wait
from games.snapshot import Snapshot, snapshot
from hitblow_site.base.web.api import endpoint, payload_of
from hitblow_site.base.web.refusals import NotAllowed


@endpoint("GET")
def player(request: HttpRequest) -> dict[str, int | None]:
    """Says who is signed in, so that a page can tell whether it was drawn for someone else."""
    return {"id": Player.of(request).user_id}


@endpoint("POST", status=201)
def create(request: HttpRequest) -> Snapshot:
    body = payload_of(request)
    mode, rules = body.get("mode", str), start.requested_rules(body)
    spend_limit(request, "games")
    return snapshot(start.new_game(Player.enrol(request), mode, rules, body))


@endpoint("GET")
@explains_suspension
def show(request: HttpRequest, game_id: str) -> Snapshot:
    return snapshot(visible_game(game_id, Player.of(request)))


@endpoint("POST")
@explains_suspension
def guess(request: HttpRequest, game_id: str) -> Snapshot:
    body = payload_of(request)
    return snapshot(play.guess(game_id, Player.of(request), body.get("code", str), body.get("turn", int)))


@endpoint("GET", "POST")
@explains_suspension
def secret(request: HttpRequest, game_id: str) -> dict[str, Any]:
    """Tells the caller their own code, or sets it."""
    player = Player.of(request)
    if request.method == "GET":
        return {"code": play.own_secret(game_id, player)}
    body = payload_of(request)
    if body.get("draw", bool, False) and "code" not in body:
        return snapshot(play.draw_secret(game_id, player))
    return snapshot(play.set_secret(game_id, player, body.get("code", str)))


@endpoint("POST")
@explains_suspension
def resign(request: HttpRequest, game_id: str) -> Snapshot:
    return snapshot(play.resign(game_id, Player.of(request)))


@endpoint("POST")
@explains_suspension
def abort(request: HttpRequest, game_id: str) -> Snapshot:
    return snapshot(play.abort(game_id, Player.of(request)))


@endpoint("POST")
@explains_suspension
def hint(request: HttpRequest, game_id: str) -> dict[str, Any]:
    spend_limit(request, "solver")
    game, advice = play.hint(game_id, Player.of(request))
    why_wait = _("Wait: a new clue would help the CPU more than you. Repeat this:")
    return {
        "code": advice.code,
        "remaining": advice.candidates,
        "estimated": advice.estimated,
        "wait": why_wait if isinstance(advice, Wait) else None,
        "game": snapshot(game),
    }


@endpoint("GET")
@explains_suspension
def show_ending(request: HttpRequest, game_id: str) -> dict[str, Any]:
    """A board asks for this after it has drawn the result, so that neither a guess nor the result waits for it."""
    spend_limit(request, "endings")
    game = store.load(game_id)
    seat = play.require_seat(game, Player.of(request))
    if game.running:
        raise NotAllowed(_("This game has not ended yet."))
    return ending.describe(game, seat)


@endpoint("POST")
@explains_suspension
def arrive(request: HttpRequest, game_id: str) -> Snapshot:
    """Opening the game's socket says as much. This is for a board that cannot get one."""
    game = store.load(game_id)
    return snapshot(clock.arrive(game, play.require_seat(game, Player.of(request))))
