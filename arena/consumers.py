"""The socket of an event's page. Wins are many and viewers more, so standings are read on a timer, once for all."""

import time
from collections.abc import Collection

from django.utils import translation
from django.utils.translation import gettext as _

from accounts import friends
from accounts.consumers import PlayerSocket
from accounts.models import User
from arena import live_standings
from arena.live_standings import View
from hitblow_site.base.background import pools
from hitblow_site.base.web.refusals import NotFound, SignInRequired


class EventSocket(PlayerSocket):
    """One viewer of one page of an event's standings. Opening it reads none of them: the next round brings them."""

    view: View

    async def authorize(self) -> str:
        asked, user_id, circle = self.scope["url_route"]["kwargs"], self.player.user_id, None
        if asked["who"] == "friends":
            if not user_id:
                raise SignInRequired(_("Sign in to do that."))
            circle = frozenset(await pools.GENERAL.run(friends.circle_of, User(pk=user_id)))
        self.view = View(int(asked["event_id"]), int(asked["page"]), user_id, circle)
        return f"event.{self.view.event_id}"


async def update_all(sockets: Collection[EventSocket]) -> None:
    """Sends each socket its standings, if they have changed."""
    read_at = time.monotonic()
    found = await pools.TICKER.run(live_standings.read, {socket.view for socket in sockets})
    for socket in sockets:
        if standings := found.get(socket.view):
            await socket.show({"type": "standings", **standings}, read_at)
        else:
            with translation.override(socket.language):
                await socket.drop(NotFound(_("There is nothing at this address. Check the link for typos.")))
