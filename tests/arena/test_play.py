import pytest
from django.db import DatabaseError
from django.utils import timezone

from accounts.models import User
from accounts.players import Player
from arena import play as arena
from arena.models import Award
from games import play, store
from games.engine import LEVELS, digits
from games.models import Game, Result
from games.signals import game_ended
from tests.arena.steps import board, give_up, hold_event, total, win
from tests.support.clients import Visitor, miss, refusal
from tests.support.waiting import race


def test_a_guest_may_look_but_not_play(guest):
    assert "needs an account" in guest.get("/arena/").text
    assert refusal(guest.send("/api/arena/", level=4)) == "sign_in_required"
    assert guest.post("/arena/start/", {"level": 4}).url == "/accounts/login/?next=/arena/"


def test_each_level_hides_that_many_different_digits_and_pays_its_cube(owner):
    games = [win(owner, level) for level in LEVELS]
    assert [len(set(game.answer)) for game in games] == list(range(1, 11))
    assert [game.award.points for game in games] == [1, 8, 27, 64, 125, 216, 343, 512, 729, 1000]
    assert total(owner) == 3025


def test_an_answer_may_begin_with_zero(owner):
    game = owner.start("arena", level=4)
    Game.objects.update(answer="0258")
    assert refusal(owner.guess(game, "258")) == "wrong_length"
    assert owner.guess(game, "0258").json()["outcome"]["points"] == 64


@pytest.mark.parametrize("level", [0, 11, 4.5, "abc", "", True, -1, 10**30])
def test_a_level_that_does_not_exist_gets_a_clear_message(owner, level):
    for response in (owner.send("/api/arena/", level=level), owner.post("/arena/start/", {"level": level})):
        assert (response.status_code, "whole number" in response.text) == (400, True)
    assert not Game.objects.exists()


def test_an_invalid_guess_costs_nothing(owner):
    game = owner.start("arena", level=3)
    refusals = [refusal(owner.guess(game, code)) for code in ("12", "112", "12x")]
    assert refusals == ["wrong_length", "repeated_symbol", "unknown_symbol"]
    owner.guess(game, game.answer)
    assert owner.user.level_records.get().best == 1


def test_there_are_no_hints(owner):
    assert refusal(owner.send(f"/api/games/{owner.start('arena', level=4).pk}/hint/")) == "not_allowed"


@pytest.mark.parametrize(("solved", "reason", "points"), [(True, "solved", 27), (False, "exhausted", 0)])
def test_the_five_hundredth_guess_is_the_last(owner, solved, reason, points):
    game = owner.start("arena", level=3)
    Game.objects.update(codes=" ".join([miss(game)] * 499))
    assert owner.guess(game, game.answer if solved else miss(game)).json()["outcome"]["reason"] == reason
    assert total(owner) == points


def test_an_open_game_is_resumed_from_another_device(owner):
    game, phone = owner.start("arena", level=4), Visitor(owner.user)
    assert game.get_absolute_url() in phone.get("/arena/").text
    assert phone.guess(game, game.answer).json()["outcome"]["points"] == 64


def test_starting_another_game_asks_before_giving_one_up(owner):
    game = owner.start("arena", level=4)
    assert refusal(owner.send("/api/arena/", level=5)) == "game_open"
    assert "Give up your open game?" in owner.post("/arena/start/", {"level": 5}).text
    assert arena.open_game(owner.user) == game
    owner.post("/arena/start/", {"level": 5, "replace": game.pk})
    assert owner.see(game).json()["outcome"]["reason"] == "resigned"
    assert (arena.open_game(owner.user).length, total(owner)) == (5, 0)


def test_a_second_tap_on_a_level_or_on_giving_up_leads_to_the_new_game(owner):
    first, again = (owner.post("/arena/start/", {"level": 4}).url for _ in range(2))
    old = arena.open_game(owner.user)
    assert first == again == old.get_absolute_url()
    assert f'name="replace" value="{old.pk}"' in owner.post("/arena/start/", {"level": 5}).text
    first, again = (owner.post("/arena/start/", {"level": 5, "replace": old.pk}).url for _ in range(2))
    assert first == again == arena.open_game(owner.user).get_absolute_url()
    assert owner.start("arena", level=5, instead_of=old.pk) == arena.open_game(owner.user)
    assert Game.objects.count() == 2


@pytest.mark.parametrize("level", [5, 6])
def test_a_stale_page_asks_again_before_giving_up_a_game_that_it_did_not_name(owner, level):
    named = owner.start("arena", level=4)
    other = owner.start("arena", level=level, replace=True)
    owner.guess(other, miss(other))
    assert owner.post("/arena/start/", {"level": 5, "replace": named.pk}).context["game"] == other
    assert refusal(owner.send("/api/arena/", level=5, instead_of=named.pk)) == "game_open"
    assert arena.open_game(owner.user) == other


def test_naming_someone_elses_game_gives_up_nothing(owner, friend):
    theirs = friend.start("arena", level=4)
    owner.start("arena", level=4, instead_of=theirs.pk)
    assert arena.open_game(friend.user) == theirs


def test_racing_taps_on_giving_up_lead_to_one_new_game(transactional_db, owner):
    old = owner.start("arena", level=4)
    results = race(*[lambda: arena.start_instead_of(owner.user, digits(4), old.pk)] * 3)
    assert results == [Game.objects.exclude(pk=old.pk).get(reason="")] * 3


def test_racing_starts_open_one_game(transactional_db, owner):
    results = race(*[lambda: arena.start(owner.user, digits(4))] * 3)
    assert sorted(getattr(result, "code", "started") for result in results) == ["game_open", "game_open", "started"]


def test_the_picker_shows_each_levels_worth_now_and_the_players_best(owner):
    hold_event(3, lowest_level=4, highest_level=4)
    for guesses in (3, 2, 4):
        win(owner, 4, guesses)
    give_up(owner, 5)
    levels = owner.get("/arena/").context["levels"]
    assert [(price.points, level.best) for level, price in levels[2:5]] == [(27, None), (192, 2), (125, None)]


def test_a_win_reports_its_sum_and_the_new_total_and_rank(owner, friend):
    win(friend, 6)
    win(owner, 2)
    hold_event(2)
    outcome = owner.see(win(owner, 4)).json()["outcome"]
    assert [outcome[name] for name in ("multiplier", "points", "total", "rank")] == [2, 128, 136, 2]


def test_the_rank_of_a_win_is_the_leaderboards(owner, friend, outsider):
    User.objects.filter(pk=outsider.user.pk).update(hidden_from_boards=True)
    ranks = [win(player, level).prize["rank"] for player, level in [(outsider, 5), (friend, 3), (owner, 3), (owner, 1)]]
    assert ranks == [None, 1, 1, 1]
    assert win(outsider, 1).prize["rank"] is None


def test_a_win_is_settled_in_nine_queries(owner, django_assert_num_queries):
    game = store.load(owner.start("arena", level=4).pk)
    game.winner, game.ended_at = 0, timezone.now()
    game.save()
    game.seats.update(result=Result.WIN, tries=1)
    with django_assert_num_queries(9):
        game.traits.settle([game])


def test_a_repeated_win_that_names_its_own_points_pays_once(owner):
    game = owner.start("arena", level=4)
    for _ in range(2):
        response = owner.send(f"/api/games/{game.pk}/guesses/", code=game.answer, turn=0, points=999)
        assert response.json()["outcome"]["points"] == 64
    assert board(owner) == [(1, "owner", 64)]


def test_a_raced_win_pays_once(transactional_db, owner):
    game = owner.start("arena", level=4)
    results = race(*[lambda: play.guess(game.pk, Player(owner.user.pk), game.answer, 0)] * 4)
    assert [result.prize["points"] for result in results] == [64] * 4
    assert (Award.objects.count(), total(owner)) == (1, 64)


def test_a_win_that_races_giving_up_pays_only_if_it_came_first(transactional_db, owner):
    game, player = owner.start("arena", level=4), Player(owner.user.pk)
    race(lambda: play.guess(game.pk, player, game.answer, 0), lambda: play.resign(game.pk, player))
    game.refresh_from_db()
    assert (game.reason, total(owner)) in [("solved", 64), ("resigned", 0)]


def test_a_fault_after_the_award_undoes_both_the_win_and_the_award(owner):
    def fail(**kwargs):
        raise DatabaseError

    game = owner.start("arena", level=4)
    game_ended.connect(fail)
    try:
        with pytest.raises(DatabaseError):
            play.guess(game.pk, Player(owner.user.pk), game.answer, 0)
    finally:
        game_ended.disconnect(fail)
    assert (owner.see(game).json()["outcome"], total(owner)) == (None, 0)


def test_practice_with_digits_earns_nothing(owner):
    game = owner.start(digits=4)
    assert "points" not in owner.guess(game, game.answer).json()["outcome"]
    assert board(owner) == []
