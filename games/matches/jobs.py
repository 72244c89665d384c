from games.matches import challenges, notices, queue, rooms
from games.matches.consumers import LobbySocket, TableSocket, show_lobbies, show_tables
from hitblow_site.base.background import pools
from hitblow_site.base.background.ticker import HOUR, every

every(1)(queue.pair_all)
every(1)(queue.keep_entries_alive)
every(10)(rooms.keep_rooms_alive)
every(10)(challenges.end_unanswered_challenges)
every(HOUR)(rooms.forget_old_rooms)
every(HOUR)(notices.forget_old_notices)


@every(2)
async def resend_lobbies() -> None:
    await show_lobbies(LobbySocket.local(), pools.TICKER)


@every(3)
async def resend_tables() -> None:
    await show_tables(TableSocket.local(), pools.TICKER)
