"""Who may look at a game. Every entry point asks here: the page, the API, the socket and the review."""

from django.utils.translation import gettext as _

from accounts.players import Player
from games import store
from games.models import Game, Seat
from hitblow_site.base.web.refusals import NotAllowed


def visible_game(game_id: str, viewer: Player) -> Game:
    game = store.load(game_id)
    if game.seat_of(viewer):
        return game
    if game.running and not game.traits.watchable:
        raise NotAllowed(_("Only its players can see this game until it ends. If it is yours, sign in."))
    if (spoiler := game.spoiler) and not Seat.objects.of(viewer).finished().filter(spoiler.same_answer).exists():
        raise NotAllowed(spoiler.message)
    return game
