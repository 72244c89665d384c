import secrets
from collections.abc import Callable, Sequence
from typing import ClassVar, ParamSpec, TypeVar

from django.conf import settings
from django.db import IntegrityError
from django.utils import translation

from accounts import logins, presence
from accounts.logins import Login
from accounts.models import Connection
from accounts.players import Player
from hitblow_site.base.background import pools
from hitblow_site.base.background.heartbeat import PROCESS
from hitblow_site.base.realtime.batching import Batched
from hitblow_site.base.realtime.sockets import Socket

P = ParamSpec("P")
Item = TypeVar("Item")
Result = TypeVar("Result")

_identify = Batched(logins.identify, pools.GENERAL)
_arrive = Batched(presence.arrive, pools.GENERAL)
_leave = Batched(presence.leave, pools.GENERAL)


def batched_action(
    work: Callable[[list[Item]], Sequence[Result | Exception]], pool: pools.DatabasePool
) -> Batched[tuple[Login | None, Item], Result]:
    """For `PlayerSocket.act_in`. It checks a batch's logins together, and gives `work` the items of those that last."""

    def checked(requests: list[tuple[Login | None, Item]]) -> list[Result | Exception]:
        ended = logins.ended({login for login, _item in requests if login})
        results = iter(work([item for login, item in requests if login not in ended]))
        return [logins.signed_out() if login in ended else next(results) for login, _item in requests]

    return Batched(checked, pool)


class PlayerSocket(Socket):
    """A socket that knows its player, counts them as online, and acts only while their login lasts."""

    connection_ids: ClassVar[set[str]] = set()
    """This process's, from before the row is written until just before it is deleted."""

    player = Player()
    login: Login | None = None
    connection_id = ""

    async def authorize(self) -> str:
        """Refuses `self.player`, or returns the name of the group to join."""
        raise NotImplementedError

    def require_may_act(self) -> None:
        """Refuses a client that may only watch. It runs on the event loop, so it makes no query."""

    async def act_in(self, batch: Batched[tuple[Login | None, Item], Result], item: Item) -> Result:
        """Does what a frame asks for, together with other sockets' frames of its kind."""
        self.require_may_act()
        return await batch((self.login, item))

    async def act(self, action: Callable[P, Result], *args: P.args, **kwargs: P.kwargs) -> Result:
        """Does what a frame asks for by itself, on a database thread. This is for what is rare, or slow."""

        def checked() -> Result:
            if self.login and logins.ended([self.login]):
                raise logins.signed_out()
            return action(*args, **kwargs)

        self.require_may_act()
        return await pools.GENERAL.run(checked)

    async def admit(self) -> str:
        # Not Channels' AuthMiddleware, which queues every connection on one shared thread.
        if session_key := self.request.COOKIES.get(settings.SESSION_COOKIE_NAME):
            self.player, self.login, language = await _identify(session_key)
            if language:
                translation.activate(language)
        group = await self.authorize()
        if self.login:
            self.connection_id = secrets.token_hex(8)
            self.connection_ids.add(self.connection_id)
            try:
                await _arrive(Connection(self.connection_id, user_id=self.login.user_id, group=group, process=PROCESS))
            except IntegrityError:  # the account was deleted a moment ago
                raise logins.signed_out() from None
        return group

    async def closed(self) -> None:
        if self.connection_id:
            self.connection_ids.discard(self.connection_id)
            await _leave(self.connection_id)
