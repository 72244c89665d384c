"""The limits that need a real server: those of sockets, and the client's address behind a proxy."""

from itertools import count

import pytest
import requests
from django.conf import settings
from websockets import ConnectionClosed

from tests.support.server import Server
from tests.support.waiting import until

ADDRESSES = (f"192.0.2.{number}" for number in count(1))


@pytest.fixture(scope="module")
def module_server(django_db_setup):
    rates = settings.RATE_LIMITS | {"frames": (5, 600), "requests_by_address": (8, 600)}
    overrides = {"RATE_LIMITS": rates, "MAX_SOCKETS_PER_PLAYER": 2, "MAX_SOCKETS_PER_ADDRESS": 3}
    with Server(overrides | {"HEARTBEAT_STALE": 600}, HITBLOW_RATE_LIMITS="on", HITBLOW_PROXIES="1") as server:
        yield server


@pytest.fixture
def address():
    """Each test has its own, since the server remembers."""
    return next(ADDRESSES)


@pytest.fixture
def lobby(connect, address):
    return lambda player, path="/ws/lobby/": connect(path, player, headers={"X-Forwarded-For": address})


def close_code(socket):
    with pytest.raises(ConnectionClosed) as closed:
        socket.next("nothing")
    return closed.value.rcvd.code


def test_a_frame_over_4_kb_is_refused_and_the_socket_stays_open(lobby, owner):
    socket = lobby(owner)
    socket.connection.send('{"type": "ping"}'.ljust(4097))
    assert socket.error() == "too_large"
    socket.connection.send('{"type": "ping"}'.ljust(4096))
    socket.next("pong")


def test_a_handshake_with_an_overlong_text_is_refused_by_name(connect, address):
    socket = connect("/ws/lobby/", headers={"X-Forwarded-For": address, "Cookie": "sessionid=" + "a" * 4097})
    assert "sessionid" in socket.next("error")["error"]["message"]
    assert close_code(socket) == 4413


def test_a_frame_over_64_kb_ends_the_socket_unread(lobby, owner):
    socket = lobby(owner)
    socket.next("lobby")
    socket.connection.send("x" * (64 * 1024 + 1))
    with pytest.raises(ConnectionClosed):
        socket.next("error")


def test_a_client_can_ask_for_a_pong_after_each_silence_and_others_get_none(lobby, owner):
    asker, other = lobby(owner), lobby(owner)
    for interval in (0, 61, "1"):
        asker.send("ping", every=interval)
        assert asker.error() == "bad_request"
    asker.send("ping", every=1)
    times = [asker.next("pong")["now"] for _ in range(3)]
    assert times[2] - times[1] > 0.9
    other.send("nonsense")
    other.next("error")
    assert "pong" not in [frame["type"] for frame in other.frames]


def test_too_many_frames_close_the_socket_with_a_reason(lobby, owner):
    socket = lobby(owner)
    for _ in range(5):
        socket.send("ping")
        socket.next("pong")
    socket.send("ping")
    assert (socket.error(), close_code(socket)) == ("rate_limited", 4429)


def test_a_player_has_only_so_many_sockets_and_closing_one_makes_room(lobby, owner):
    for _ in range(2):
        (socket := lobby(owner)).next("lobby")
    extra = lobby(owner)
    assert "too many tabs" in extra.next("error")["error"]["message"]
    assert close_code(extra) == 4429

    socket.close()
    until(lambda: owner.user.connections.count() == 1)
    lobby(owner).next("lobby")


def test_an_address_has_only_so_many_sockets(lobby, guest):
    path = f"/ws/games/{guest.start().pk}/"
    for _ in range(3):
        lobby(guest, path).state()
    assert "from your network" in lobby(guest, path).next("error")["error"]["message"]


def test_opening_a_socket_counts_as_a_request(server, lobby, address, owner):
    for _ in range(8):
        requests.get(f"{server.url}/api/lobby/", headers={"X-Forwarded-For": address})
    assert lobby(owner).error() == "rate_limited"


def test_the_address_is_the_one_that_the_proxy_saw_whatever_the_client_claims(server, address):
    def status(forwarded):
        return requests.get(f"{server.url}/api/lobby/", headers={"X-Forwarded-For": forwarded}).status_code

    assert [status(f"198.51.100.{claim}, {address}") for claim in range(9)] == [401] * 8 + [429]
    assert status(f"{address}, {next(ADDRESSES)}") == 401


def test_with_no_proxy_the_forwarded_address_is_ignored(transactional_db):
    rates = settings.RATE_LIMITS | {"requests_by_address": (1, 600)}
    with Server({"RATE_LIMITS": rates}, HITBLOW_RATE_LIMITS="on") as server:
        replies = [requests.get(f"{server.url}/terms/", headers={"X-Forwarded-For": next(ADDRESSES)}) for _ in "ab"]
    assert [reply.status_code for reply in replies] == [200, 429]
