"""Players who use sockets as the site's pages do."""

import asyncio
import json
import time
from contextlib import suppress
from dataclasses import dataclass
from functools import cache

from websockets import ConnectionClosed
from websockets.asyncio.client import connect

from games.engine import DUEL, score
from tests.games.engine.playouts import every_code

BOARD_QUIET, LOBBY_QUIET = 4, 15
"""Seconds of silence after which a page wants a pong: see static/js/board/link.js and lobby/state.js."""

PATIENCE = 60


class Link:
    """One socket. It answers protocol pings, and has the server send a pong whenever it has been quiet."""

    def __init__(self, connection):
        self.connection = connection
        self.frames = asyncio.Queue()
        self._reader = asyncio.create_task(self._read())

    @classmethod
    async def open(cls, port, path, cookie, quiet):
        options = {"proxy": None, "compression": None, "ping_interval": None, "open_timeout": PATIENCE}
        link = cls(await connect(f"ws://127.0.0.1:{port}{path}", additional_headers={"Cookie": cookie}, **options))
        await link.send("ping", every=quiet)
        return link

    async def send(self, type, **fields):
        await self.connection.send(json.dumps({"type": type, **fields}))

    async def next(self, *types):
        """The next frame of one of these types, with the time at which it arrived as "at"."""
        async with asyncio.timeout(PATIENCE):
            while (frame := await self.frames.get())["type"] not in types:
                assert frame["type"] not in ("error", "closed"), frame
        return frame

    async def close(self):
        await self.connection.close()
        await self._reader

    async def _read(self):
        with suppress(ConnectionClosed):
            async for text in self.connection:
                arrived = time.perf_counter()
                if (frame := json.loads(text))["type"] != "pong":
                    self.frames.put_nowait(frame | {"at": arrived})
        self.frames.put_nowait({"type": "closed"})


@dataclass
class Match:
    """Two players at one board, who only ever play `miss`, so that the match goes on."""

    boards: list[Link]
    lobbies: list[Link]
    miss: str
    turn: int = 0

    async def guess(self):
        """Plays the next turn. Gives the seconds that the guess took to reach the opponent's socket."""
        mover, opponent = self.boards[self.turn % 2], self.boards[1 - self.turn % 2]
        sent = time.perf_counter()
        await mover.send("guess", code=self.miss, turn=self.turn)
        self.turn += 1
        await self._shown(mover)
        return (await self._shown(opponent))["at"] - sent

    async def close(self):
        await asyncio.gather(*(link.close() for link in self.boards + self.lobbies))

    async def _shown(self, link):
        while True:
            frame = await link.next("state")
            if (len(frame["game"]["guesses"]) if "game" in frame else frame["turn"]) == self.turn:
                return frame


async def play_to_the_end(board, name):
    """Guesses a candidate at each of `name`'s turns. Gives the last snapshot."""
    while not (game := (await board.next("state"))["game"])["outcome"]:
        if game["players"][game["to_move"]]["name"] == name:
            await board.send("guess", code=fitting_guess(game), turn=len(game["guesses"]))
    return game


def fitting_guess(game):
    """The first code of four different colors that fits every score so far."""
    return _candidates(tuple((row["code"], (row["hits"], row["blows"])) for row in game["guesses"]))[0]


@cache
def _candidates(history):
    if not history:
        return every_code(DUEL)
    guess, got = history[-1]
    return [code for code in _candidates(history[:-1]) if score(code, guess) == got]


async def crowd(work, at_once=40):
    """The results of these coroutines, a few at a time, so that no handshake times out in line."""
    places = asyncio.Semaphore(at_once)

    async def in_turn(coroutine):
        async with places:
            return await coroutine

    return await asyncio.gather(*map(in_turn, work))
