import time
from collections.abc import Collection
from typing import Any

from django.utils import translation
from django.utils.translation import gettext as _

from accounts.consumers import PlayerSocket, batched_action
from accounts.presence import user_group
from games.consumers import GameSocket
from games.matches import lobby, queue, table
from games.models import Game, Seat
from hitblow_site.base.background import pools
from hitblow_site.base.realtime.announce import outbox
from hitblow_site.base.realtime.batching import Refresher
from hitblow_site.base.web import limits
from hitblow_site.base.web.payload import Payload, one_of
from hitblow_site.base.web.refusals import NotAllowed, SignInRequired


class TableSocket(GameSocket):
    """The game socket with what a match adds to it: presence, rematches and phrases."""

    async def sit_down(self, game: Game, seat: Seat) -> None:
        await super().sit_down(game, seat)
        if seat.wants_rematch:
            await pools.GENERAL.run(table.end_abandoned_offer, game, seat)

    async def opened(self) -> None:
        await super().opened()
        _tables.add(self)
        self._tell_the_table()

    async def closed(self) -> None:
        await super().closed()
        self._tell_the_table()

    async def on_rematch(self, frame: Payload) -> None:
        await self.act(table.answer_rematch, self.game_id, self.player, frame.get("wanted", bool, True))
        _tables.add(self)

    async def on_phrase(self, frame: Payload) -> None:
        self.require_may_act()
        assert self.seat is not None
        phrase = one_of("phrase", frame.get("phrase", str), table.PHRASES)
        if not self.traits.table:
            raise NotAllowed(_("You are not playing in this game."))
        limits.spend("phrases", self.player, cache="process")
        await self.act(table.say, self.group, self.player, self.seat, phrase)

    async def table_changed(self, message: dict[str, Any]) -> None:
        _tables.add(self)

    async def phrase_said(self, message: dict[str, Any]) -> None:
        if table.reaches(message, self.player):
            await self.send_frame({"type": "phrase", "seat": message["seat"], "phrase": message["phrase"]})

    def _tell_the_table(self) -> None:
        if self.seat is not None and self.traits.table:
            outbox.put((self.group, table.CHANGED))


class LobbySocket(PlayerSocket):
    """Held by every page of a signed-in player: presence, the queue, invitations, friend requests and notices."""

    user_id = 0
    called_to = ""

    async def authorize(self) -> str:
        if not self.player.user_id:
            raise SignInRequired(_("Sign in to do that."))
        self.user_id = self.player.user_id
        return user_group(self.user_id)

    async def opened(self) -> None:
        _lobbies.add(self)

    async def nudge(self, message: dict[str, Any]) -> None:
        _lobbies.add(self)

    async def on_seek(self, frame: Payload) -> None:
        if game_id := await self.act_in(_seek, self.user_id):
            await self.call_to(game_id)

    async def on_cancel(self, frame: Payload) -> None:
        await self.act(queue.leave, self.user_id)

    async def call_to(self, game_id: str) -> None:
        self.called_to = game_id
        await self.send_frame({"type": "matched", "game": game_id})


async def show_tables(sockets: Collection[TableSocket], pool: pools.DatabasePool) -> None:
    if sockets := [socket for socket in sockets if socket.traits.table]:
        read_at = time.monotonic()
        frames = await pool.run(table.frames, {(socket.game_id, socket.player) for socket in sockets})
        for socket in sockets:
            if frame := frames.get((socket.game_id, socket.player)):
                await socket.show(frame, read_at)


async def show_lobbies(sockets: Collection[LobbySocket], pool: pools.DatabasePool) -> None:
    if sockets:
        read_at = time.monotonic()
        frames = await pool.run(lobby.frames, {socket.user_id for socket in sockets})
        for socket in sockets:
            frame = frames[socket.user_id]
            if frame["notices"]:
                with translation.override(socket.language):
                    frame = lobby.in_words(frame)
            match = frame["match"]
            if (
                await socket.show(frame, read_at)
                and match
                and not match["arrived"]
                and match["game"] != socket.called_to
            ):
                await socket.call_to(match["game"])


_seek = batched_action(queue.join_all, pools.GENERAL)
_tables = Refresher[TableSocket](lambda sockets: show_tables(sockets, pools.GENERAL))
_lobbies = Refresher[LobbySocket](lambda sockets: show_lobbies(sockets, pools.GENERAL))
