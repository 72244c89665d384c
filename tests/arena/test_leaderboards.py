import re
from datetime import UTC, datetime, timedelta

import pytest
from django.utils import timezone

from accounts import moderation
from accounts.models import User
from accounts.templatetags.avatars import avatar
from arena import tallies
from arena.models import Award, LevelRecord, Total
from games.matches.models import Rating
from tests.arena.steps import board, give_up, hold_event, win

LONG_AGO = timedelta(days=31)
BOARDS = ["arena", "week", "guesses", "rating"]


def put_on_every_board(user, score):
    """A higher score is a better place."""
    for period in (Total.ALL_TIME, Total.week_of(timezone.now())):
        Total.objects.create(user=user, period=period, points=score)
    LevelRecord.objects.create(user=user, level=4, games=10, mean=200 - score, played_at=timezone.now())
    Rating.objects.create(user=user, value=score, established=True)


def crowd(scores):
    for number, score in enumerate(scores):
        put_on_every_board(User.objects.create(username=f"player{number}x{score}"), score)


def places(visitor, name, **query):
    return [(rank, player) for rank, player, _ in board(visitor, name, **query)]


def unranked(visitor, name):
    return [row["name"] for row in visitor.get(f"/api/leaderboard/{name}/").json()["unranked"]]


@pytest.mark.parametrize("name", BOARDS)
def test_ties_share_a_rank_even_across_pages(guest, name):
    crowd([*range(100, 77, -1), 50, 50, 50, 50, 40])
    assert [rank for rank, _ in places(guest, name)] == [*range(1, 24), 24, 24]
    assert [rank for rank, _ in places(guest, name, page=2)] == [24, 24, 28]
    assert len({*places(guest, name), *places(guest, name, page=2)}) == 28


@pytest.mark.parametrize("name", BOARDS)
def test_the_first_three_ranks_have_medals_with_their_numbers_and_everyone_an_avatar(guest, name):
    crowd([90, 90, 80, 80, 70])
    page = guest.get("/leaderboard/", {"board": name}).text
    assert re.findall(r'class="medal" data-rank="(\d)">\1<', page) == ["1", "1", "3", "3"]
    assert all(avatar(user) + user.username in page for user in User.objects.all())


@pytest.mark.parametrize("name", BOARDS)
def test_the_viewers_own_row_is_on_every_page_once(owner, name):
    crowd(range(50, 80))
    put_on_every_board(owner.user, 50)
    for number in (1, 2):
        page = owner.get("/leaderboard/", {"board": name, "page": number})
        assert (page.text.count('<tr class="own"'), page.context["standings"].own.rank) == (1, 30)


@pytest.mark.parametrize("name", BOARDS)
def test_a_board_narrows_to_friends(owner, friend, outsider, name):
    for score, visitor in enumerate([owner, friend, outsider], start=1):
        put_on_every_board(visitor.user, score)
    owner.post("/friends/change/", {"action": "request", "player": "outsider"})
    assert places(owner, name, friends=1) == [(1, "friend"), (2, "owner")]


def test_an_events_board_narrows_to_friends(owner, outsider):
    event = hold_event(2)
    win(owner, 1)
    win(outsider, 2)
    rows = owner.get(event.get_absolute_url(), {"friends": 1}).context["standings"].page.rows
    assert rows == [(1, owner.user, 2)]


@pytest.mark.parametrize("name", BOARDS)
@pytest.mark.parametrize(
    ("out", "back"), [(moderation.hide, moderation.unhide), (moderation.suspend, moderation.restore)]
)
def test_ranks_close_up_over_a_hidden_or_suspended_player(owner, outsider, name, out, back):
    put_on_every_board(outsider.user, 2)
    put_on_every_board(owner.user, 1)
    out(outsider.user)
    assert places(owner, name) == [(1, "owner")]
    assert owner.get(f"/api/leaderboard/{name}/").json()["own"]["rank"] == 1
    back(outsider.user)
    assert places(owner, name) == [(1, "outsider"), (2, "owner")]


def test_this_week_leaves_out_earlier_wins(owner):
    win(owner, 3)
    Award.objects.update(awarded_at=timezone.now() - LONG_AGO)
    tallies.rebuild(owner.user.pk)
    win(owner, 2)
    assert (board(owner), board(owner, "week")) == ([(1, "owner", 35)], [(1, "owner", 8)])


def test_a_week_begins_on_monday_in_the_sites_time_zone(settings):
    settings.TIME_ZONE = "Asia/Tokyo"
    midnight = datetime(2027, 1, 3, 15, tzinfo=UTC)
    assert (Total.week_of(midnight - timedelta(seconds=1)), Total.week_of(midnight)) == (
        "week:2026-12-28",
        "week:2027-01-04",
    )


def test_fewest_guesses_is_the_mean_of_the_last_ten_games(owner):
    win(owner, 4, guesses=6)
    for _ in range(8):
        win(owner, 4)
    assert (board(owner, "guesses"), unranked(owner, "guesses")) == ([], ["owner"])
    win(owner, 4)
    assert board(owner, "guesses") == [(1, "owner", 1.5)]
    win(owner, 4)
    assert (board(owner, "guesses"), board(owner, "guesses", level=5)) == ([(1, "owner", 1.0)], [])


def test_giving_up_counts_as_the_guesses_made_plus_three_a_level(owner):
    give_up(owner, 5, guesses=2)
    assert owner.user.level_records.values_list("mean", "best").get() == (17, None)


@pytest.mark.parametrize(("name", "model"), [("guesses", LevelRecord), ("rating", Rating)])
def test_a_player_drops_off_after_thirty_idle_days(guest, owner, name, model):
    put_on_every_board(owner.user, 1)
    model.objects.update(played_at=timezone.now() - timedelta(days=29))
    assert places(guest, name) == [(1, "owner")]
    model.objects.update(played_at=timezone.now() - LONG_AGO)
    assert (places(guest, name), unranked(guest, name)) == ([], [])


def test_a_provisional_rating_is_listed_below_unranked_however_high(owner, friend):
    Rating.objects.create(user=owner.user, value=2000)
    Rating.objects.create(user=friend.user, value=1000, established=True)
    assert (places(owner, "rating"), unranked(owner, "rating")) == ([(1, "friend")], ["owner"])


def shown(visitor, page):
    """The names in the table of the Rating board, with the heading of the provisional rows."""
    text = visitor.get("/leaderboard/", {"board": "rating", "page": page}).text
    return re.findall(r"\w+(?=</a></td>)|Provisional", text)


def test_the_viewers_row_is_among_the_ranks_and_provisional_rows_come_once_at_the_end(owner, friend, outsider):
    crowd(range(50, 79))
    put_on_every_board(owner.user, 1)
    put_on_every_board(friend.user, 99)
    Rating.objects.create(user=outsider.user, value=2000)
    assert shown(owner, 1)[-2:] == ["player5x55", "owner"]
    assert shown(owner, 2)[-3:] == ["owner", "Provisional", "outsider"]
    assert shown(friend, 2)[:2] == ["friend", "player4x54"]
    assert ("outsider" in shown(outsider, 1), shown(outsider, 2).count("outsider")) == (False, 1)


@pytest.mark.parametrize(
    ("query", "status", "reason"),
    [
        ("page=0", 400, "whole number"),
        ("page=-1", 400, "whole number"),
        ("page=abc", 400, "whole number"),
        ("page=2", 404, "that many pages"),
        ("page=" + "9" * 40, 404, "that many pages"),
        ("board=luck", 400, "must be one of"),
        ("board=guesses&level=2", 400, "must be one of"),
        ("friends=1", 302, ""),
    ],
)
def test_a_board_that_cannot_be_shown_says_why(guest, query, status, reason):
    response = guest.get(f"/leaderboard/?{query}")
    assert (response.status_code, reason in response.text) == (status, True)


@pytest.mark.parametrize(("name", "queries"), [("arena", 10), ("week", 10), ("guesses", 11), ("rating", 11)])
@pytest.mark.parametrize("players", [25, 60])
def test_the_number_of_queries_does_not_grow(owner, django_assert_num_queries, name, queries, players):
    crowd(range(2, 2 + players))
    put_on_every_board(owner.user, 1)
    with django_assert_num_queries(queries):
        owner.get("/leaderboard/", {"board": name})
