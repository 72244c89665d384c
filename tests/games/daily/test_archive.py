from datetime import date

import pytest

from games import clock, store
from games.daily.models import Daily
from games.models import Game
from games.templatetags.pegs import pegs
from tests.games.daily.steps import history_of, win
from tests.support.clients import PASSWORD, refusal


def entry_points(game):
    return [f"/api/games/{game.pk}/", f"/games/{game.pk}/", f"/games/{game.pk}/review/"]


def test_a_day_that_nobody_played_has_one_answer_and_one_game_each(owner, guest, at):
    at(10)
    mine, theirs = (visitor.start("daily", day="2026-01-01") for visitor in (owner, guest))
    assert (mine.answer, mine.title, owner.see(mine).json()["late"]) == (theirs.answer, "Daily #1", True)
    owner.resign(mine)
    assert owner.start("daily", day="2026-01-01") == mine
    assert not owner.start("daily", day="2026-03-10").late


def test_a_late_game_has_no_deadline_and_counts_for_no_streak_and_no_days_distribution(owner, friend, at):
    at(1)
    win(owner)
    at(2)
    first = win(friend, tries=2)
    at(3, 0, 30)  # while others are still finishing
    late = owner.start("daily", day="2026-03-02")
    assert (late.answer, late.deadline, history_of(owner).streak) == (first.answer, None, 0)
    at(4)
    clock.settle_all()
    assert owner.guess(late, late.answer).json()["outcome"]["reason"] == "solved"
    assert history_of(owner).best_streak == 1
    page = owner.get("/daily/2026-03-02/")
    assert [bar for bar in page.context["bars"] if bar[1] or bar[2]] == [(2, 1, False)]
    assert "Played late" in page.context["share"]
    assert page.context["share"].endswith("/daily/2026-03-02/")
    assert "Played late" in friend.get("/daily/2026-03-02/").text


def test_a_day_that_was_left_to_expire_is_spent(owner, at):
    at(1)
    game = owner.start("daily")
    at(3)
    clock.settle_all()
    assert owner.start("daily", day="2026-03-01") == game
    assert "Not solved" in owner.get("/daily/2026-03-01/").text


def test_a_days_games_are_hidden_until_it_closes_and_then_warn_anyone_who_can_still_play_it(owner, friend, guest, at):
    at(1)
    game = win(owner)
    assert 'href="/daily/">Play Daily #60</a>' in guest.get(game.get_absolute_url()).text
    at(2, 0, 59)
    assert {guest.get(path).status_code for path in entry_points(game)} == {403}
    at(2, 1, 0)
    unfinished = friend.start("daily", day="2026-03-01")
    assert {viewer.get(path).status_code for path in entry_points(game) for viewer in (friend, guest)} == {200}
    pages, warning = [game.get_absolute_url(), f"/games/{game.pk}/review/"], "which you can still play"
    for text in (viewer.get(path).text for path in pages for viewer in (friend, guest)):
        assert warning in text
        assert 'href="/daily/2026-03-01/">Play Daily #60</a>' in text
    assert pegs(game.answer) in owner.get("/daily/2026-03-01/").text
    for path in ("/players/owner/", "/daily/2026-03-01/", "/daily/archive/"):
        assert pegs(game.answer) not in friend.get(path).text
    friend.resign(unfinished)
    assert not any(warning in viewer.get(path).text for path in pages for viewer in (owner, friend))


@pytest.mark.parametrize(
    ("day", "message"),
    [
        ("2026-03-11", "has not come yet"),
        ("9999-12-31", "has not come yet"),
        ("2025-12-31", "before the first puzzle"),
        ("0001-01-01", "before the first puzzle"),
        ("2026-02-30", "no such date"),
        ("yesterday", "no such date"),
    ],
)
def test_a_day_without_a_puzzle_is_refused_by_name(guest, at, day, message):
    at(10)
    reply = guest.send("/api/games/", mode="daily", day=day)
    assert (refusal(reply), message in reply.json()["error"]["message"]) == ("bad_request", True)
    page = guest.get(f"/daily/{day}/")
    assert (page.status_code, message in page.text, 'href="/daily/archive/"' in page.text) == (404, True, True)
    assert not Daily.objects.exists()
    assert not Game.objects.exists()


def test_a_month_without_puzzles_is_refused_by_name(guest, at):
    at(10)
    messages = {"2026-13": "no such month", "soon": "no such month", "2026-04": "to March 2026", "2025-12": "January"}
    for month, message in messages.items():
        page = guest.get("/daily/archive/", {"month": month})
        assert (page.status_code, message in page.text) == (400, True)


def test_the_calendar_shows_each_days_result_and_leads_to_the_days_that_are_left(owner, at):
    at(1)
    win(owner, tries=3)
    at(5)
    win(owner, day="2026-03-02")
    begun = owner.start("daily", day="2026-03-03")
    page = owner.get("/daily/archive/")
    month = page.context["month"]
    assert [(entry.solved_in, entry.late, entry.url) for entry in month.entries] == [
        (3, False, "/daily/2026-03-01/"),
        (1, True, "/daily/2026-03-02/"),
        (None, True, begun.get_absolute_url()),
        (None, False, "/daily/2026-03-04/"),
        (None, False, "/daily/"),
    ]
    assert "Daily #61, March 2, 2026: Solved in 1" in page.text
    assert (month.previous, month.next, month.weeks[0][0][0]) == (date(2026, 2, 28), None, date(2026, 3, 1))
    january = owner.get("/daily/archive/?month=2026-01").context["month"]
    assert (january.previous, january.next, len(january.entries)) == (None, date(2026, 2, 1), 31)
    assert 'name="day" value="2026-03-04"' in owner.get("/daily/2026-03-04/").text


def test_a_daily_from_before_the_first_number_keeps_its_page_its_streak_and_its_link(owner, guest, at):
    at(31, month=12, year=2025)
    old = win(owner)
    assert guest.see(old).status_code == 403
    at(1, month=1)
    win(owner)
    assert (store.load(old.pk).title, history_of(owner).streak) == ("Daily puzzle", 2)
    assert owner.get("/daily/2025-12-31/").context["share"].startswith("Hit & Blow 1/10\n2025-12-31")
    assert len(owner.get("/daily/archive/?month=2025-12").context["month"].entries) == 1
    assert guest.see(old).status_code == 200  # nobody can play it any more


def test_at_sign_in_a_game_played_on_its_day_counts_before_a_late_one(owner, guest, at):
    at(1)
    counted = [win(guest)]
    at(2)
    counted.append(win(owner))
    at(3)
    spare = [win(owner, day="2026-03-01"), win(guest, day="2026-03-02")]
    guest.post("/accounts/login/", {"login": "owner", "password": PASSWORD})
    history = history_of(owner)
    assert ({entry.game_id for entry in history.played.values()}, history.streak) == ({each.pk for each in counted}, 2)
    assert {owner.get(path).status_code for game in spare for path in entry_points(game)} == {200}
