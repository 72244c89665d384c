from datetime import date, timedelta

from games import clock, store
from games.daily.models import Daily
from tests.games.daily.steps import history_of, win
from tests.support.clients import PASSWORD, Visitor, miss, refusal


def streak_of(visitor):
    return history_of(visitor).streak


def ending_of(visitor, game):
    ending = visitor.get(f"/api/games/{game.pk}/ending/").json()
    return [(each["value"], each["label"]) for each in ending["figures"] if each["name"] == "streak"], ending["lines"]


def test_one_answer_for_everyone_and_one_game_each(owner, guest):
    mine, theirs = owner.start("daily"), guest.start("daily")
    assert (mine.answer, mine.repeats) == (theirs.answer, True)
    assert (owner.start("daily"), guest.start("daily")) == (mine, theirs)


def test_begun_before_midnight_it_counts_for_its_own_day(owner, at):
    at(1, 23, 59)
    late = owner.start("daily")
    at(2, 0, 1)
    assert owner.guess(late, late.answer).json()["day"] == "2026-03-01"
    assert "Solved in 1" in owner.get("/daily/2026-03-01/").text
    assert (win(owner).day, streak_of(owner)) == (date(2026, 3, 2), 2)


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
    assert (streak_of(owner), history_of(owner).best_streak) == (0, 3)


def test_a_guests_streak_comes_along_at_sign_up(guest, at):
    for day in (1, 2):
        at(day)
        win(guest)
    guest.post("/accounts/signup/", {"username": "newcomer", "email": "new@example.com", "password1": PASSWORD})
    assert guest.get("/daily/").context["history"].streak == 2


def test_results_show_the_distribution_friends_and_a_share_text_without_pegs(owner, friend, outsider, at):
    at(1)
    win(friend)
    outsider.resign(outsider.start("daily"))
    game = owner.start("daily")
    assert "Continue" in owner.get("/daily/").text
    owner.guess(game, miss(game))
    owner.guess(game, game.answer)
    page = owner.get("/daily/").context
    assert [bar for bar in page["bars"] if bar[1]] == [(1, 1, False), (2, 1, True), ("✕", 1, False)]
    assert [seat.name for seat in page["friends"].rows] == ["friend"]
    heading, facts, first, second, link = page["share"].splitlines()
    assert (heading, second, link) == ("Hit & Blow #60 2/10", "⚫⚫⚫⚫", "http://testserver/daily/")
    assert facts.startswith("2026-03-01")
    assert set(first) <= set("⚪➖")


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
        assert "March 1, 2026" in page
    at(2, 1, 0)
    assert way_back not in owner.get("/daily/").text


def test_the_share_text_gives_the_skill_of_the_review(owner):
    game = win(owner, tries=4)
    skill = owner.get(f"/games/{game.pk}/review/").context["review"].seats[0].skill
    assert owner.get("/daily/").context["share"].splitlines()[1] == f"{game.day} · Skill {skill}"


def test_days_are_numbered_and_counted_down_in_the_sites_time_zone(owner, at):
    at(1, 0, 30, month=1)  # still 2025 in UTC
    assert owner.start("daily").title == "Daily #1"
    assert 'datetime="2026-01-01T15:00:00+00:00">00:00 JST</time>' in owner.get("/daily/").text


def test_a_play_button_left_open_across_midnight_starts_the_new_day(owner, at):
    at(1, 23, 59)
    assert all('name="day"' not in owner.get(path).text for path in ("/daily/", "/daily/2026-03-01/"))
    at(2, 0, 1)
    game = owner.post("/games/new/", {"mode": "daily"}, follow=True).context["game"]
    assert (game.day, game.late) == (date(2026, 3, 2), False)


def test_the_summary_takes_one_query(owner, at, django_assert_num_queries):
    for day, tries in {1: 2, 2: 3, 3: 3, 6: 4}.items():
        at(day)
        win(owner, tries)
    owner.resign(owner.start("daily", day="2026-03-04"))
    at(7)
    owner.start("daily")
    with django_assert_num_queries(1):
        history = history_of(owner)
        assert [entry.solved_in or entry.state for entry in history.week] == [2, 3, 3, "failed", "unplayed", 4, "open"]
        assert (history.streak, history.best_streak, history.today.title) == (1, 3, "Daily #66")
        assert history.distribution == {2: 1, 3: 2, 4: 1, None: 1}


def test_the_ending_gives_the_streak_and_says_when_it_is_a_new_best(owner, at):
    games = []
    for day in (1, 2, 4, 5, 6):
        at(day)
        games.append(win(owner))
    at(7)
    owner.resign(lost := owner.start("daily"))
    best = "Streak · new best"
    figures = [ending_of(owner, game)[0][0] for game in (*games, lost)]
    assert figures == [("1", "Streak"), ("2", best), ("1", "Streak"), ("2", "Streak"), ("3", best), ("0", "Streak")]


def test_the_ending_compares_with_the_others_once_there_are_enough(owner, friend, at):
    at(1)
    game = win(owner, tries=2)
    for tries in (1, 2, 3, 4):
        win(Visitor(), tries)
    assert ending_of(owner, game)[1] == []
    (quitter := Visitor()).resign(quitter.start("daily"))
    assert ending_of(owner, game)[1] == ["Fewer guesses than 60% today"]
    at(2)
    late = win(friend, tries=5, day="2026-03-01")
    assert ending_of(friend, late) == ([], ["Played late, so it counts for no streak."])
    assert ending_of(owner, game)[1] == ["Fewer guesses than 60% that day"]
