from datetime import timedelta

from django.utils import timezone

from hitblow_site.base import heartbeat, pools
from hitblow_site.base.consumer import Socket
from hitblow_site.base.models import Heartbeat
from hitblow_site.base.ticker import HOUR, every


@every(1)
async def stamp_heartbeat() -> None:
    await pools.HEARTBEAT.run(heartbeat.beat)


@every(2)
async def rejoin_groups() -> None:
    """For sockets that opened while the channel layer was down."""
    for socket in Socket.local():
        if socket.deaf and not await socket.join_group():
            break


@every(HOUR)
def forget_dead_processes() -> None:
    Heartbeat.objects.filter(at__lt=timezone.now() - timedelta(days=1)).delete()
