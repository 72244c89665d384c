import pytest

from accounts import friends
from arena import awards
from games.matches import absence
from games.matches.modes import RANDOM_MATCH
from games.matches.ratings import rating_of
from games.matches.seating import seat_players
from tests.arena.steps import give_up, win
from tests.support.clients import miss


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


def test_a_new_players_profile_explains_each_empty_part_and_hides_their_address(guest, owner):
    page = profile(guest).text
    assert "Finished games are listed here" in page
    assert "chart appears after" in page
    assert owner.user.email not in page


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
    assert page["record"] == {"win": 2, "loss": 1, "draw": 1}
    assert page["versus"] == {"win": 0, "loss": 2, "draw": 1}


def test_the_rating_chart_ends_at_the_rating_and_comes_as_a_table_too(guest, owner, friend):
    beat(owner, friend)
    peak = rating_of(owner.user.pk).value
    beat(friend, owner)
    page = profile(guest)
    assert [rating for _, rating, _ in page.context["chart"]["table"]] == [rating_of(owner.user.pk).value, peak]
    assert page.context["chart"]["points"].split()[1] == "150.0,0.0"
    assert f"{peak} (+" in page.text


def test_the_histogram_counts_colour_games_played_without_hints(guest, owner):
    for guesses in (2, 2, 3):
        solve(owner, owner.start(), guesses)
    hinted, lost, untouched = (owner.start() for _ in range(3))
    owner.send(f"/api/games/{hinted.pk}/hint/")
    solve(owner, hinted)
    solve(owner, owner.start(digits=3))
    owner.guess(lost, miss(lost))
    owner.resign(lost)
    owner.resign(untouched)
    assert {label: count for label, count, _ in profile(guest).context["solo_bars"] if count} == {2: 2, 3: 1, "✕": 1}


def test_it_shows_arena_points_bests_and_the_streak(guest, owner):
    win(owner, 10, guesses=3)
    win(owner, 10, guesses=2)
    give_up(owner, 4)
    solve(owner, owner.start("daily"))
    page = profile(guest)
    assert "<dd>2,000</dd>" in page.text
    assert [(record.level, record.best) for record in page.context["bests"]] == [(10, 2)]
    assert page.context["streak"] == 1


def test_the_history_is_paged_newest_first_and_links_to_finished_boards_only(guest, owner):
    games = [owner.start() for _ in range(27)]
    for game in games[:-1]:
        owner.resign(game)
    pages = [profile(guest, page=number) for number in (1, 2)]
    assert [seat.game for page in pages for seat in page.context["history"].rows] == games[-2::-1]
    assert games[0].get_absolute_url() in pages[1].text
    assert guest.get(games[0].get_absolute_url()).status_code == 200
    assert "that many pages" in profile(guest, page=3).text


def test_the_history_is_in_the_order_of_the_ends_which_the_reader_dates(guest, owner):
    long, short = owner.start("arena", level=4), owner.start()
    solve(owner, short)
    solve(owner, long)
    long.refresh_from_db()
    page = profile(guest)
    assert [seat.game for seat in page.context["history"].rows] == [long, short]
    assert f'<time class="local" data-date-only datetime="{long.ended_at.isoformat()}">' in page.text


def test_a_voided_win_is_marked(guest, owner):
    win(owner, 3)
    awards.void(win(owner, 4).award)
    page = profile(guest).text
    assert (page.count(">Won<"), page.count(">Win voided<")) == (1, 1)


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


@pytest.mark.parametrize("rounds", [1, 4])
def test_the_number_of_queries_does_not_grow(owner, friend, django_assert_num_queries, rounds):
    for level in range(1, rounds + 1):
        beat(owner, friend)
        win(owner, level)
        solve(owner, owner.start())
    with django_assert_num_queries(19):
        profile(friend)


def test_a_blocked_players_presence_is_not_shown(owner, outsider):
    assert 'class="presence' in owner.get("/players/outsider/").text
    friends.block(owner.user, outsider.user)
    assert 'class="presence' not in owner.get("/players/outsider/").text


def test_the_export_holds_unread_notices(owner):
    absence.offer_new_search(absence.MATCH_MISSED, owner.user.pk)
    assert [notice["kind"] for notice in owner.get("/accounts/export/").json()["notices"]] == ["match_missed"]
