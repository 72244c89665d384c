"""Players who keep trying through any fault, as the site's pages do. modes.py has a subclass for each mode."""

import json
import time
from contextlib import suppress

from requests import RequestException
from websockets import WebSocketException

from games.engine import Rules, score
from tests.cluster.site import Browser
from tests.games.engine.playouts import every_code

TURN_SECONDS = 5
"""Far shorter than a real turn, so that faults fall across deadlines."""
PATIENCE = 10
"""Seconds after which a request is sent again, whether or not the first is still on its way."""
LONGEST_SILENCE = 3
"""Seconds after which a player who has heard nothing on a socket asks over HTTP."""

TRY_AGAIN = {"unavailable", "rate_limited"}
OVERTAKEN = {"game_over", "race_over"}


class Refused(Exception):
    def __init__(self, error):
        super().__init__(error)
        self.code, self.error = error["code"], error


class Player:
    """Plays one game after another over HTTP, until `closing` is set. A subclass says how to `begin` one."""

    has_account = True
    party = 1
    """How many are made together, and given each other as `companions`."""
    thinks = (2, 10)

    def __init__(self, name, cluster, ledger, random, closing):
        self.name, self.ledger, self.random, self.closing = name, ledger, random, closing
        self.browser = Browser(cluster)
        if self.has_account:
            self.browser.sign_up(name)
        else:
            self.browser.get("/")
        self.browser.timeout = PATIENCE

    def meet(self, companions):
        """Runs before the first fault, so it may use the ORM."""

    def begin(self):
        """Returns the snapshot of a game to play, or None to be asked again."""
        raise NotImplementedError

    def run(self):
        with self.browser:
            while not self.closing.wait(self.random.uniform(1, 8)):
                if game := self.begin():
                    self.play(self.ledger.shown(game))

    def play(self, game):
        self.play_out(game)

    def play_out(self, game):
        while not game["outcome"]:
            mover = game["to_move"] is not None and game["players"][game["to_move"]]
            if not mover or mover["name"] not in ("", self.name):
                game = self.watch(game)
                continue
            try:
                game = self.move(game)
            except Refused as refusal:
                if refusal.code not in OVERTAKEN:
                    raise
                game = self.look(game["id"])

    def move(self, game):
        time.sleep(self.random.uniform(*self.thinks))
        if self.random.random() < 0.02:
            return self.ledger.shown(self.call(f"/api/games/{game['id']}/resign/"))
        guess = {"turn": len(game["guesses"]), "code": self.choose(game)}
        self.ledger.sent(game["id"], **guess)
        if self.random.random() < 0.1:  # a second tap
            self.guess(game, guess)
        return self.guess(game, guess)

    def choose(self, game):
        """A code that fits every score so far, and so one that has not been played."""
        clues = [(row["code"], (row["hits"], row["blows"])) for row in game["guesses"]]
        codes = every_code(Rules(**game["rules"]))
        shuffled = self.random.sample(codes, len(codes))
        return next(code for code in shuffled if all(score(code, guess) == got for guess, got in clues))

    def guess(self, game, guess):
        return self.ledger.shown(self.call(f"/api/games/{game['id']}/guesses/", **guess))

    def watch(self, game):
        time.sleep(0.5)
        return self.look(game["id"])

    def look(self, game_id):
        return self.ledger.shown(self.get(f"/api/games/{game_id}/"))

    def get(self, path):
        return self._insist(lambda: self.browser.get(path))

    def call(self, path, **body):
        return self._insist(lambda: self.browser.call(path, **body))

    def _insist(self, request):
        failures = 0
        while True:
            with suppress(RequestException):
                response = request()
                if response.ok:
                    return response.json()
                assert response.status_code != 500, f"{response.url} gave 500"
                if response.status_code < 500 and (error := response.json()["error"])["code"] not in TRY_AGAIN:
                    raise Refused(error)
            self.pause(failures := failures + 1)

    def pause(self, failures):
        time.sleep(min(0.5 * failures, 3) * self.random.uniform(0.5, 1.5))


class LivePlayer(Player):
    """Holds a lobby socket, and plays by socket. When a socket fails or falls silent, it asks over HTTP."""

    thinks = (0.3, TURN_SECONDS - 1)

    def __init__(self, *args):
        super().__init__(*args)
        self.lobby = Line(self, "/ws/lobby/")

    def play(self, game):
        self.board = Line(self, f"/ws/games/{game['id']}/")
        frame = self.board.ask("state")
        self.play_out(frame["game"] if frame else self.ledger.shown(self.call(f"/api/games/{game['id']}/arrive/")))
        self.board.close()

    def move(self, game):
        if self.random.random() < 0.03:  # walks away, which shows that clocks do run out
            time.sleep(2 * TURN_SECONDS)
        return super().move(game)

    def guess(self, game, guess):
        frame = self.board.ask("state", lambda frame: _has_moved(frame["game"], game), {"type": "guess", **guess})
        return frame["game"] if frame else super().guess(game, guess)

    def watch(self, game):
        frame = self.board.ask("state", lambda frame: frame["game"]["version"] > game["version"])
        return frame["game"] if frame else self.look(game["id"])


def _has_moved(game, since):
    return game["outcome"] or len(game["guesses"]) > len(since["guesses"])


class Line:
    """A socket that opens again when it is next used."""

    def __init__(self, player, path):
        self.player, self.path, self.socket = player, path, None

    def ask(self, type, where=lambda frame: True, send=None, patience=LONGEST_SILENCE):
        """Sends a frame, if given one. Returns the next frame of `type` that satisfies `where`, or None."""
        try:
            self.socket = self.socket or self.player.browser.socket(self.path, open_timeout=PATIENCE)
            if send:
                self.socket.send(**send)
            return self._read(type, where, give_up_at=time.monotonic() + patience)
        except (OSError, EOFError, WebSocketException):
            self.close()
            self.player.pause(2)
            return None

    def close(self):
        if self.socket:
            self.player.browser.sockets.remove(self.socket)
            self.socket.close()
            self.socket = None

    def _read(self, type, where, give_up_at):
        with suppress(TimeoutError):
            while True:
                frame = json.loads(self.socket.connection.recv(max(0, give_up_at - time.monotonic())))
                if frame["type"] == "state":
                    self.player.ledger.shown(frame["game"])
                if frame["type"] == type and where(frame):
                    return frame
                if frame["type"] == "error":
                    if frame["error"]["code"] not in TRY_AGAIN | OVERTAKEN | {"queue_banned"}:
                        raise Refused(frame["error"])
                    self.player.pause(1)
                    break
        return None
