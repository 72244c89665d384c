import secrets
from collections.abc import Callable
from typing import ClassVar, ParamSpec, TypeVar

from django.conf import settings
from django.contrib import auth
from django.contrib.sessions.backends.db import SessionStore
from django.utils import translation

from accounts import logins, presence
from accounts.models import Connection
from accounts.players import Player
from hitblow_site.base.background import pools
from hitblow_site.base.background.heartbeat import PROCESS
from hitblow_site.base.realtime.sockets import Socket

P = ParamSpec("P")
T = TypeVar("T")


class PlayerSocket(Socket):
    """A socket that knows its player, counts them as online, and acts only while their login lasts."""

    connection_ids: ClassVar[set[str]] = set()
    """This process's, from before the row is written until just before it is deleted."""

    player = Player()
    login: logins.Login | None = None
    connection: Connection | None = None

    def authorize(self) -> str:
        """Refuses `self.player`, or returns the name of the group to join. It runs on a database thread."""
        raise NotImplementedError

    async def act(self, action: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
        """Runs what a frame asks for on a database thread."""
        return await self.act_on(pools.GENERAL, action, *args, **kwargs)

    async def act_on(self, pool: pools.DatabasePool, action: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
        """As `act`, on a chosen pool. It is a frame's only way to the database, so a watcher's never gets there."""
        self.require_may_act()
        return await pool.run(self._if_signed_in, action, *args, **kwargs)

    def require_may_act(self) -> None:
        """Refuses a client that may only watch. It runs on the event loop, so it makes no query."""

    def _if_signed_in(self, action: Callable[P, T], /, *args: P.args, **kwargs: P.kwargs) -> T:
        """Calls `action`, unless the login that opened this socket has ended."""
        if self.login:
            logins.require_current(self.login)
        return action(*args, **kwargs)

    async def admit(self) -> str:
        group = await pools.GENERAL.run(self._identify)
        if language := getattr(self.request.user, "language", ""):
            translation.activate(language)
        if self.login:
            self.connection = Connection(secrets.token_hex(8), user_id=self.login.user_id, group=group, process=PROCESS)
            self.connection_ids.add(self.connection.pk)
            await pools.GENERAL.run(presence.arrive, self.connection)
        return group

    async def closed(self) -> None:
        if self.connection:
            self.connection_ids.discard(self.connection.pk)
            await pools.GENERAL.run(presence.leave, self.connection)

    def _identify(self) -> str:
        # Not Channels' AuthMiddleware, which queues every connection on one shared thread.
        session = self.request.session = SessionStore(self.request.COOKIES.get(settings.SESSION_COOKIE_NAME))
        user = self.request.user = auth.get_user(self.request)
        self.player = Player.of(self.request)
        if user.is_authenticated and session.session_key:
            self.login = logins.Login(session.session_key, user.pk, user.password)
        return self.authorize()
