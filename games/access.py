"""Who may look at a game. Every entry point asks here: the page, the API, the socket and the review."""

from collections.abc import Callable
from functools import wraps
from typing import TypeVar

from django.contrib.auth import SESSION_KEY
from django.http import HttpRequest
from django.utils.translation import gettext as _

from accounts.models import User
from accounts.players import Player
from games import store
from games.models import Game, Seat
from games.modes import Spoiler
from games.refusals import SignedOut
from hitblow_site.base.web.refusals import NotAllowed

T = TypeVar("T")


def visible_game(game_id: str, viewer: Player) -> Game:
    return require_visible(store.load(game_id), viewer)


def require_visible(game: Game, viewer: Player) -> Game:
    if game.seat_of(viewer):
        return game
    if game.running and not game.traits.watchable:
        if viewer.user_id:
            raise NotAllowed(_("Only its players can see this game until it ends."))
        raise SignedOut(_("Only its players can see this game until it ends. If it is yours, sign in."))
    if game.hidden and (spoiler := spoiler_for(game, viewer)):
        raise NotAllowed(spoiler.message, way_on=spoiler.way_on)
    return game


def spoiler_for(game: Game, viewer: Player) -> Spoiler | None:
    """Says what the game would spoil for this viewer, if anything."""
    spoiler = None if game.seat_of(viewer) else game.spoiler
    if spoiler is None or viewer == spoiler.author:
        return None
    return None if Seat.objects.of(viewer).finished().filter(spoiler.same_answer).exists() else spoiler


def explains_suspension(view: Callable[..., T]) -> Callable[..., T]:
    """Tells a suspended player why they are refused. Django treats them as merely signed out."""

    @wraps(view)
    def explaining(request: HttpRequest, game_id: str) -> T:
        try:
            return view(request, game_id)
        except SignedOut as refusal:
            if User.objects.filter(pk=request.session.get(SESSION_KEY, 0), is_active=False).exists():
                refusal.message = _("Staff have suspended this account. If you think that is a mistake, write to us.")
            raise

    return explaining
