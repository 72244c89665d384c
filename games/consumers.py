from collections.abc import Mapping
from typing import Any

from django.utils.translation import gettext as _

from accounts.consumers import PlayerSocket, batched_action
from games import clock, play, store
from games.access import require_visible
from games.models import Game, Seat
from games.modes import Mode
from games.refusals import NoSuchGame
from games.snapshot import state_frame
from hitblow_site.base.background import pools
from hitblow_site.base.realtime.batching import Batched
from hitblow_site.base.web.payload import Payload
from hitblow_site.base.web.refusals import NotAllowed


def _load_each(game_ids: list[str]) -> list[Game | NoSuchGame]:
    games = {game.pk: game for game in store.load_many(set(game_ids))}
    return [games.get(game_id) or NoSuchGame() for game_id in game_ids]


_load = Batched[str, Game](_load_each, pools.GENERAL)
_arrive = Batched(clock.arrive_all, pools.GENERAL)
_move = batched_action(play.make_all, pools.LIVE)
"""The group commit: guesses that arrive during a write share the next one."""


class GameSocket(PlayerSocket):
    """One viewer of one game. It sends each version once at most, and never an older after a newer."""

    game_id = ""
    seat: int | None = None
    alone = False
    version = 0
    traits: Mode

    async def authorize(self) -> str:
        game = await _load(self.scope["url_route"]["kwargs"]["game_id"])
        if seat := game.seat_of(self.player):
            await self.sit_down(game, seat)
        else:
            await pools.GENERAL.run(require_visible, game, self.player)
        self.game_id, self.traits, self.seat = game.pk, game.traits, seat.index if seat else None
        self.alone = len(game.seated) == 1
        return game.group

    async def sit_down(self, game: Game, seat: Seat) -> None:
        """Runs as one of the game's players connects, before they count as present."""
        await _arrive((game, seat))

    def require_may_act(self) -> None:
        if self.seat is None:
            raise play.not_playing(self.player)

    async def opened(self) -> None:
        game = await _load(self.game_id)
        await self.send_version(game.version, state_frame(game))

    async def on_guess(self, frame: Payload) -> None:
        seen = self.version
        guess = self.game_id, self.player, frame.get("code", str), frame.get("turn", int)
        # The CPU's thinking would hold up a whole batch.
        game = await (self.act_in(_move, play.Move.guess(*guess)) if self.traits.live else self.act(play.guess, *guess))
        state = game.announced or state_frame(game)
        if game.version == seen:  # a retry changes nothing, and is still owed an answer
            await self.send_text(state)
        await self.send_version(game.version, state)

    async def on_follow(self, frame: Payload) -> None:
        """Moves from one of the player's one-seat games to another, which is far cheaper than a new socket.

        A refusal closes a player's socket, or the next guess would land in the game that was left.
        """
        self.require_may_act()
        async with self._refusals(fatal=True):
            game = await _load(frame.get("game", str))
            play.require_seat(game, self.player)
            if not self.alone or len(game.seated) > 1:
                raise NotAllowed(_("A duel needs a socket of its own."))
            if not self.closing:
                self.game_id, self.traits, self.version = game.pk, game.traits, 0
                self.move_to(game.group)
                await self.send_version(game.version, state_frame(game))

    async def game_changed(self, message: Mapping[str, Any]) -> None:
        await self.send_version(message["version"], message["frame"])

    async def send_version(self, version: int, frame: str) -> None:
        if version > self.version:
            self.version = version
            await self.send_text(frame)
