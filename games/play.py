"""What a player can do in a game. HTTP and sockets both come here."""

from collections.abc import Callable, Sequence
from typing import NamedTuple, Self

from django.utils.translation import gettext_lazy as _

from accounts.players import Player
from games import clock, store
from games.engine import Position, solver
from games.models import Game, Seat
from games.refusals import NoSuchGame, SignedOut, refusing_moves
from hitblow_site.base.db.batches import only
from hitblow_site.base.web.refusals import NotAllowed, Refusal


class Move(NamedTuple):
    game_id: str
    player: Player
    make: Callable[[Position, int], Position]
    """Gives the next position, from the present one and the player's seat."""

    @classmethod
    def guess(cls, game_id: str, player: Player, code: str, turn: int) -> Self:
        return cls(game_id, player, lambda position, seat: position.guess(seat, code, turn))


def guess(game_id: str, player: Player, code: str, turn: int) -> Game:
    """Plays `code` for a player who has seen `turn` guesses. Sending it again changes nothing."""
    return only(make_all([Move.guess(game_id, player, code, turn)]))


def set_secret(game_id: str, player: Player, code: str) -> Game:
    """Sets the code that the player's opponent has to find. Sending it again changes nothing."""
    return only(make_all([Move(game_id, player, lambda position, seat: position.set_secret(seat, code))]))


def draw_secret(game_id: str, player: Player) -> Game:
    """Sets a random code for a player who has none yet."""

    def draw(position: Position, seat: int) -> Position:
        return position.set_secret(seat, position.secret_of(seat) or position.rules.draw(store.RANDOM))

    return only(make_all([Move(game_id, player, draw)]))


def own_secret(game_id: str, player: Player) -> str | None:
    """The code that this player has set. It is the only way out of the server for a running game's secret."""
    game = store.load(game_id)
    with refusing_moves(game.rules):
        return game.position.secret_of(require_seat(game, player).index) or None


def resign(game_id: str, player: Player) -> Game:
    return only(make_all([Move(game_id, player, Position.resign)]))


def make_all(moves: Sequence[Move]) -> list[Game | Refusal]:
    """Makes moves in any number of games with one read and one write, and gives each its game or its refusal.

    A move that loses a race for its game, or that is not the first here in its game, is decided again in a
    further round, on a new read.
    """
    results: dict[int, Game | Refusal] = {}
    while waiting := [number for number in range(len(moves)) if number not in results]:
        firsts = {moves[number].game_id: number for number in reversed(waiting)}
        games = {game.pk: game for game in store.load_many(firsts)}
        changes = []
        for game_id, number in firsts.items():
            try:
                game, after = _decide(moves[number], games.get(game_id))
            except Refusal as refusal:
                results[number] = refusal
                continue
            if after:
                changes.append((game, after))
            else:
                results[number] = game
        results |= {firsts[game.pk]: game for game in store.advance_all(changes)}
    return [results[number] for number in range(len(moves))]


def _decide(move: Move, game: Game | None) -> tuple[Game, Position | None]:
    """The game as it stands and the position to save, or None for a move that is already there."""
    if game is None:
        raise NoSuchGame
    seat = require_seat(game, move.player)
    game = clock.settle(game)
    if game.waiting:
        game = clock.arrive(game, seat)
    before = game.position
    with refusing_moves(game.rules):
        after = move.make(before, seat.index)
    if after is before:
        return game, None
    return game, game.traits.reply(game, after) if game.traits.reply and not after.outcome else after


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
    with refusing_moves(game.rules):
        game.position.require_guessing()
    advice = game.traits.advise(game.position, seat.index)
    if game.hinted or store.update(game, hinted=True):
        return game, advice
    return hint(game_id, player)


def require_seat(game: Game, player: Player) -> Seat:
    if seat := game.seat_of(player):
        return seat
    raise not_playing(player)


def not_playing(player: Player) -> NotAllowed:
    if not player.user_id:
        return SignedOut(_("You are signed out. If this game is yours, sign in to go on."))
    return NotAllowed(_("You are not playing in this game."))
