import json
from functools import partial

import pytest

from accounts.closing import close_account
from games import analysis, backlog, ownership, store
from games.engine.review import review
from games.models import Analysis, Game
from games.refusals import NoSuchGame
from tests.games.played import played, won_in
from tests.support.clients import miss
from tests.support.waiting import race


def analysed(game, index=0):
    game = store.load(game.pk)
    return analysis.of(game, game.seated[index])


def test_it_sums_up_the_review_and_is_read_back_in_one_query(guest, django_assert_num_queries):
    game = played(guest, "4152", "1234", "1234", "2156", "4152")
    report = review(game.rules, game.position.history, 1)
    assert [(guess.ruled_out_by, guess.verdict) for guess in report.guesses[1:3]] == [(1, "wasted"), (1, "probe")]
    analysed(game)
    with django_assert_num_queries(1):
        found = analysis.of(game, game.seated[0])
    assert (found.skill, found.luck) == (report.seats[0].skill, report.seats[0].luck)
    assert (found.kind, found.ended_at, found.par) == ("colors", game.ended_at, 1446 / 360)
    assert (found.ruled_out, found.ruled_out_poor) == (2, 1)


def test_each_person_in_a_duel_gets_one_and_the_cpu_none(owner, friend, match):
    with pytest.raises(ValueError, match="finished"):
        analysed(match)
    for player, code in ((owner, miss(match)), (friend, miss(match)), (owner, match.answer)):
        player.guess(match, code)
    first = analysed(match)
    second = Analysis.objects.get(seat__user=friend.user)
    assert (first.kind, first.par, first.ruled_out, second.ruled_out) == ("duel", None, 0, 1)
    analysed(against_cpu := won_in(1, owner, mode="cpu"))
    assert Analysis.objects.filter(seat__game=against_cpu).count() == 1


def test_the_demo_gets_every_finished_game_analysed_even_one_with_no_guess(owner):
    fair, hinted, untouched, _running = won_in(2, owner), won_in(2, owner), owner.start(), owner.start(digits=3)
    Game.objects.filter(pk=hinted.pk).update(hinted=True)
    owner.resign(untouched)
    backlog.analyse_all()
    found = {each.seat.game: (each.hinted, each.skill is not None) for each in Analysis.objects.all()}
    assert found == {fair: (False, True), hinted: (True, True), untouched: (False, False)}


def test_it_follows_its_seat_into_an_account_its_export_and_its_deletion(guest, owner, friend, match):
    game = won_in(3, guest)
    found = analysed(game)
    ownership.hand_over(game.seated[0].guest, owner.user)
    [row] = json.loads(owner.get("/accounts/export/").getvalue())["analyses"]
    assert (row["game"], row["skill"], row["ruled_out"]) == (game.pk, found.skill, 1)
    owner.guess(match, match.answer)
    analysed(match)
    close_account(owner.user)
    assert set(Analysis.objects.values_list("seat__game", "seat__user")) == {
        (match.pk, None),
        (match.pk, friend.user.pk),
    }


@pytest.mark.django_db(transaction=True)
def test_many_may_ask_at_once_and_a_game_may_be_erased_meanwhile(guest):
    game, erased = won_in(3, guest), won_in(2, guest)
    assert race(*[partial(analysed, game)] * 4) == [Analysis.objects.get()] * 4
    Game.objects.filter(pk=erased.pk).delete()
    with pytest.raises(NoSuchGame):
        analysis.of(erased, erased.seated[0])
