"""Many moves, seatings and endings share their statements, and each still gets its own answer."""

import re
from dataclasses import replace

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from accounts.models import Block, User
from accounts.players import Player
from games import modes, play, store
from games.matches import queue
from games.matches.models import QueueEntry, Rating
from games.matches.modes import RANDOM_MATCH, ROOM_MATCH
from games.matches.seating import Pairing, seat_all, seat_players
from games.models import Game
from games.play import Move
from games.signals import game_ended, games_ended
from hitblow_site.base.db.batches import results_of
from tests.support.clients import miss


@pytest.fixture
def ids(db):
    users = User.objects.bulk_create(User(username=f"p{number}", name_key=f"p{number}") for number in range(44))
    return [user.pk for user in users]


def seat(ids):
    return seat_all(RANDOM_MATCH, [Pairing(pair) for pair in zip(ids[::2], ids[1::2], strict=True)])


def guess(game, code, turn=0, seat=0):
    return Move.guess(game.pk, Player(game.seated[seat].user_id), code, turn)


def outcomes(results):
    return [getattr(result, "code", type(result).__name__) for result in results]


def test_twenty_matches_take_as_many_statements_as_two_from_the_queue_to_the_ratings(ids):
    def statements(ids):
        with CaptureQueriesContext(connection) as queries:
            queue.join_all(ids)
            games = seat(ids)
            play.make_all([guess(game, miss(game)) for game in games])
            play.make_all([guess(game, game.answer, turn=1, seat=1) for game in games])
        # Each absent loser gets a notice, and SQLite takes its updates row by row.
        per_row = "matches_notice|^UPDATE" if connection.vendor == "sqlite" else "matches_notice"
        return len([query for query in queries if not re.search(per_row, query["sql"])])

    assert statements(ids[:4]) == statements(ids[4:])
    assert sorted(Rating.objects.values_list("value", flat=True)) == [1478] * 22 + [1522] * 22


def test_each_move_gets_its_own_result_and_two_in_one_game_go_in_order(ids):
    one, other = seat(ids[:4])
    moves = [
        guess(one, miss(one)),
        guess(other, "1111"),
        guess(one, miss(one)),
        Move.guess("nothing", Player(ids[0]), "1234", 0),
        guess(one, miss(one, 2)),
        Move.guess(other.pk, Player(ids[0]), "1234", 0),
        guess(one, one.answer, turn=1, seat=1),
    ]
    expected = ["Game", "repeated_symbol", "Game", "not_found", "stale_turn", "not_allowed", "Game"]
    assert outcomes(play.make_all(moves)) == expected
    assert [store.load(game.pk).codes for game in (one, other)] == [f"{miss(one)} {one.answer}", ""]


def test_a_game_whose_settling_fails_is_not_ended_and_the_others_are(ids, monkeypatch):
    def fail(games):
        raise RuntimeError

    monkeypatch.setitem(modes.MODES, "room", replace(ROOM_MATCH, settle=fail))
    games = [*seat(ids[:2]), seat_players(ROOM_MATCH, *ids[2:4]), *seat(ids[4:6])]
    results = results_of(play.make_all, [guess(game, game.answer) for game in games])
    assert outcomes(results) == ["Game", "RuntimeError", "Game"]
    assert [store.load(game.pk).reason for game in games] == ["solved", "", "solved"]
    assert list(Rating.objects.values_list("matches", flat=True)) == [1] * 4


def test_the_signal_is_sent_for_each_game_and_once_for_all(ids):
    heard = []

    def listen(game=None, games=None, **kwargs):
        heard.append(game or set(games))

    games = seat(ids[:4])
    for signal in (game_ended, games_ended):
        signal.connect(listen)  # weakly, so it goes with this test
    play.make_all([guess(game, game.answer) for game in games])
    assert (set(heard[:2]), heard[2:]) == (set(games), [set(games)])


def test_a_pair_that_cannot_play_keeps_nobody_else_from_a_match_or_from_the_queue(ids):
    [running] = seat(ids[:2])
    assert queue.join_all(ids[1:7]) == [running.pk, *[None] * 5]
    Block.objects.create(sender_id=ids[3], receiver_id=ids[4])
    assert outcomes(seat(ids[1:7])) == ["game_open", "not_allowed", "Game"]
    assert (Game.objects.count(), set(QueueEntry.objects.values_list("pk", flat=True))) == (2, set(ids[2:5]))
