from accounts.players import GUEST, Player
from games import store
from games.engine import DUEL
from games.models import Seat
from games.practice.ladder import ladder_of
from games.practice.modes import CPU
from tests.support.clients import miss


def beat_cpu(visitor, level, hint=False):
    game = visitor.start("cpu", level=level)
    if hint:
        visitor.send(f"/api/games/{game.pk}/hint/")
    visitor.guess(game, game.answer)


def lose_to_cpu(user, level):
    game = store.create(CPU, DUEL, [Seat(user=user), Seat(cpu_level=level)])
    store.advance(game, game.position.guess(0, miss(game), 0).guess(1, game.answer, 1))


def test_the_next_level_is_the_one_above_the_strongest_beaten(owner):
    def summary():
        return ladder_of(Player(owner.user.pk)).summary

    assert summary() == "Easy is the first to beat"
    beat_cpu(owner, "hard")
    beat_cpu(owner, "easy")
    assert summary() == "Hard beaten · Master is next"
    beat_cpu(owner, "master")
    assert summary() == "Master beaten · Perfect is next"
    beat_cpu(owner, "perfect")
    assert summary() == "Perfect beaten · top of the ladder"


def test_only_the_players_own_games_without_hints_count(owner, friend, django_assert_num_queries):
    beat_cpu(owner, "normal")
    lose_to_cpu(owner.user, "normal")
    lose_to_cpu(owner.user, "hard")
    beat_cpu(owner, "hard", hint=True)
    beat_cpu(friend, "master")
    owner.resign(owner.start("cpu", level="easy"))
    owner.start("cpu", level="easy", first="cpu")
    with django_assert_num_queries(1):
        ladder = ladder_of(Player(owner.user.pk))
    assert [(rung.wins, rung.losses) for rung in ladder.rungs] == [(0, 0), (1, 1), (0, 1), (0, 0), (0, 0)]


def test_a_guest_has_a_ladder_and_a_visitor_an_empty_one(guest):
    beat_cpu(guest, "easy")
    assert ladder_of(Player(guest=guest.session[GUEST])).next.level == "normal"
    assert ladder_of(Player()).played == 0
