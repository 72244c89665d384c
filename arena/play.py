"""Starting an Arena game. From there on it is a game like any other, until its mode settles it."""

from contextlib import suppress

from django.db import IntegrityError
from django.utils.translation import gettext as _

from accounts.models import User
from accounts.players import Player
from arena.modes import ARENA
from games import play, store
from games.engine import Rules
from games.models import Game, Seat
from games.refusals import GameOpen
from hitblow_site.base.web.refusals import Refusal


def open_game(user: User) -> Game | None:
    seat = user.seats.open().filter(mode=ARENA.name).select_related("game").first()
    return seat.game if seat else None


def start(user: User, rules: Rules, replace: bool = False) -> Game:
    """`replace` gives up the open game, whichever that is."""
    if replace and (old := open_game(user)):
        _give_up(old, user)
    try:
        return store.create(ARENA, rules, [Seat(user=user)])
    except IntegrityError:
        old = open_game(user)
        message = _("You already have an Arena game open. Finish it or give it up first.")
        raise GameOpen(message, game=old.pk if old else None) from None


def start_instead_of(user: User, rules: Rules, game_id: str) -> Game:
    """Starts a game, giving up the open one only if it is `game_id`. Asking twice leads to the same new game."""
    if (old := open_game(user)) and old.pk == game_id:
        _give_up(old, user)
    try:
        return start(user, rules)
    except GameOpen:
        if (game := open_game(user)) and game.rules == rules and not game.turn:
            return game
        raise


def _give_up(game: Game, user: User) -> None:
    with suppress(Refusal):  # it has just ended on another device
        play.resign(game.pk, Player(user.pk))
