from datetime import timedelta

from django.utils import timezone

from hitblow_site.base.background import heartbeat, pools
from hitblow_site.base.background.ticker import HOUR, every
from hitblow_site.base.models import Heartbeat
from hitblow_site.base.realtime.announce import listen_forever, outbox
from hitblow_site.base.realtime.sockets import Socket

every(1)(outbox.deliver_forever)
every(1)(outbox.publish_forever)
every(1)(listen_forever)
every(0.5)(Socket.pong_the_quiet)


@every(0.5)
async def stamp_heartbeat() -> None:
    await pools.HEARTBEAT.run(heartbeat.beat)


@every(HOUR)
def forget_dead_processes() -> None:
    Heartbeat.objects.filter(at__lt=timezone.now() - timedelta(days=1)).delete()
