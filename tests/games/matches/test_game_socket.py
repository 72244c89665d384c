import json
from contextlib import suppress

import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus

from accounts.logins import Login
from accounts.players import Player
from games import store
from games.matches.consumers import TableSocket
from games.matches.modes import RANDOM_MATCH, ROOM_MATCH
from games.matches.seating import seat_players
from hitblow_site.base.web.payload import Payload
from hitblow_site.base.web.refusals import NotAllowed
from tests.support.clients import miss


def test_a_whole_match_reaches_both_players_and_a_watcher_once_each(sit, owner, friend, guest, match):
    mine, theirs, watcher = sockets = [sit(owner), sit(friend), sit(guest)]
    mine.send("guess", code=miss(match), turn=0)
    assert theirs.state()["to_move"] == 1
    theirs.send("guess", code=match.answer, turn=1)
    endings = [socket.state(lambda game: game["outcome"]) for socket in sockets]
    assert endings == [owner.see(match).json()] * 3
    for socket in sockets:
        *running, last = [frame["game"] for frame in socket.frames if frame["type"] == "state"]
        versions = [game["version"] for game in (*running, last)]
        assert versions == sorted(set(versions))
        assert f'"{match.answer}"' not in json.dumps(running)
    assert watcher.first["players"][0]["name"] == "owner"


def test_a_retry_is_answered_and_changes_nothing(sit, owner, match):
    socket = sit(owner)
    socket.send("guess", code=miss(match), turn=0)
    first = socket.state()
    socket.send("guess", code=miss(match), turn=0)
    assert socket.state() == first


def test_a_returning_socket_gets_the_row_it_missed(sit, owner, friend, match):
    sit(friend).close()
    sent = owner.guess(match, miss(match)).json()
    assert sit(friend).first == sent


def test_a_change_that_was_never_announced_arrives_anyway(sit, owner, friend, match):
    socket = sit(friend)
    owner.guess(match, miss(match))  # in this process, which cannot reach the server's channel layer
    assert len(socket.state()["guesses"]) == 1


def test_bad_guesses_get_a_code_and_leave_the_socket_and_the_game_as_they_were(sit, owner, friend, outsider, match):
    mine, theirs, watcher = sit(owner), sit(friend), sit(outsider)
    for socket, code, turn, expected in [
        (theirs, match.answer, 0, "not_your_turn"),
        (mine, match.answer, 3, "stale_turn"),
        (mine, "1123", 0, "repeated_symbol"),
        (mine, match.answer, "0", "bad_request"),
        (watcher, match.answer, 0, "not_allowed"),
    ]:
        socket.send("guess", code=code, turn=turn)
        assert socket.error() == expected
    assert store.load(match.pk).version == 1
    friend.resign(match)
    mine.send("guess", code=match.answer, turn=0)
    assert mine.error() == "game_over"


def test_a_guess_after_logout_is_refused_at_once(sit, owner, match):
    socket = sit(owner)
    owner.post("/accounts/logout/")
    with suppress(ConnectionClosed):  # the ticker may have noticed first
        socket.send("guess", code=match.answer, turn=0)
    assert socket.error() == "sign_in_required"
    assert store.load(match.pk).turn == 0


@pytest.mark.parametrize("origin", ["http://elsewhere.test", "http://127.0.0.1:1", "null"])
def test_a_foreign_origin_cannot_connect(connect, owner, match, origin):
    with pytest.raises(InvalidStatus, match="403"):
        connect(f"/ws/games/{match.pk}/", owner, origin=origin)


def test_a_running_room_match_is_for_its_players_and_starts_when_both_connect(connect, owner, friend, outsider):
    path = f"/ws/games/{seat_players(ROOM_MATCH, owner.user.pk, friend.user.pk).pk}/"
    assert connect(path, outsider).error() == "not_allowed"
    first = connect(path, owner)
    assert first.state()["deadline"] is None
    connect(path, friend)
    assert first.state()["deadline"] is not None


def test_the_ticker_ends_a_match_that_both_have_left(sit, guest, match, run_out):
    watcher = sit(guest)
    run_out(match)
    assert watcher.state(lambda game: game["outcome"])["outcome"]["reason"] == "aborted"


def test_presence_follows_the_last_tab_and_raises_no_version(sit, owner, friend, match):
    mine, one_tab, other_tab = sit(owner), sit(friend), sit(friend)
    mine.next("table", lambda table: table["online"] == [True, True])
    one_tab.close()
    assert sit(owner).next("table")["online"] == [True, True]
    other_tab.close()
    mine.next("table", lambda table: table["online"] == [True, False])
    assert store.load(match.pk).version == 1


def test_a_signed_out_players_guess_is_told_to_sign_in(sit, guest, match):
    socket = sit(guest)
    socket.send("guess", code=match.answer, turn=0)
    assert socket.next("error")["error"]["sign_in"]


def test_only_players_speak_and_only_fixed_phrases(sit, owner, friend, outsider):
    mine, theirs, watcher = sit(owner), sit(friend), sit(outsider)
    mine.send("phrase", phrase="buy gold")
    watcher.send("phrase", phrase="hello")
    assert (mine.error(), watcher.error()) == ("bad_request", "not_allowed")
    mine.send("phrase", phrase="good_game")
    assert theirs.next("phrase") == {"type": "phrase", "seat": 0, "phrase": "good_game"}


def test_a_watchers_frames_are_refused_before_the_database_is_asked(outsider):
    """The login is an ended one, and the game does not exist: a query for either would give another refusal."""
    socket = TableSocket()
    socket.player, socket.login = Player(outsider.user.pk), Login("ended", outsider.user.pk, "")
    socket.game_id, socket.traits = "unknown", RANDOM_MATCH
    frame = Payload({"code": "1234", "turn": 0, "phrase": "hello"})
    handlers = [name for name in dir(socket) if name.startswith("on_") and name != "on_ping"]
    assert len(handlers) >= 3
    for name in handlers:
        with pytest.raises(NotAllowed):
            getattr(socket, name)(frame).send(None)  # it raises before it first waits
