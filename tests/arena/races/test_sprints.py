from datetime import timedelta

import pytest
from django.db import IntegrityError
from django.db.models import F
from django.utils import timezone

from accounts import moderation
from accounts.closing import close_account
from arena.models import Flag, Total
from arena.races import clock, fair_play, ownership
from arena.races.models import Race, Sprint, SprintBest
from games.jobs import forget_old_guests
from games.models import Game
from tests.arena.races.steps import act, deal, pass_time, solve, sprint, sprinted
from tests.support import staff
from tests.support.clients import PASSWORD, Visitor, refusal


def board(visitor, **query):
    rows = visitor.get("/sprint/", query).context["standings"].rows
    return [(row.rank, row.user.username, row.value) for row in rows]


def test_one_tap_gives_a_visitor_one_sprint_that_is_theirs_alone(guest, owner):
    page = guest.post("/sprint/").url
    assert guest.post("/sprint/").url == page
    assert 'data-part="best"' in guest.get(page).text
    assert "A solve on the first guess scores 10" in guest.get(page).text
    race = Race.objects.get()
    assert race.ends_at - race.starts_at == timedelta(minutes=3)
    assert refusal(act(owner, race, "join")) == refusal(act(Visitor(), race, "join", nickname="Ren")) == "race_locked"
    assert refusal(act(guest, race, "leave")) == "not_allowed"
    assert "still on" in owner.get(page).text
    with pytest.raises(IntegrityError):
        Sprint.objects.create(guest=race.sprint.guest)


def test_starting_over_ends_only_the_sprint_that_the_page_names(owner):
    first = sprint(owner)
    second = owner.post("/sprint/", {"replace": first.pk}).url
    assert second != first.get_absolute_url()
    assert owner.post("/sprint/", {"replace": first.pk}).url == second


def test_the_best_to_beat_shows_during_and_after(guest):
    assert "A new personal best!" in guest.get(sprinted(guest, 1, 3).get_absolute_url()).text
    pass_time(race := sprint(guest), 5)
    assert "Best to beat</span><b>18</b>" in guest.get(race.get_absolute_url()).text
    solve(guest, race, 6)
    pass_time(race, 180)
    assert "13 short of your best" in guest.get(race.get_absolute_url()).text
    assert "Your best: 18" in guest.get("/").text
    assert board(guest) == []


def test_the_leaderboards_keep_each_best_after_its_race_is_gone_and_skip_the_suspended(owner, friend, outsider):
    sprinted(owner, 1, 1)
    last_week = Total.week_of(timezone.now() - timedelta(weeks=1))
    Sprint.objects.update(week=last_week)
    SprintBest.objects.exclude(period=Total.ALL_TIME).update(period=last_week)
    sprinted(owner, 3), sprinted(owner, 5), sprinted(friend, 2), sprinted(outsider)
    Race.objects.update(expires_at=timezone.now())
    ownership.clean_up_races()
    assert not Race.objects.exists()
    assert board(owner) == [(1, "friend", 9), (2, "owner", 8)]
    assert board(owner, period="all") == [(1, "owner", 20), (2, "friend", 9)]
    moderation.suspend(friend.user)
    assert board(owner) == [(1, "owner", 8)]
    assert owner.get("/sprint/", {"period": "year"}).status_code == 400


def test_a_guests_bests_and_open_sprint_come_along_at_sign_up(guest):
    sprinted(guest, 2)
    pass_time(race := sprint(guest), 5)
    game = deal(guest, race)
    guest.post("/accounts/signup/", {"username": "Mika", "email": "mika@example.com", "password1": PASSWORD})
    assert board(guest) == board(guest, period="all") == [(1, "Mika", 9)]
    assert deal(guest, sprint(guest)) == game


def test_signing_in_with_a_sprint_open_on_both_sides_keeps_the_guests_points_and_the_accounts_sprint(guest, owner):
    own, guests = sprint(owner), sprint(guest)
    pass_time(guests, 5)
    solve(guest, guests)
    guest.post("/accounts/login/", {"login": "owner", "password": PASSWORD})
    assert (sprint(guest), board(owner)) == (own, [(1, "owner", 10)])


def test_sprints_are_exported_and_go_with_their_account_or_their_guests_games(owner, guest):
    sprinted(owner, 1), sprinted(guest, 1)
    assert owner.get("/accounts/export/").json()["sprints"][0]["points"] == 10
    pass_time(race := sprint(owner), 5)
    deal(owner, race)
    close_account(owner.user)
    assert (Race.objects.count(), Sprint.objects.count(), SprintBest.objects.count()) == (1, 1, 0)
    long_ago = timezone.now() - timedelta(days=91)
    Sprint.objects.update(started_at=long_ago)
    ownership.clean_up_races()
    assert Sprint.objects.exists()
    Game.objects.update(created_at=long_ago)
    forget_old_guests()
    ownership.clean_up_races()
    assert not Sprint.objects.exists()


def test_a_moderator_strikes_and_restores_a_sprint_but_not_their_own(owner, outsider):
    moderator = staff.appoint(outsider, "Moderators")
    sprinted(owner, 4)
    cheated, own = sprinted(owner, 1).sprint, sprinted(moderator, 9).sprint
    staff.act(moderator, "strike", cheated, own)
    assert board(owner) == board(owner, period="all") == [(1, "owner", 7), (2, "outsider", 2)]
    assert "Staff have struck" in owner.get(cheated.race.get_absolute_url()).text
    staff.act(moderator, "restore", cheated)
    assert board(owner)[0] == (1, "owner", 10)


def test_a_pace_beyond_a_persons_raises_one_flag_also_for_a_guest_who_signs_in(owner, guest, monkeypatch):
    monkeypatch.setattr(fair_play, "CODES_WEIGHED", 2)
    monkeypatch.setattr(fair_play, "SECONDS_A_CODE", 60)
    pass_time(race := sprint(owner), 5)
    solve(owner, race), solve(owner, race)
    Game.objects.update(created_at=F("created_at") - timedelta(seconds=61))
    clock.end(race)
    sprinted(guest, 1, 1)
    assert not Flag.objects.exists()
    guest.post("/accounts/login/", {"login": "owner", "password": PASSWORD})
    flag = Flag.objects.get(user=owner.user)
    sprinted(owner, 1, 1)
    assert Flag.objects.get() == flag


def test_the_history_tells_a_sprints_games_from_a_races_and_holds_back_both_reviews(friend, running):
    raced = solve(friend, running)
    pass_time(alone := sprint(friend), 5)
    own = solve(friend, alone)
    for mode, listed in (("race", (raced, "Race")), ("sprint", (own, "Sprint"))):
        rows = friend.get("/players/friend/", {"mode": mode}).context["games"].rows
        assert [(row.game, row.game.title) for row in rows] == [listed]
    assert friend.get(f"/games/{own.pk}/review/").status_code == 403
