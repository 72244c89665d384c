"""Fresh server processes for one measurement, and matches on them."""

import os
import sys
from contextlib import ExitStack
from datetime import timedelta

import psutil
from django.conf import settings
from django.db import connection, transaction
from django.utils import timezone

from accounts.models import Connection
from games import store
from games.engine import DUEL
from games.matches.models import TURN_SECONDS, QueueEntry, Rating
from games.matches.modes import RANDOM_MATCH
from games.models import Game, Seat
from tests.bench.sockets.client import BOARD_QUIET, LOBBY_QUIET, Link, Match, crowd
from tests.support.clients import miss
from tests.support.server import Server


class Site(ExitStack):
    """`players` maps users to their cookies. With two processes, opponents are on different ones."""

    overrides = {"TICK_SECONDS": settings.TICK_SECONDS}  # the tests' own settings would shorten it

    def __init__(self, players, processes=1):
        super().__init__()
        self.players, self.processes = players, processes

    def __enter__(self):
        for model in (Game, QueueEntry, Rating, Connection):
            model.objects.all().delete()
        environment = {"DATABASE_URL": os.environ["DATABASE_URL"]}
        self.servers = [self.enter_context(Server(self.overrides, **environment)) for _ in range(self.processes)]
        return self

    def __exit__(self, *exception):
        if exception[0]:
            print(*(server.output[-4000:] for server in self.servers), file=sys.stderr)
        return super().__exit__(*exception)

    @property
    def cpu_seconds(self):
        return sum(sum(psutil.Process(server.process.pid).cpu_times()[:2]) for server in self.servers)

    @property
    def megabytes(self):
        return sum(psutil.Process(server.process.pid).memory_info().rss for server in self.servers) / 10**6

    async def lobby(self, user):
        link = await self._link(user, "/ws/lobby/", LOBBY_QUIET)
        await link.next("lobby")
        return link

    async def board(self, user, game_id):
        return await self._link(user, f"/ws/games/{game_id}/", BOARD_QUIET)

    async def matches(self, count):
        """Rated matches on the clock, between players who have no other."""
        users = list(self.players)[: 2 * count]
        pairs = list(zip(users[::2], users[1::2], strict=True))
        matches = await crowd(map(self._match, pairs, self._games(pairs)))
        Game.objects.update(deadline=timezone.now() + timedelta(seconds=TURN_SECONDS))
        return matches

    def clear_boards(self):
        """Takes the guesses back, since a duel has room for 20 only."""
        Game.objects.update(codes="")

    def stored_guesses(self):
        return sum(game.turn for game in Game.objects.all())

    def forget_games(self):
        Game.objects.all().delete()

    async def _link(self, user, path, quiet):
        return await Link.open(self.servers[user.pk % self.processes].port, path, self.players[user], quiet)

    async def _match(self, pair, game):
        boards = [await self.board(user, game.pk) for user in pair]
        for board in boards:
            await board.next("state")
        return Match(boards, [await self.lobby(user) for user in pair], miss(game))

    def _games(self, pairs):
        with transaction.atomic():
            seats = [[Seat(user=user, rating=1500, provisional=True) for user in pair] for pair in pairs]
            games = [store.create(RANDOM_MATCH, DUEL, each, rated=True, turn_seconds=TURN_SECONDS) for each in seats]
        if connection.vendor == "postgresql":
            connection.cursor().execute("VACUUM ANALYZE")  # as autovacuum has done on any site older than a minute
        return games
