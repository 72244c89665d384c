"""Clients that flood or never read, aimed straight at one process while games are played on it."""

import socket
from concurrent.futures import ThreadPoolExecutor
from itertools import repeat

import psutil
import pytest
from websockets.frames import Frame, Opcode

from accounts.models import Connection
from games.models import Game
from hitblow_site.settings import RATE_LIMITS
from tests.support.clients import miss, refusal
from tests.support.waiting import until

MEGABYTE = 2**20


@pytest.fixture
def process(cluster, games):
    """Its memory is checked after the test."""
    process = cluster.processes[0]
    memory = psutil.Process(process.process.pid).memory_info
    before = memory().rss
    yield process
    assert memory().rss - before < 40 * MEGABYTE


@pytest.fixture
def while_games_go_on(games):
    def run(nuisance, *arguments):
        with ThreadPoolExecutor() as background:
            running = background.submit(nuisance, *arguments)
            for board in games.boards[1:3] * 3:
                board.play_by_socket()
            return running.result()

    return run


def raw_socket(process, player, path):
    """A WebSocket with no library behind it to read or to answer pings."""
    raw = socket.socket()
    raw.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
    raw.settimeout(60)
    raw.connect(("127.0.0.1", process.port))
    raw.sendall(
        f"GET {path} HTTP/1.1\r\nHost: 127.0.0.1\r\nUpgrade: websocket\r\nConnection: Upgrade\r\n"
        f"Sec-WebSocket-Key: {'A' * 22}==\r\nSec-WebSocket-Version: 13\r\n"
        f"Cookie: {player.cookie_header}\r\n\r\n".encode()
    )
    assert b" 101 " in raw.recv(100)
    return raw


def pour(raw, frame, megabytes=100):
    """Whether the server hung up before it had taken that much."""
    wire = frame.serialize(mask=True)
    chunk = wire * (MEGABYTE // len(wire))
    try:
        for _ in range(megabytes):
            raw.sendall(chunk)
    except ConnectionError:
        return True
    return False


@pytest.mark.parametrize(
    "frame",
    [Frame(Opcode.TEXT, b'{"type":"seek"}'), Frame(Opcode.TEXT, b"x" * 60_000), Frame(Opcode.PING, b"x" * 125)],
    ids=["small", "large", "protocol-pings"],
)
def test_a_flood_of_frames_is_cut_off(process, new_player, while_games_go_on, frame):
    with raw_socket(process, new_player(), "/ws/lobby/") as raw:
        assert while_games_go_on(pour, raw, frame)


def test_a_flood_of_requests_is_refused_and_leaves_others_their_share(cluster, new_player, games, while_games_go_on):
    flooder = new_player()
    headers = {"X-Forwarded-Proto": "https", "Cookie": flooder.cookie_header}

    def flood():
        replies = (flooder.get(f"{process.url}/api/nothing/", headers=headers) for _ in range(5000))
        return next(reply for reply in replies if reply.status_code != 404)

    # A long window, which even a slow machine fills.
    with cluster.process(overrides={"RATE_LIMITS": RATE_LIMITS | {"requests_by_player": (300, 600)}}) as process:
        for board in games:
            board.connect([process, process])
        assert refusal(while_games_go_on(flood)) == "rate_limited"


def test_an_endless_body_is_refused_without_being_kept(process, browser, while_games_go_on):
    def upload():
        body = repeat(b"x" * MEGABYTE, 100)
        return browser.post(f"{process.url}/api/games/", data=body, headers={"X-Forwarded-Proto": "https"})

    assert refusal(while_games_go_on(upload)) == "too_large"


def test_a_client_that_never_reads_is_dropped(cluster, new_player, games, while_games_go_on):
    """Each retry of its last guess earns it 30 KB. With no limit on frames, only its backlog can end this."""
    player = new_player()
    game = Game.objects.get(pk=player.call("/api/arena/", level=10).json()["id"])
    Game.objects.filter(pk=game.pk).update(codes=" ".join([miss(game)] * 499))
    retry = Frame(Opcode.TEXT, f'{{"type":"guess","code":"{miss(game)}","turn":498}}'.encode()).serialize(mask=True)

    def ask_until_dropped(raw):
        try:
            raw.sendall(retry)
        except ConnectionError:
            return True

    with cluster.process(HITBLOW_RATE_LIMITS="off") as process:
        for board in games:
            board.connect([process, process])
        with raw_socket(process, player, f"/ws/games/{game.pk}/") as raw:
            while_games_go_on(until, lambda: ask_until_dropped(raw), 60)
        until(lambda: not Connection.objects.filter(group=game.group).exists())
