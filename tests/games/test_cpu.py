import pytest

from games import store
from games.engine import score
from tests.support.clients import miss


@pytest.mark.parametrize("level", ["easy", "normal", "hard", "master", "perfect"])
def test_the_cpu_replies_in_the_same_write(guest, level):
    game = guest.start("cpu", level=level)
    reply = guest.guess(game, miss(game)).json()
    assert [guess["seat"] for guess in reply["guesses"]] == [0, 1]
    assert reply["version"] == 2
    assert reply["players"][1] == {"name": "CPU", "kind": "cpu", "avatar": "2222", "level": level}


def test_normal_only_guesses_what_could_be_the_answer_and_so_wins_against_a_waiter(guest):
    game = guest.start("cpu", level="normal")
    while store.load(game.pk).running:
        guest.guess(game, miss(game))
    game = store.load(game.pk)
    history = game.position.history
    assert game.winner == 1
    for turn in range(1, len(history), 2):
        assert all(score(history[turn][0], earlier) == result for earlier, result in history[:turn])


def test_the_cpu_can_go_first(guest):
    game = store.load(guest.start("cpu", first="cpu").pk)
    assert ([seat.kind for seat in game.seated], game.turn) == (["cpu", "guest"], 1)


def test_a_win_gets_no_reply(guest):
    game = guest.start("cpu")
    reply = guest.guess(game, game.answer).json()
    assert (len(reply["guesses"]), reply["outcome"]["winner"]) == (1, 0)


def test_a_retry_does_not_make_the_cpu_move_again(guest):
    game = guest.start("cpu")
    assert guest.guess(game, miss(game), turn=0).json() == guest.guess(game, miss(game), turn=0).json()
