"""Which mistakes are served, and when."""

import json
from datetime import timedelta

import pytest
from django.db.models import F
from django.utils import timezone

from accounts.signals import account_closed, guest_claimed
from games import analysis, backlog
from games.daily.models import Daily
from games.models import Analysis, Game
from games.training.mistakes import jobs
from games.training.mistakes.models import Mistake
from tests.games.mistakes.steps import offer, served, with_a_mistake
from tests.games.played import played


def best_for(game, number=2):
    return analysis.review_of(game.position).guesses[number - 1].best.code


def let_pass(**time):
    Mistake.objects.update(due_at=F("due_at") - timedelta(**time))


def test_they_come_worst_first_from_games_never_reviewed_until_each_is_answered_well(guest, outsider):
    wasted = played(guest, "4152", "1234", "1234", "1234", "4152")
    weak = played(guest, "4152", "1234", "1243", "4152")
    assert "2 games are still waiting" in guest.get("/mistakes/").text
    backlog.analyse_all()
    assert "2 mistakes to retry" in guest.get("/").text
    assert served(outsider) is None
    for game in (wasted, weak):
        assert served(guest) == (game.pk, 2)
        assert guest.get("/mistakes/").context["position"]["game"] == game.pk
        for _tap in range(2):
            assert offer(guest, game, code=best_for(game)).json()["standing"] == "cleared"
    Analysis.objects.all().delete()
    backlog.analyse_all()
    let_pass(days=2)
    assert "All done for today" in guest.get("/mistakes/").text


@pytest.mark.parametrize("miss", [{"code": "1234"}, {"reveal": True}])
def test_a_miss_counts_once_and_only_a_later_day_can_clear_it(owner, miss):
    game = with_a_mistake(owner)
    tomorrow = Daily.ends_at(Daily.today())
    for body in (miss, miss, {"code": best_for(game)}):
        assert offer(owner, game, **body).json()["standing"] == "later"
    mistake = Mistake.objects.get()
    assert (mistake.misses, served(owner)) == (1, None)
    assert mistake.due_at >= tomorrow
    let_pass(hours=26)
    assert served(owner) == (game.pk, 2)
    assert offer(owner, game, code=best_for(game)).json()["standing"] == "cleared"


def test_a_miss_just_before_midnight_is_not_due_just_after_it(owner, monkeypatch):
    game = with_a_mistake(owner)
    midnight = Daily.ends_at(Daily.today() + timedelta(days=1))
    for minutes, due in [(-1, True), (1, False), (61, True)]:
        monkeypatch.setattr(timezone, "now", lambda minutes=minutes: midnight + timedelta(minutes=minutes))
        assert bool(served(owner)) == due
        if minutes < 0:
            offer(owner, game, reveal=True)


def test_hinted_trivial_old_and_running_games_give_none(owner):
    hinted, old = (played(owner, "4152", "1234", "1234", "4152") for _ in range(2))
    Game.objects.filter(pk=hinted.pk).update(hinted=True)
    Game.objects.filter(pk=old.pk).update(ended_at=timezone.now() - timedelta(days=31))
    played(owner, "4", "1", "1", "4", digits=1)
    played(owner, "4152", "1234", "1234")
    backlog.analyse_all()
    assert "Nothing to try again yet" in owner.get("/mistakes/").text


def test_they_follow_a_guest_to_an_account_and_its_export_and_are_forgotten_in_time(guest, owner):
    game = with_a_mistake(guest)
    guest_claimed.send(None, user=owner.user, guest=game.seated[0].guest)
    assert served(owner) == (game.pk, 2)
    assert 'href="/mistakes/">Try your mistakes again' in owner.get("/players/owner/").text
    [row] = json.loads(owner.get("/accounts/export/").text)["mistakes"]
    assert (row["game"], row["number"], row["misses"]) == (game.pk, 2, 0)
    for days, left in [(29, 1), (2, 0)]:
        let_pass(days=days)
        jobs.forget_old_mistakes()
        assert Mistake.objects.count() == left


def test_they_are_erased_with_the_account_though_its_match_stays(match, owner, friend, any_app_order):
    Game.objects.filter(pk=match.pk).update(answer="4152", codes="1234 2156 4125 1452 1234 1234")
    owner.resign(match)
    backlog.analyse_all()
    assert set(Mistake.objects.values_list("seat__user", flat=True)) == {owner.user.pk, friend.user.pk}
    account_closed.send(None, user=owner.user)
    assert set(Mistake.objects.values_list("seat__user", flat=True)) == {friend.user.pk}
