"""Players as the API sees them: in this process (Visitor), or over real sockets (open_socket)."""

import json
import time
from functools import partial
from types import SimpleNamespace

from allauth.account.internal.flows.login import record_authentication
from django.http import HttpResponse
from django.test import Client
from websockets.sync.client import connect

from games.models import Game

PASSWORD = "correct horse 42"


class Visitor(Client):
    """Django's test client, signed in as `user` if there is one, with the API's calls by name.

    Unless `proved` is false, the player has just confirmed their password, as the guarded pages of Settings ask.
    """

    def __init__(self, user=None, proved=True, **defaults):
        super().__init__(**defaults)
        self.user = user
        if user:
            self.force_login(user)
        if user and proved:
            session = self.session
            record_authentication(SimpleNamespace(session=session), user, "password", reauthenticated=True)
            session.save()

    def request(self, **request):
        """Reads a download whole, so that it has `text` and `json()` as any other response does."""
        response = super().request(**request)
        if response.streaming:
            whole = HttpResponse(response.streaming_content, status=response.status_code, headers=response.headers)
            whole.json = partial(json.loads, whole.content)
            return whole
        return response

    def send(self, path, **body):
        return self.post(path, body, content_type="application/json")

    def start(self, mode="solo", **options):
        path = "/api/arena/" if mode == "arena" else "/api/games/"
        response = self.send(path, mode=mode, **options)
        assert response.status_code == 201, response.content
        return Game.objects.get(pk=response.json()["id"])

    def guess(self, game, code, turn=None):
        """By default, on the board as it now stands."""
        game.refresh_from_db()
        return self.send(f"/api/games/{game.pk}/guesses/", code=code, turn=game.turn if turn is None else turn)

    def resign(self, game):
        return self.send(f"/api/games/{game.pk}/resign/")

    def see(self, game):
        return self.get(f"/api/games/{game.pk}/")

    @property
    def cookie_header(self):
        return "; ".join(f"{name}={cookie.value}" for name, cookie in self.cookies.items())


def refusal(response):
    assert response.status_code >= 400, response.content
    return response.json()["error"]["code"]


def miss(game, shift=1):
    """A valid code that is not the answer. Different shifts give different ones."""
    symbols = game.symbols
    return "".join(symbols[(symbols.index(symbol) + shift) % len(symbols)] for symbol in game.answer)


class Socket:
    def __init__(self, connection):
        self.connection = connection
        self.frames = []
        """All that have been read, whether or not they were asked for."""

    def send(self, type, **fields):
        self.connection.send(json.dumps({"type": type, **fields}))

    def next(self, type, where=lambda frame: True, timeout=20):
        """Skips frames until one of this type satisfies `where`."""
        deadline = time.monotonic() + timeout
        while True:
            frame = json.loads(self.connection.recv(timeout=max(0, deadline - time.monotonic())))
            self.frames.append(frame)
            if frame["type"] == type and where(frame):
                return frame

    def state(self, where=lambda game: True):
        return self.next("state", lambda frame: where(frame["game"]))["game"]

    def error(self):
        return self.next("error")["error"]["code"]

    def close(self):
        self.connection.close()


def open_socket(url, visitor=None, headers=None, **options):
    """`url` is the http one. The caller closes the socket."""
    headers = ({"Cookie": visitor.cookie_header} if visitor else {}) | (headers or {})
    options = {"proxy": None, "max_queue": None, "close_timeout": 1, "open_timeout": 30} | options
    return Socket(connect(url.replace("http", "ws", 1), additional_headers=headers, **options).__enter__())
