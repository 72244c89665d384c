"""Rated matches and an Arena game to put through a fault, and what must hold afterwards."""

from contextlib import suppress

from websockets import ConnectionClosed

from accounts.models import User
from games import store
from games.engine import Reason
from games.matches.modes import RANDOM_MATCH
from games.matches.seating import seat_players
from tests.cluster.replays import check_points_equal_a_replay, check_ratings_equal_a_replay
from tests.support.clients import miss
from tests.support.waiting import until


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
        """Retries while the site is unavailable, as the page does."""
        [response] = until(lambda: (response := self.post()).status_code != 503 and [response], timeout=60)
        assert response.status_code == 200, response.text
        self._acknowledge(response.json())

    def _acknowledge(self, game):
        self.acknowledged.append(game["guesses"][self.turn]["code"])


class GamesInPlay:
    """Opponents sit on different processes. The next guess ends one match and the Arena game, and no other."""

    def __init__(self, cluster, new_player):
        self.boards = [self._match([new_player(), new_player()], misses) for misses in (1, 7, 8)]
        player = self.boards[0].players[0]
        self.boards.append(Board(store.load(player.call("/api/arena/", level=4).json()["id"]), [player], misses=1))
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
