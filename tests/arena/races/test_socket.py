import json

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from websockets import ConnectionClosed

from accounts.players import Player
from arena.races import playing
from arena.races.models import Round
from arena.races.standings import Standings
from games import store
from games.models import Game
from games.snapshot import state_frame
from tests.arena.races.steps import act, begin, crowd, deal, enter, run_out, seen
from tests.support.clients import miss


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
    watcher.send("next")
    assert watcher.error() == "not_entered"
    racer.send("next")
    game = Game.objects.get(pk=racer.state()["id"])
    assert deal(mika, lobby) == game
    board = connect(f"/ws/games/{game.pk}/", mika)
    board.send("guess", code=game.answer, turn=0)
    assert board.state(lambda game: game["outcome"])["outcome"]["points"] == 10
    assert race_on(racer, lambda race: race["own"]["points"])["state"] == "running"

    game = deal(mika, lobby)
    board.send("follow", game=game.pk)
    board.state(lambda shown: shown["id"] == game.pk)
    mika.guess(game, miss(game))
    board.state(lambda shown: (shown["id"], len(shown["guesses"])) == (game.pk, 1))
    run_out(lobby)
    assert race_on(watcher, lambda race: race["state"] == "over")["own"] is None
    board.send("guess", code=game.answer, turn=1)
    assert board.error() == "race_over"
    again = act(owner, lobby, "again").json()["id"]
    assert race_on(racer, lambda race: race["again"])["again"] == again
    assert all(one != other for one, other in zip(watcher.frames, watcher.frames[1:], strict=False))


def test_a_socket_follows_only_its_own_players_games_of_one_seat_and_closes_if_refused(connect, owner, friend, match):
    own, others = owner.start(), friend.start()
    for start, target, code in [(own, others.pk, 403), (own, match.pk, 403), (match, own.pk, 403), (own, "none", 404)]:
        board = connect(f"/ws/games/{start.pk}/", owner)
        board.send("follow", game=target)
        with pytest.raises(ConnectionClosed) as closed:
            board.next("nothing")
        assert closed.value.rcvd.code == 4000 + code


def test_one_batch_deals_to_a_crowd_and_a_refusal_or_a_second_tab_harms_nobody(running, friend, outsider):
    guests = [entrant.player for entrant in crowd(running, 40)]
    players = [*guests, Player(friend.user.pk), Player(friend.user.pk), Player(outsider.user.pk), Player()]
    with CaptureQueriesContext(connection) as queries:
        *games, again, stranger, visitor = playing.deal_all([playing.Request(running.pk, each) for each in players])
        frames = [json.loads(state_frame(game)) for game in games]
    assert len(queries) < 12
    assert frames[-1]["game"]["players"][0]["name"] == "friend"
    assert (len({game.pk for game in games}), again, Round.objects.count()) == (41, games[-1], 41)
    assert all(store.load(game.pk).seat_of(player) for game, player in zip(games, players, strict=False))
    assert stranger.code == visitor.code == "not_entered"


def test_two_queries_make_the_frames_of_a_full_race(lobby):
    players = [entrant.player for entrant in crowd(lobby, 300)]
    with CaptureQueriesContext(connection) as queries:
        standings = Standings.of(lobby.pk)
        frames = {player: standings.frame_for(player) for player in [*players, Player(), Player(lobby.host_id)]}
    assert len(queries) == 2
    assert all(json.loads(frame)["race"] == standings.seen_by(player) for player, frame in frames.items())
    assert not any("token" in frame for frame in frames.values())
