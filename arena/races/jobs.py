from arena.races import clock, news, ownership, tournaments
from arena.races.consumers import RaceSocket, update_all
from hitblow_site.base.background.ticker import HOUR, MINUTE, every

every(0.5)(clock.end_due_races)
every(1)(news.call_entrants)
every(2)(tournaments.schedule_series)
every(MINUTE)(ownership.call_off_stranded_lobbies)
every(HOUR)(ownership.clean_up_races)


@every(1)
async def send_standings() -> None:
    if sockets := RaceSocket.local():
        await update_all(sockets)
