"""The race socket. Nothing is announced to it: standings change many times a second, so they are read once a tick."""

import time
from collections.abc import Collection

from django.conf import settings
from django.utils import translation

from accounts.consumers import PlayerSocket, batched_action
from accounts.players import Player
from arena.races import playing
from arena.races.refusals import NoSuchRace, NotEntered
from arena.races.standings import Standings
from games.snapshot import state_frame
from hitblow_site.base.background import pools
from hitblow_site.base.realtime.batching import Batched
from hitblow_site.base.web.payload import Payload


def _read_each(race_ids: list[str]) -> list[Standings | NoSuchRace]:
    found = Standings.of_many(set(race_ids))
    return [found.get(race_id) or NoSuchRace() for race_id in race_ids]


_read = Batched[str, Standings](_read_each, pools.GENERAL)
_deal = batched_action(playing.deal_all, pools.GENERAL)


class RaceSocket(PlayerSocket):
    """One viewer of one race. Anyone who has its link may watch."""

    race_id = ""
    _first: Standings
    _last_frame = ""
    _shown_at = float("inf")

    async def authorize(self) -> str:
        self.race_id = self.scope["url_route"]["kwargs"]["race_id"]
        self._first = await _read(self.race_id)
        return self._first.race.group

    async def opened(self) -> None:
        await self._send(self._first.frame_for(self.player))
        del self._first

    def require_may_act(self) -> None:
        if self.player == Player():
            raise NotEntered

    async def on_next(self, frame: Payload) -> None:
        """Everyone asks for their first code at the same moment. Here they share a few commits."""
        await self.send_text(state_frame(await self.act_in(_deal, playing.Request(self.race_id, self.player))))

    async def update(self, standings: Standings, read_at: float) -> None:
        """Sends what has changed, if it was read at least a tick after the last frame was sent."""
        if read_at - self._shown_at >= settings.TICK_SECONDS:
            frame = standings.frame_for(self.player)
            if frame != self._last_frame:
                await self._send(frame)

    async def _send(self, frame: str) -> None:
        self._last_frame, self._shown_at = frame, time.monotonic()
        await self.send_text(frame)


async def update_all(sockets: Collection[RaceSocket]) -> None:
    read_at = time.monotonic()
    found = await pools.TICKER.run(Standings.of_many, {socket.race_id for socket in sockets})
    for socket in sockets:
        if standings := found.get(socket.race_id):
            await socket.update(standings, read_at)
        else:
            with translation.override(socket.language):
                await socket.drop(NoSuchRace())
