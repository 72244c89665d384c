from datetime import timedelta

from django.conf import settings
from django.contrib.sessions.backends.db import SessionStore
from django.utils import timezone, translation

from accounts import logins, presence
from accounts.closing import close_account
from accounts.consumers import PlayerSocket
from accounts.models import Connection, User, is_unconfirmed
from hitblow_site.base.background import pools
from hitblow_site.base.background.heartbeat import PROCESS
from hitblow_site.base.background.ticker import HOUR, every, for_each
from hitblow_site.base.models import Heartbeat

UNCONFIRMED_RETENTION = timedelta(days=7)


@every(5)
async def drop_ended_logins() -> None:
    if sockets := {socket: socket.login for socket in PlayerSocket.local() if socket.login}:
        ended = await pools.TICKER.run(logins.ended, set(sockets.values()))
        for socket, login in sockets.items():
            if login in ended:
                with translation.override(socket.language):
                    await socket.drop(logins.signed_out())


@every(5)
def sweep_connections() -> None:
    presence.sweep(PlayerSocket.connection_ids)


@every(HOUR)
def forget_dead_connections() -> None:
    Connection.objects.exclude(process__in=Heartbeat.objects.values("process")).exclude(process=PROCESS).delete()


@every(HOUR)
def forget_expired_logins() -> None:
    SessionStore.clear_expired()


@every(HOUR)
def forget_unconfirmed_sign_ups() -> None:
    """Or a typo in the address would hold a name for good."""
    if settings.SMTP:
        old = User.objects.filter(is_unconfirmed(), date_joined__lt=timezone.now() - UNCONFIRMED_RETENTION)
        for_each(old, close_account)
