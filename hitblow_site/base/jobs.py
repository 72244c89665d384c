from datetime import timedelta

from django.utils import timezone

from hitblow_site.base.background import heartbeat, pools
from hitblow_site.base.background.ticker import HOUR, every
from hitblow_site.base.models import Heartbeat
from hitblow_site.base.realtime.announce import outbox
from hitblow_site.base.realtime.sockets import Socket

every(1)(outbox.deliver_forever)


@every(0.5)
async def stamp_heartbeat() -> None:
    await pools.HEARTBEAT.run(heartbeat.beat)


@every(2)
async def rejoin_groups() -> None:
    """Adds to their groups the sockets that opened while the channel layer was down."""
    for socket in Socket.local():
        if socket.needs_group_join and not await socket.join_group():
            break


@every(HOUR)
def forget_dead_processes() -> None:
    Heartbeat.objects.filter(at__lt=timezone.now() - timedelta(days=1)).delete()
