"""Rated matches, an Arena game and a race to put through a fault, and what must hold afterwards."""

from contextlib import suppress

from django.utils import timezone
from websockets import ConnectionClosed

from accounts.models import User
from arena.races import clock
from arena.races.models import Race
from games import store
from games.engine import Reason
from games.matches.modes import RANDOM_MATCH
from games.matches.seating import seat_players
from tests.cluster.replays import check_points_equal_a_replay, check_races_equal_a_replay, check_ratings_equal_a_replay
from tests.support.clients import miss
from tests.support.waiting import until


def insist(request):
    """Retries while the site is unavailable, as a page does."""
    [response] = until(lambda: (response := request()).status_code != 503 and [response], timeout=60)
    assert response.status_code == 200, response.text
    return response.json()


class Board:
    """One game as its players see it. Its script is some misses and then the answer."""

    def __init__(self, game, players, misses):
        self.id, self.players = game.pk, players
        self.script = [*(miss(game, shift=1 + turn % 5) for turn in range(misses)), game.answer]
        self.acknowledged = []

    def connect(self, processes):
        """Seat by seat. None goes through nginx."""
        path = f"/ws/games/{self.id}/"
        self.sockets = [player.socket(path, process) for player, process in zip(self.players, processes, strict=False)]
        return [socket.state() for socket in self.sockets]

    @property
    def turn(self):
        return len(self.acknowledged)

    @property
    def over(self):
        return self.acknowledged == self.script

    @property
    def mover(self):
        return self.sockets[self.turn % len(self.players)]

    def send(self):
        """Sends the next guess by socket, and does not wait."""
        with suppress(ConnectionClosed):
            self.mover.send("guess", code=self.script[self.turn], turn=self.turn)

    def post(self):
        player = self.players[self.turn % len(self.players)]
        return player.call(f"/api/games/{self.id}/guesses/", code=self.script[self.turn], turn=self.turn)

    def play_by_socket(self):
        """Returns once every seat's socket has shown the guess."""
        self.send()
        for socket in self.sockets:
            game = socket.state(lambda game: len(game["guesses"]) > self.turn)
        self._acknowledge(game)

    def play_by_http(self):
        self._acknowledge(insist(self.post))

    def _acknowledge(self, game):
        self.acknowledged.append(game["guesses"][self.turn]["code"])


class RunningRace:
    """The first racer's code takes two guesses, and the second's takes eight."""

    def __init__(self, racers):
        self.racers = racers
        self.id = racers[0].call("/api/races/", minutes=20).json()["id"]
        for racer in racers:
            self.act(racer, "join")
        clock.start(self.row, timezone.now())
        self.boards = [self.deal(racer, misses) for racer, misses in zip(racers, (1, 7), strict=True)]

    @property
    def row(self):
        return Race.objects.get(pk=self.id)

    def act(self, racer, action):
        return insist(lambda: racer.call(f"/api/races/{self.id}/{action}/"))

    def deal(self, racer, misses):
        return Board(store.load(self.act(racer, "next")["id"]), [racer], misses)

    def check(self):
        """The race goes on after the fault: the second racer takes the lead with a further code."""
        self.deal(self.racers[1], misses=0).play_by_http()
        rows = self.act(self.racers[0], "end")["rows"]
        first, second = (racer.name for racer in self.racers)
        assert [(row["name"], row["points"], row["solved"]) for row in rows] == [(second, 13, 2), (first, 9, 1)]
        check_races_equal_a_replay()


class GamesInPlay:
    """Opponents sit on different processes. The next guess ends one match, the Arena game and one racer's code."""

    def __init__(self, cluster, new_player):
        self.boards = [self._match([new_player(), new_player()], misses) for misses in (1, 7, 8)]
        player = self.boards[0].players[0]
        self.boards.append(Board(store.load(player.call("/api/arena/", level=4).json()["id"]), [player], misses=1))
        self.race = RunningRace(self.boards[1].players)
        self.boards += self.race.boards
        for board in self:
            board.connect(cluster.processes)
            board.play_by_socket()

    def __iter__(self):
        return (board for board in self.boards if not board.over)

    @staticmethod
    def _match(players, misses):
        ids = [User.objects.get(username=player.name).pk for player in players]
        return Board(seat_players(RANDOM_MATCH, *ids, turn_seconds=1800), players, misses)  # for a slow machine

    def finish(self):
        for board in self:
            while not board.over:
                board.play_by_http()

    def check(self):
        for board in self.boards:
            game = store.load(board.id)
            assert game.codes.split() == board.acknowledged
            assert (game.reason, game.winner) == (Reason.SOLVED, (board.turn - 1) % len(board.players))
        check_ratings_equal_a_replay()
        check_points_equal_a_replay()
        self.race.check()
