from arena import weekly
from arena.consumers import EventSocket, update_all
from hitblow_site.base.background.ticker import MINUTE, every

every(MINUTE)(weekly.keep_all_ahead)


@every(2)
async def send_event_standings() -> None:
    if sockets := EventSocket.local():
        await update_all(sockets)
