from datetime import UTC, date, datetime, timedelta
from zoneinfo import ZoneInfo

import pytest
from django.utils import timezone

from accounts.players import Player
from games import clock, store
from games.daily.models import Daily
from games.daily.results import streak
from tests.support.clients import PASSWORD, miss, refusal

TOKYO = ZoneInfo("Asia/Tokyo")


@pytest.fixture
def at(monkeypatch, settings):
    """Sets the clock to a day of March 2020 in Tokyo, the site's time zone."""
    settings.TIME_ZONE = "Asia/Tokyo"

    def at(day, hour=12, minute=0):
        moment = datetime(2020, 3, day, hour, minute, tzinfo=TOKYO).astimezone(UTC)
        monkeypatch.setattr(timezone, "now", lambda: moment)

    return at


def win(visitor):
    game = visitor.start("daily")
    visitor.guess(game, game.answer)
    return game


def streak_of(visitor):
    return streak(Player(visitor.user.pk))


def test_one_answer_for_everyone_and_one_game_each(owner, guest):
    mine, theirs = owner.start("daily"), guest.start("daily")
    assert (mine.answer, mine.repeats) == (theirs.answer, True)
    assert (owner.start("daily"), guest.start("daily")) == (mine, theirs)


def test_begun_before_midnight_it_counts_for_its_own_day(owner, at):
    at(1, 23, 59)
    late = owner.start("daily")
    at(2, 0, 1)
    assert owner.guess(late, late.answer).json()["day"] == "2020-03-01"
    assert "Solved in 1" in owner.get("/daily/2020-03-01/").text
    assert (win(owner).day, streak_of(owner)) == (date(2020, 3, 2), 2)


def test_unfinished_it_expires_an_hour_after_its_day(owner, at):
    at(1)
    game = owner.start("daily")
    at(2, 0, 59)
    clock.settle_all()
    assert store.load(game.pk).running
    at(2, 1, 0)
    assert refusal(owner.guess(game, game.answer)) == "game_over"
    assert store.load(game.pk).reason == "timeout"


def test_no_day_repeats_or_is_skipped_on_a_daylight_saving_night(settings):
    settings.TIME_ZONE = "America/New_York"
    lengths = [Daily.ends_at(day) - Daily.ends_at(day - timedelta(1)) for day in (date(2020, 3, 8), date(2020, 11, 1))]
    assert lengths == [timedelta(hours=23), timedelta(hours=25)]


def test_streaks(owner, at):
    for day in (1, 2, 3):
        at(day)
        win(owner)
    win(owner)  # a replay
    assert streak_of(owner) == 3
    at(4)
    assert streak_of(owner) == 3
    at(5)
    assert streak_of(owner) == 0
    win(owner)
    assert streak_of(owner) == 1
    at(6)
    owner.resign(owner.start("daily"))
    assert streak_of(owner) == 0


def test_a_guests_streak_comes_along_at_sign_up(guest, at):
    for day in (1, 2):
        at(day)
        win(guest)
    guest.post("/accounts/signup/", {"username": "newcomer", "email": "new@example.com", "password1": PASSWORD})
    assert guest.get("/players/newcomer/").context["streak"] == 2


def test_the_days_boards_are_hidden_until_one_has_finished_or_the_day_has_closed(owner, friend, outsider, at):
    at(1)
    game, unfinished = win(owner), friend.start("daily")
    doors = [f"/api/games/{game.pk}/", f"/games/{game.pk}/", f"/games/{game.pk}/review/"]
    assert {viewer.get(door).status_code for door in doors for viewer in (friend, outsider)} == {403}
    friend.resign(unfinished)
    assert {friend.get(door).status_code for door in doors} == {200}
    at(2, 0, 30)
    assert outsider.see(game).status_code == 403
    at(2, 1, 0)
    assert outsider.see(game).status_code == 200


def test_results_show_the_distribution_friends_and_a_share_text_without_pegs(owner, friend, outsider):
    win(friend)
    outsider.resign(outsider.start("daily"))
    game = owner.start("daily")
    assert "Continue" in owner.get("/daily/").text
    owner.guess(game, miss(game))
    owner.guess(game, game.answer)
    page = owner.get("/daily/").context
    assert [bar for bar in page["bars"] if bar[1]] == [(1, 1, False), (2, 1, True), ("✕", 1, False)]
    assert [seat.name for seat in page["friends"].rows] == ["friend"]
    heading, first, second, link = page["share"].splitlines()
    assert (heading, second, link) == (f"Hit & Blow {game.day} 2/10", "⚫⚫⚫⚫", "http://testserver/daily/")
    assert set(first) <= set("⚪➖")


def test_a_friends_review_leads_on_to_the_puzzle(owner, friend, at):
    at(1)
    review = f"/games/{win(owner).pk}/review/"
    way_on = '<a class="button primary" href="/daily/">Play today’s puzzle</a>'
    assert way_on in friend.get(review).text
    assert "Finish yours first" in friend.get(review).text
    at(2, 0, 30)
    assert way_on in friend.get(review).text
    assert "within an hour" in friend.get(review).text


def test_begun_before_midnight_it_is_offered_with_its_date_until_it_closes(owner, at):
    at(1, 23, 55)
    late = owner.start("daily")
    owner.guess(late, miss(late))
    way_back = f'href="{late.get_absolute_url()}">Continue</a>'
    assert way_back in owner.get("/daily/").text  # a link, so it leads to this game whenever it is pressed
    at(2, 0, 5)
    pages = [owner.get("/daily/").text, owner.get("/").text]
    win(owner)
    for page in [*pages, owner.get("/daily/").text]:
        assert way_back in page
        assert "March 1, 2020" in page
    at(2, 1, 0)
    assert way_back not in owner.get("/daily/").text
