from dataclasses import replace

from accounts.players import Player
from arena import awards
from arena.models import Award, LevelRecord
from games import bests, modes, ownership, store
from games.models import Game
from tests.games.played import played, won_in


def bests_of(game):
    seat = game.seated[0]
    return {kind: best.guesses for kind, best in bests.of(Player(seat.user_id, seat.guest)).items()}


def beaten_by(game):
    return bests.beaten_by(game, game.seated[0])


def test_each_kind_has_its_own_best_from_the_first_game_that_reached_it(guest, django_assert_num_queries):
    won_in(4, guest)
    first = won_in(3, guest)
    won_in(3, guest)
    won_in(5, guest, repeats=True)
    won_in(2, guest, digits=4)
    played(guest, "7", "7", digits=1)
    with django_assert_num_queries(1):
        assert bests_of(first) == {"colors": 3, "repeats": 5, "digits-4": 2, "digits-1": 1}
    assert bests.of(Player(guest=first.seated[0].guest))["colors"] == (3, first.pk, first.ended_at)
    assert bests.of(Player()) == {}


def test_only_beating_an_earlier_win_is_a_new_best_and_it_stays_one(owner, outsider):
    won_in(2, outsider)
    won_in(9, owner, repeats=True)
    games = [won_in(tries, owner) for tries in (5, 5, 6, 4, 3)]
    assert [beaten_by(game) for game in games] == [None, None, None, 5, 4]


def test_hints_losses_and_duels_set_no_best(owner, match):
    fair = won_in(5, owner)
    hinted = played(owner, "4152")
    owner.send(f"/api/games/{hinted.pk}/hint/")
    owner.guess(hinted, "4152")
    owner.resign(lost := played(owner, "4152", "1234"))
    owner.guess(match, match.answer)
    others = [store.load(game.pk) for game in (hinted, lost, match, won_in(1, owner, mode="cpu"))]
    assert [beaten_by(game) for game in others] == [None] * 4
    assert bests_of(fair) == {"colors": 5}


def test_a_mode_that_does_not_count_sets_no_best(owner, monkeypatch):
    monkeypatch.setitem(modes.MODES, "puzzle", replace(modes.MODES["solo"], name="puzzle", counted=False))
    won_in(5, owner)
    quick = won_in(2, owner)
    quick.seats.update(mode="puzzle")
    Game.objects.filter(pk=quick.pk).update(mode="puzzle")
    assert (bests_of(quick), beaten_by(store.load(quick.pk))) == ({"colors": 5}, None)


def test_bests_agree_with_the_arenas_records_when_a_win_is_voided(owner):
    won_in(5, owner, mode="arena", level=4)
    quick = won_in(2, owner, mode="arena", level=4)
    assert (bests_of(quick), LevelRecord.objects.get().best, beaten_by(quick)) == ({"digits-4": 2}, 2, 5)
    awards.void(Award.objects.get(game=quick))
    assert (bests_of(quick), LevelRecord.objects.get().best, beaten_by(quick)) == ({"digits-4": 5}, 5, None)


def test_a_daily_played_again_as_a_guest_sets_no_best_after_signing_in(owner, guest):
    first = played(owner, "4152", "1234", "4152", mode="daily")
    again = played(guest, "4152", "4152", mode="daily")
    ownership.hand_over(again.seated[0].guest, owner.user)
    assert bests_of(first) == {"repeats": 2}
