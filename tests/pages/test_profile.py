import re
from datetime import timedelta

import pytest
from django.utils import timezone

from accounts import friends
from accounts.models import Connection, User
from arena import awards, leaderboards
from games import analysis, store
from games.matches import absence
from games.matches.modes import RANDOM_MATCH
from games.matches.ratings import rating_of
from games.matches.seating import seat_players
from games.models import Game
from hitblow_site.base.models import Heartbeat
from tests.arena.races import steps as races
from tests.arena.steps import give_up, win
from tests.bench.population import veteran
from tests.support.clients import miss

QUERIES = 15


def beat(winner, loser):
    game = seat_players(RANDOM_MATCH, winner.user.pk, loser.user.pk)
    winner.guess(game, miss(game))
    loser.guess(game, miss(game))
    winner.guess(game, game.answer)
    return game


def draw(first, second):
    game = seat_players(RANDOM_MATCH, first.user.pk, second.user.pk)
    for player in [first, second] * 10:
        player.guess(game, miss(game))


def solve(visitor, game, guesses=1):
    for code in [*[miss(game)] * (guesses - 1), game.answer]:
        visitor.guess(game, code)


def profile(viewer, **query):
    return viewer.get("/players/owner/", query)


def test_a_new_player_is_told_what_will_appear_and_given_a_game_to_begin(guest, owner):
    own, others = profile(owner).text, profile(guest).text
    assert "Your record starts with one game" in own
    assert '<button class="button" name="mode" value="solo">Play now' in own
    assert "Your fewest guesses in each kind of game." in own
    assert "has not finished a game yet" in others
    assert "Still to come" not in others
    assert owner.user.email not in own + others


def test_a_section_takes_the_place_of_its_promise(owner):
    solve(owner, owner.start("cpu", level="hard"))
    page = profile(owner)
    assert [section.name for section in page.context["sections"]] == ["skill", "ladder", "games"]
    to_come = [section.name for section in page.context["to_come"]]
    assert to_come == ["bests", "dailies", "puzzles", "matches", "arena", "trophies"]
    assert "Hard beaten · Master is next" in page.text
    assert 'value="master">Take on Master' in page.text


def test_a_profile_is_found_however_the_name_is_typed(guest, sign_up):
    sign_up("Taroさん")
    assert guest.get("/players/ｔａｒｏさん/").context["player"].username == "Taroさん"
    assert "no player with that name" in guest.get("/players/nobody/").text


def test_the_record_is_the_players_and_the_record_against_them_the_viewers(owner, friend, outsider):
    beat(owner, friend)
    beat(owner, friend)
    beat(outsider, owner)
    draw(owner, friend)
    page = profile(friend).context
    assert page["matches"].record == (2, 1, 1)
    assert page["matches"].versus == (0, 2, 1)


def test_the_rating_chart_ends_at_the_rating_and_comes_as_a_table_too(guest, owner, friend):
    beat(owner, friend)
    peak = rating_of(owner.user.pk).value
    beat(friend, owner)
    page, rating = profile(guest), rating_of(owner.user.pk)
    assert [value for _, value in page.context["matches"].chart.table] == [rating.value, peak, 1500]
    assert f'<td class="figure">{peak}</td>' in page.text
    assert f"<dd>{rating}</dd>" in page.text


def test_it_shows_arena_points_bests_and_the_streak(guest, owner):
    win(owner, 10, guesses=3)
    win(owner, 10, guesses=2)
    give_up(owner, 4)
    solve(owner, owner.start("daily"))
    page = profile(guest)
    assert "<dd>2,000</dd>" in page.text
    assert [(level, best) for level, best, _mean in page.context["arena"]] == [(10, 2)]
    assert [best.guesses for _label, best in page.context["bests"]] == [1, 2]
    assert page.context["streak"] == 1
    assert "<dt>Best streak</dt><dd>1</dd>" in page.text


def test_the_arena_rank_is_the_leaderboards(guest, owner, friend, outsider, sign_up):
    players = [owner, friend, outsider, sign_up("tied"), sign_up("idle")]
    for player, level in zip(players, (2, 3, 4, 2), strict=False):
        win(player, level)
    User.objects.filter(pk=outsider.user.pk).update(hidden_from_boards=True)
    shown = [guest.get(player.user.get_absolute_url()).context["account"].rank for player in players]
    rows = [leaderboards.points().row_of(player.user.pk) for player in players]
    assert shown == [row and row.rank for row in rows] == [2, 1, None, 2, None]


def test_a_player_is_online_only_while_their_process_is_alive(guest, owner, settings):
    Connection.objects.create(id="socket", user=owner.user, group="lobby", process="one")
    Heartbeat.objects.create(process="one", at=timezone.now() - timedelta(minutes=1))
    assert ">offline<" in profile(guest).text
    settings.HEARTBEAT_STALE = timedelta(hours=1)
    assert ">online<" in profile(guest).text


def listed(page):
    return [row.game for row in page.context["games"].rows]


def test_the_history_is_paged_newest_first_and_the_pager_keeps_the_filter(guest, owner):
    games = [owner.start() for _ in range(13)]
    for game in games[:-2]:
        owner.resign(game)
    solve(owner, games[-2])
    pages = [profile(guest, mode="solo", result="loss", page=number) for number in (1, 2)]
    assert listed(pages[0]) + listed(pages[1]) == games[-3::-1]
    assert 'rel="next" href="?mode=solo&amp;result=loss&amp;page=2#games"' in pages[0].text
    assert 'href="?mode=solo&amp;result=win#games"' in pages[1].text
    assert games[0].get_absolute_url() in pages[1].text
    assert "that many pages" in profile(guest, page=3).text


def test_the_history_is_filtered_by_mode_and_result_and_counts_each(guest, owner, friend):
    won, lost, solo = beat(owner, friend), beat(friend, owner), owner.start()
    solve(owner, solo)
    assert listed(profile(guest, mode="random")) == [lost, won]
    assert listed(profile(guest, mode="random", result="win")) == [won]
    wins = profile(guest, result="win")
    assert listed(wins) == [solo, won]
    counts = {str(choice.label): choice.games for choice in wins.context["games"].modes}
    assert counts == {"All modes": 2, "Solo": 1, "Random match": 1}
    assert '<span translate="no">friend</span>' in wins.text
    assert "No finished game fits these filters" in profile(guest, mode="arena").text


@pytest.mark.parametrize("name", ["mode", "result", "kind"])
def test_an_unknown_filter_is_named_and_can_be_cleared(guest, owner, name):
    for path in ("/players/owner/", "/progress/"):
        page = guest.get(path, {name: "<b>"})
        assert page.status_code == 400
        assert f"“{name}” must be one of: " in page.text
        assert f'href="{path}">Clear the filters' in page.text


def test_it_gives_away_no_code_and_no_running_game(guest, owner, match):
    daily, running = owner.start("daily"), owner.start(digits=9)
    Game.objects.filter(pk=daily.pk).update(answer="6336")
    daily.refresh_from_db()
    solve(owner, daily, guesses=2)
    owner.guess(running, miss(running))
    page = re.sub(r'(datetime|data-now)="[^"]*"', "", profile(guest).text)
    secrets = (daily.answer, miss(daily), running.answer, running.pk, match.pk)
    assert [secret for secret in secrets if secret in page] == []
    assert guest.get(re.search(f"/games/{daily.pk}/", page)[0]).status_code == 403


def test_the_history_is_in_the_order_of_the_ends_which_the_reader_dates(guest, owner):
    long, short = owner.start("arena", level=4), owner.start()
    solve(owner, short)
    solve(owner, long)
    long.refresh_from_db()
    page = profile(guest)
    assert listed(page) == [long, short]
    assert f'<time class="local" data-date-only datetime="{long.ended_at.isoformat()}">' in page.text


def test_a_late_daily_is_marked(guest, owner):
    solve(owner, owner.start("daily"))
    solve(owner, owner.start("daily", day="2026-01-01"))
    assert profile(guest).text.count("Played late") == 1


def test_a_voided_win_is_marked(guest, owner):
    win(owner, 3)
    awards.void(win(owner, 4).award)
    page = profile(guest).text
    assert (page.count("<b>Won<"), page.count("<b>Win voided<")) == (1, 1)


def verdicts(visitor, **query):
    return [str(row.outcome) for row in profile(visitor, **query).context["games"].rows][::-1]


def test_a_puzzle_is_listed_in_the_words_of_its_board(guest, owner):
    first, second, helped, skipped = (owner.start("puzzle", grade=1) for _ in range(4))
    owner.guess(second, miss(second))
    owner.send(f"/api/games/{helped.pk}/step/", step=0)
    for game in (first, second, helped):
        owner.guess(game, game.answer)
    owner.resign(skipped)
    assert verdicts(guest) == ["Solved first time", "Solved on another try", "Solved with steps", "Skipped"]


def test_the_codes_of_a_race_are_listed_apart_as_solved_or_not_and_count_as_no_games(guest, owner, friend):
    race = races.held(friend, owner)
    races.solve(owner, race)
    owner.resign(races.deal(owner, race))
    races.pass_time(race, 10)
    races.deal(owner, race)
    races.act(friend, race, "end")
    assert verdicts(guest) == ["Solved", "Not solved"]  # there is nothing else to list
    assert "has not finished a game" not in profile(guest).text
    solve(owner, solo := owner.start())
    page, codes = profile(guest), profile(guest, mode="race", result="win")
    assert listed(page) == listed(profile(guest, result="win")) == [solo]
    assert "<dt>Games</dt><dd>1</dd>" in page.text
    games = page.context["games"]
    assert [(str(each.label), each.games) for each in games.modes] == [("All modes", 1), ("Solo", 1), ("Race", 2)]
    assert [str(each.label) for each in games.results] == ["All results", "Won"]
    assert (len(listed(codes)), codes.context["games"].results) == (2, [])


def test_the_buttons_fit_the_viewer(owner, friend, outsider):
    def buttons(viewer):
        return [
            label
            for label in ("Add friend", "Remove friend", "Block", "Report")
            if f">{label}<" in profile(viewer).text
        ]

    assert buttons(outsider) == ["Add friend", "Block", "Report"]
    assert buttons(friend) == ["Remove friend", "Block", "Report"]
    assert buttons(owner) == []


def test_20000_games_take_as_many_queries_as_three(owner, friend, django_assert_num_queries):
    analysis.analyse(store.load(beat(owner, friend).pk))
    win(owner, 3)
    solve(owner, owner.start())
    with django_assert_num_queries(QUERIES):
        profile(friend)
    veteran(owner.user, games=20_000)
    with django_assert_num_queries(QUERIES):
        page = profile(friend)
    assert "<dd>20,003</dd>" in page.text
    assert len(page.content) < 40_000


def test_a_blocked_players_presence_is_not_shown(owner, outsider):
    assert 'class="presence' in owner.get("/players/outsider/").text
    friends.block(owner.user, outsider.user)
    assert 'class="presence' not in owner.get("/players/outsider/").text


def test_the_export_holds_unread_notices(owner):
    absence.offer_new_search(absence.MATCH_MISSED, owner.user.pk)
    assert [notice["kind"] for notice in owner.get("/accounts/export/").json()["notices"]] == ["match_missed"]
