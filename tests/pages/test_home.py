import re
from datetime import timedelta
from html import unescape
from random import Random

from django.core.cache import caches
from django.utils import timezone

from accounts import moderation
from accounts.models import User
from arena.models import Event, Total
from games import store, thinking
from games.matches import rooms
from games.matches.models import Rating
from games.models import Game, Seat
from hitblow_site.base.web.paging import PAGE_SIZE
from hitblow_site.pages.home.lines import RANKS_SHOWN
from tests.arena.steps import hold_event
from tests.games.matches.online import go_online
from tests.support.clients import miss

HOUR = timedelta(hours=1)


def main(visitor, path="/"):
    return visitor.get(path).text.partition("<main")[2]


def offered(visitor, path="/"):
    return re.findall(r'href="/games/(\w+)/">Continue', main(visitor, path))


def lines(visitor):
    caches["process"].clear()
    return dict(re.findall(r">([^<]+)</\w+></h3>\s*<p>(.*)</p>", unescape(main(visitor))))


def begin(visitor, mode="solo", **options):
    game = visitor.start(mode, **options)
    visitor.guess(game, miss(game))
    return game.pk


def win(visitor, mode="solo", **options):
    game = visitor.start(mode, **options)
    visitor.guess(game, game.answer)
    return game


def test_a_newcomer_gets_the_rules_and_each_mode_by_name_with_no_empty_count(guest, owner):
    for visitor in (guest, owner):
        assert "A hit is the right color" in main(visitor)
        assert lines(visitor) == {
            "Solo": "Four colors, in ten tries.",
            "Daily puzzle": "One answer for everyone.",
            "Puzzles": "One answer fits. Find it.",
            "Your mistakes": "Try your weak guesses again.",
            "Sprint": "Three minutes against your best.",
            "Against the CPU": "Take turns, from Easy upward.",
            "Secret duel": "Set a code, and crack theirs.",
            "Digit practice": "1A2B, from 1 to 10 digits.",
            "Arena": "Up to 1,000 points a win",
            "Race": "A whole class against one clock.",
            "Random match": "A live duel, for a rating.",
            "Room match": "Send a friend the room ID.",
            "Set a code": "Send a link. No account needed.",
            "Watch a match": "See how others play.",
        }
        menu = visitor.get("/guide/").text.partition("</header>")[0]
        assert all(f">{name}</" in menu for name in [*lines(visitor), "Progress"])
    win(guest)
    assert "A hit is the right color" not in main(guest)


def test_the_lines_tell_a_players_own_record_and_nobody_elses(guest, owner, outsider):
    for visitor in (guest, owner):
        for options in ({}, {}, {"digits": 5}, {"digits": 3}, {"mode": "daily"}, {"mode": "cpu", "level": "hard"}):
            win(visitor, **options)
        Game.objects.filter(pk__in=[win(visitor).pk, win(visitor, digits=9).pk]).update(hinted=True)
        visitor.resign(visitor.start())
        assert list(lines(visitor).values())[:2] == ["2 solved", "1 solved"]
        assert lines(visitor)["Against the CPU"].startswith("Hard beaten · ")
        assert lines(visitor)["Digit practice"] == "Highest solved: level 5"
    win(owner, mode="arena", level=6)  # which the level picker shows as a best too
    assert lines(owner)["Digit practice"] == "Highest solved: level 6"
    assert not any("solved" in line or "beaten" in line for line in lines(outsider).values())


def test_the_arena_line_gives_the_leaderboards_rank_while_it_is_near_the_top(owner, friend, outsider):
    for visitor, points in ((owner, 1500), (friend, 1500), (outsider, 2000)):
        Total.objects.create(user=visitor.user, period=Total.ALL_TIME, points=points)
    assert lines(owner)["Arena"] == "1,500 points · #2"
    moderation.hide(outsider.user)
    assert (lines(owner)["Arena"], lines(outsider)["Arena"]) == ("1,500 points · #1", "2,000 points")
    users = User.objects.bulk_create(User(username=f"u{n}", name_key=f"u{n}") for n in range(RANKS_SHOWN))
    Total.objects.bulk_create(Total(user=user, period=Total.ALL_TIME, points=9000) for user in users)
    assert lines(owner)["Arena"] == "1,500 points"


def test_the_lines_tell_who_is_about(owner, friend, outsider, guest, match):
    Rating.objects.create(user=outsider.user, value=1612, established=True)
    rooms.open_room(outsider.user)
    go_online(outsider)
    shown = [lines(outsider)[name] for name in ("Random match", "Room match", "Watch a match")]
    assert shown == ["Rating 1612", "Your room is open", "1 match is live"]
    assert lines(owner)["Room match"] == "Send a friend the room ID."
    go_online(friend)
    assert (lines(owner)["Room match"], lines(guest)["Random match"]) == ("1 friend online", "2 online")


def test_the_daily_card_shows_the_week_and_leads_to_todays_game(owner):
    today = timezone.localdate()
    for ago, result, tries in ((1, "win", 4), (2, "win", 6), (3, "loss", 10)):
        game = owner.start()
        Seat.objects.filter(game=game).update(mode="daily", day=today - timedelta(ago), result=result, tries=tries)
    page = main(owner)
    assert re.findall(r'<b aria-hidden="true">(.*)</b>', page) == ["", "", "", "✕", "6", "4", ""]
    assert ("2-day streak" in page, 'value="daily">Play' in page) == (True, True)
    game = begin(owner, "daily")
    assert offered(owner) == [game]  # on the card, and not again in the list
    owner.guess(game := store.load(game), game.answer)
    assert all(words in main(owner) for words in ("3-day streak", "<b>Solved in 2", '/daily/">Results'))


def test_an_event_shows_from_a_day_before_it_starts_until_the_moment_it_is_ended(guest):
    live, soon, later = hold_event(2), hold_event(3, HOUR, 2 * HOUR), hold_event(4, 25 * HOUR, 26 * HOUR)
    assert [event.name in main(guest) for event in (live, soon, later)] == [True, True, False]
    Event.objects.filter(pk=live.pk).update(ends_at=timezone.now())
    assert (live.name in main(guest), "Up to 1,000 points" in main(guest)) == (False, True)


def test_only_games_in_which_the_player_has_moved_are_offered(guest, monkeypatch):
    for module in (store, thinking):  # so that the CPU does not win with its opening
        monkeypatch.setattr(module, "RANDOM", Random(module.__name__))
    long_game = begin(guest, digits=10)
    duel, _other = (guest.start("cpu", first="cpu", level="easy") for _ in range(2))
    guest.start()
    assert offered(guest) == [long_game]
    Game.objects.filter(pk=duel.pk).update(codes="1234 2345 3456", answer="6543")
    assert offered(guest) == [duel.pk, long_game]
    assert re.search(r"(?s)Easy.*Green 3, Yellow 4, Purple 5, Orange 6.*3 guesses so far", main(guest), re.IGNORECASE)


def test_every_unfinished_game_is_within_reach_and_costs_home_no_query(owner, settings, django_assert_num_queries):
    settings.RATE_LIMITS_ON = False
    assert "no unfinished games" in main(owner, "/unfinished/")
    games = [begin(owner) for _ in range(PAGE_SIZE + 1)][::-1]
    assert (offered(owner), 'href="/unfinished/"' in main(owner)) == (games[:3], True)
    assert (offered(owner, "/unfinished/"), offered(owner, "/unfinished/?page=2")) == (games[:-1], games[-1:])
    with django_assert_num_queries(8):
        owner.get("/")


def test_the_cached_frame_holds_nothing_of_another_visitor(guest, owner, outsider):
    owner.post("/preferences/", {"theme": "dark"})
    mine, theirs, guests = (each.get("/guide/").text for each in (owner, outsider, guest))
    assert ["/players/owner/" in page for page in (mine, theirs, guests)] == [True, False, False]
    assert ['value="dark" aria-pressed="true"' in page for page in (mine, theirs)] == [True, False]
    assert [("lobby.js" in page, "/friends/" in page) for page in (theirs, guests)] == [(True, True), (False, False)]
    assert re.findall(r'href="(\S+)" aria-current', owner.get("/arena/").text) == ["/arena/"] * 2
    assert "アリーナ" in guest.get("/guide/", headers={"Accept-Language": "ja"}).text.partition("</header>")[0]
