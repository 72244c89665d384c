from typing import Any

from django.utils.translation import gettext as _

from accounts.consumers import PlayerSocket
from games import clock, play, store
from games.access import visible_game
from games.models import Game, Seat
from games.modes import Mode
from games.refusals import SignedOut
from games.snapshot import state_frame
from hitblow_site.base.background import pools
from hitblow_site.base.realtime.announce import outbox
from hitblow_site.base.web.payload import Payload
from hitblow_site.base.web.refusals import NotAllowed


class GameSocket(PlayerSocket):
    """One viewer of one game. It sends each version once at most, and never an older after a newer."""

    game_id = ""
    seat: int | None = None
    version = 0
    traits: Mode

    def authorize(self) -> str:
        game = visible_game(self.scope["url_route"]["kwargs"]["game_id"], self.player)
        self.game_id, self.traits = game.pk, game.traits
        if seat := game.seat_of(self.player):
            self.seat = seat.index
            self.sit_down(game, seat)
        return game.group

    def sit_down(self, game: Game, seat: Seat) -> None:
        """Runs on a database thread as one of the game's players connects, before they count as present."""
        clock.arrive(game, seat)

    def require_may_act(self) -> None:
        if self.seat is None:
            if not self.player.user_id:
                raise SignedOut(_("You are signed out. If this game is yours, sign in to go on."))
            raise NotAllowed(_("You are not playing in this game."))

    async def opened(self) -> None:
        game = await pools.GENERAL.run(store.load, self.game_id)
        await self.send_version(game.version, state_frame(game))

    async def on_guess(self, frame: Payload) -> None:
        seen = self.version
        code, turn = frame.get("code", str), frame.get("turn", int)
        pool = pools.LIVE if self.traits.live else pools.GENERAL
        with outbox.held():
            game = await self.act_on(pool, play.guess, self.game_id, self.player, code, turn)
        state = game.announced or state_frame(game)
        if game.version == seen:  # a retry changes nothing, and is still owed an answer
            await self.send_text(state)
        for socket in (*self.neighbours(), self):  # sooner than the announcement, which they will then skip
            await socket.send_version(game.version, state)

    async def game_changed(self, message: dict[str, Any]) -> None:
        await self.send_version(message["version"], message["frame"])

    async def send_version(self, version: int, frame: str) -> None:
        if version > self.version:
            self.version = version
            await self.send_text(frame)
