"""What a player can do in a game. HTTP and sockets both come here."""

from collections.abc import Callable

from django.utils.translation import gettext as _

from accounts.players import Player
from games import clock, store
from games.engine import Fault, IllegalMove, Position, solver
from games.models import Game, Seat
from games.refusals import MoveRefused, SignedOut
from hitblow_site.base.web.refusals import NotAllowed


def guess(game_id: str, player: Player, code: str, turn: int) -> Game:
    """Plays `code` for a player who has seen `turn` guesses. Sending it again changes nothing."""
    return _move(game_id, player, lambda position, seat: position.guess(seat, code, turn))


def resign(game_id: str, player: Player) -> Game:
    return _move(game_id, player, Position.resign)


def abort(game_id: str, player: Player) -> Game:
    """Calls off, with no loser, a room match whose other player has not come."""
    while True:
        game = store.load(game_id)
        require_seat(game, player)
        if not game.waiting:
            raise NotAllowed(_("A match can be called off only before its clock starts."))
        if store.advance(game, game.position.abort()):
            return game


def hint(game_id: str, player: Player) -> tuple[Game, solver.Advice]:
    """Works out a hint and marks the game. The mark comes first, so no game can end unmarked with its help."""
    game = store.load(game_id)
    seat = require_seat(game, player)
    if not game.traits.advise:
        raise NotAllowed(_("Hints are for solo and CPU games only."))
    if not game.running:
        raise MoveRefused(IllegalMove(Fault.GAME_OVER), game.rules)
    advice = game.traits.advise(game.position, seat.index)
    if game.hinted or store.update(game, hinted=True):
        return game, advice
    return hint(game_id, player)


def require_seat(game: Game, player: Player) -> Seat:
    if seat := game.seat_of(player):
        return seat
    if not player.user_id:
        raise SignedOut(_("You are signed out. If this game is yours, sign in to go on."))
    raise NotAllowed(_("You are not playing in this game."))


def _move(game_id: str, player: Player, move: Callable[[Position, int], Position]) -> Game:
    """Makes a move and saves it. Whoever loses a race for the row reads it again and decides again."""
    while True:
        game = store.load(game_id)
        seat = require_seat(game, player)
        game = clock.settle(game)
        if game.waiting:
            game = clock.arrive(game, seat)
        before = game.position
        try:
            after = move(before, seat.index)
        except IllegalMove as illegal:
            raise MoveRefused(illegal, game.rules) from None
        if after is before:
            return game
        if game.traits.reply and not after.outcome:
            after = game.traits.reply(game, after)
        if store.advance(game, after):
            return game
