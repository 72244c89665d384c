from games.matches import challenges, notices, queue, rooms
from games.matches.consumers import LobbySocket, TableSocket, show_lobbies, show_tables
from hitblow_site.base.background import pools
from hitblow_site.base.background.ticker import HOUR, every, in_slices

every(1)(queue.pair_all)
every(1)(queue.keep_entries_alive)
every(10)(rooms.keep_rooms_alive)
every(10)(challenges.end_unanswered_challenges)
every(HOUR)(rooms.forget_old_rooms)
every(HOUR)(notices.forget_old_notices)


@every(2)
async def resend_lobbies() -> None:
    async for sockets in in_slices(LobbySocket.local()):
        await show_lobbies(sockets, pools.TICKER)


@every(3)
async def resend_tables() -> None:
    async for sockets in in_slices(TableSocket.local()):
        await show_tables(sockets, pools.TICKER)
