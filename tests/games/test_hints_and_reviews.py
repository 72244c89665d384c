import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from games import store
from games.engine import CLASSIC
from games.engine.solver import best_guess
from games.models import Game
from hitblow_site.base.web.refusals import Refusal
from hitblow_site.base.web.slow_work import SlowPool
from tests.games.played import played
from tests.support.clients import miss, refusal


def hint(visitor, game):
    return visitor.send(f"/api/games/{game.pk}/hint/")


def test_a_hint_counts_the_answers_suggests_a_guess_and_marks_the_game(guest):
    game = played(guest, "4152", "1234")
    reply = hint(guest, game).json()
    assert (reply["remaining"], reply["code"]) == (88, best_guess(CLASSIC, [("1234", (0, 3))]))
    assert guest.see(game).json()["hinted"]


def test_hints_alone_solve_level_ten(guest):
    game = guest.start(digits=10)
    while store.load(game.pk).running:
        guest.guess(game, hint(guest, game).json()["code"])
    assert store.load(game.pk).reason == "solved"
    assert "estimated from a sample" in guest.get(f"/games/{game.pk}/review/").text


def test_a_hint_against_the_cpu_is_the_guess_that_the_review_calls_best(guest):
    game = guest.start("cpu")
    Game.objects.filter(pk=game.pk).update(answer="4152", codes="1234 2156")
    code = hint(guest, game).json()["code"]
    assert code != best_guess(CLASSIC, store.load(game.pk).position.history)
    guest.guess(game, code)
    guest.resign(game)
    assert guest.get(f"/games/{game.pk}/review/").context["review"].guesses[2].skill == 100


def test_the_hint_and_the_review_say_when_waiting_is_best(guest):
    game = guest.start("cpu", first="cpu")
    assert hint(guest, game).json()["wait"] is None
    Game.objects.filter(pk=game.pk).update(answer="5123", codes="1234 2561 5316")
    reply = hint(guest, game).json()
    assert (reply["code"], reply["remaining"]) == ("5316", 3)
    assert reply["wait"].startswith("Wait: a new clue would help the CPU")
    Game.objects.filter(pk=game.pk).update(codes="1234 2561 5316 5316 5316 5642")
    guest.resign(game)
    page = guest.get(f"/games/{game.pk}/review/").text
    for words in ("Good wait", "Waiting was right here", "It was better to wait", "Waiting was best, because"):
        assert words in page
    assert "Told nothing" not in page


def test_hints_are_for_solo_and_cpu_games_only(owner, match):
    assert hint(owner, owner.start("cpu")).status_code == 200
    for game in (match, owner.start("daily"), owner.start("arena", level=4)):
        assert refusal(hint(owner, game)) == "not_allowed"
        assert not store.load(game.pk).hinted


def test_a_finished_game_gets_no_hint(guest):
    assert refusal(hint(guest, played(guest, "4152", "4152"))) == "game_over"


def test_a_review_counts_and_names_the_row_that_ruled_a_guess_out(guest, outsider):
    game = played(guest, "4152", "1234", "2156", "5163", "4152")
    page = outsider.get(f"/games/{game.pk}/review/").text
    for words in ("Solved in 4", "360 → 88 left", "88 → 10 left", "10 → 3 left", "Guess 1 had already shown"):
        assert words in page


def test_a_review_calls_a_repeated_guess_a_repeat(guest):
    game = played(guest, "4152", "1234", "2156", "2156", "4152")
    assert guest.get(f"/games/{game.pk}/review/").text.count("The same as guess 2.") == 1


def test_a_duels_review_shows_the_guess_that_handed_over_the_win(owner, friend, match):
    Game.objects.filter(pk=match.pk).update(answer="4152")
    for player, code in zip([owner, friend] * 2, ["1234", "2156", "4162", "4152"], strict=True):
        player.guess(match, code)
    response = friend.get(f"/games/{match.pk}/review/")
    assert [guess.number for guess in response.context["review"].guesses if guess.handed_over] == [3]
    assert "handed over the win" in response.text
    assert [row["owner"] for row in response.context["hunts"][0]["rows"]] == ["theirs", "mine"] * 2


def test_a_game_with_no_guess_has_an_empty_review(guest):
    game = guest.start()
    guest.resign(game)
    assert "nothing to review" in guest.get(f"/games/{game.pk}/review/").text


def test_a_running_game_has_no_review(owner, match):
    owner.guess(match, miss(match))
    assert owner.get(f"/games/{match.pk}/review/").status_code == 403


def test_the_solver_is_rate_limited(guest, settings):
    settings.RATE_LIMITS = settings.RATE_LIMITS | {"solver_by_player": (1, 60)}
    game = played(guest, "4152", "4152")
    assert guest.get(f"/games/{game.pk}/review/").status_code == 200
    assert refusal(hint(guest, guest.start())) == "rate_limited"


def test_a_full_solver_pool_refuses_at_once():
    pool, started, release = SlowPool("test", threads=1, backlog=0), threading.Event(), threading.Event()
    with ThreadPoolExecutor() as callers:
        busy = callers.submit(pool.run, lambda: started.set() or release.wait())
        started.wait()
        with pytest.raises(Refusal, match="unavailable"):
            pool.run(int)
        release.set()
    assert busy.result()
    assert pool.run(lambda: threading.current_thread().name).startswith("test")
