import json

from django.db import connection
from django.test.utils import CaptureQueriesContext

from accounts.players import Player
from arena.races.standings import Standings
from tests.arena.races.steps import act, begin, crowd, deal, enter, run_out, seen


def test_a_socket_follows_a_race_from_its_lobby_to_an_end_that_nobody_asks_for(connect, owner, lobby):
    def race_on(socket, where=lambda race: True):
        return socket.next("race", lambda frame: where(frame["race"]))["race"]

    assert connect("/ws/races/nowhere/").error() == "not_found"
    watcher = connect(f"/ws/races/{lobby.pk}/")
    assert race_on(watcher)["rows"] == []
    mika = enter(lobby, "みか")
    racer = connect(f"/ws/races/{lobby.pk}/", mika)
    assert race_on(racer) == seen(mika, lobby)
    assert race_on(watcher)["rows"][0]["name"] == "みか"

    begin(owner, lobby)
    game = deal(mika, lobby)
    board = connect(f"/ws/games/{game.pk}/", mika)
    board.send("guess", code=game.answer, turn=0)
    assert board.state(lambda game: game["outcome"])["outcome"]["points"] == 10
    assert race_on(racer, lambda race: race["own"]["points"])["state"] == "running"

    game = deal(mika, lobby)
    run_out(lobby)
    assert race_on(watcher, lambda race: race["state"] == "over")["own"] is None
    board = connect(f"/ws/games/{game.pk}/", mika)
    board.send("guess", code=game.answer, turn=0)
    assert board.error() == "race_over"
    again = act(owner, lobby, "again").json()["id"]
    assert race_on(racer, lambda race: race["again"])["again"] == again
    assert all(one != other for one, other in zip(watcher.frames, watcher.frames[1:], strict=False))


def test_two_queries_make_the_frames_of_a_full_race(lobby):
    players = [entrant.player for entrant in crowd(lobby, 300)]
    with CaptureQueriesContext(connection) as queries:
        standings = Standings.of(lobby.pk)
        frames = {player: standings.frame_for(player) for player in [*players, Player(), Player(lobby.host_id)]}
    assert len(queries) == 2
    assert all(json.loads(frame)["race"] == standings.seen_by(player) for player, frame in frames.items())
    assert not any("token" in frame for frame in frames.values())
