import re
from datetime import date, timedelta
from html import unescape

import pytest
from django.contrib.auth.models import Permission
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone
from django.utils.html import strip_tags

from accounts.models import Report
from arena.models import Event
from arena.races.models import Edition, Tournament
from games import modes
from hitblow_site.pages.models import Bulletin
from hitblow_site.pages.overview import totals
from hitblow_site.pages.overview.models import Bookmark
from tests.arena.races import steps as races
from tests.arena.steps import hold_event, win
from tests.games.matches.online import go_online
from tests.support.staff import admin_url, appoint

DAY = timedelta(days=1)


def cards(visitor, **headers):
    """{heading: the words under it} on the admin's first page."""
    sections = re.findall(r"<section.*?<h\d>(.*?)</h\d>(.*?)</section>", visitor.get("/admin/", **headers).text, re.S)
    return {title: " ".join(unescape(strip_tags(body.replace("<t", " <t"))).split()) for title, body in sections}


def each_day(first, last, counts):
    totals.add({(date(2026, 3, day), name): n for day in range(first, last + 1) for name, n in counts.items()})


@pytest.fixture
def march(at, db):
    """Noon on March 31, on a site that was upgraded on the 10th and has counted everything."""
    at(31)
    Bookmark.objects.create(began=date(2026, 3, 10), until=timezone.now())


def test_each_figure_gives_its_latest_week_its_change_and_its_days(march, staff):
    each_day(2, 23, {"accounts": 4, "guests": 6, "sign-ups": 2, "games: solo": 20})
    each_day(24, 30, {"accounts": 5, "guests": 10, "sign-ups": 1, "games: solo": 20, "games: cpu": 5})
    each_day(31, 31, {"guests": 3})
    each_day(2, 31, {"newcomers": 4, "back after a day": 2, "back after a week": 1})
    each_day(10, 23, {"waited: 10": 3, "gave up": 1})
    each_day(24, 30, {"waited: 5": 1, "gave up": 1})
    page = cards(staff, HTTP_ACCEPT_LANGUAGE="ja")
    expected = {
        "Players a day": ["15 accounts: 5, guests: 10 Up 50% from 10", "Today so far: 3", "2026-03-02 10 ("],
        "Sign-ups": ["7 in 7 days Down 50% from 14"],
        "Games": ["175 in 7 days Up 25% from 140"],
        "Games by mode": ["Solo 140 Unchanged", "Against the CPU 35 Up from 0"],
        "Back after a day": ["50% 14 of 28 new Unchanged", "2026-03-30 too early to tell 2026-03-29 50% (2 of 4 new)"],
        "Back after a week": ["25% 7 of 28 new", "2026-03-24 too early to tell 2026-03-23 25%"],
        "Median wait": ["5–10 s of 7 waits Down from 10–15 s", "2026-03-31 no matches", "2026-03-09 unknown"],
        "Gave up waiting": ["50% 7 of 14 searches Up from 25%", "2026-03-10 25% (1 of 4 searches) 2026-03-09 unknown"],
    }
    assert [(page[title], text) for title, texts in expected.items() for text in texts if text not in page[title]] == []
    verdicts = re.findall(r'class="change (\w+ \w+)"', staff.get("/admin/").text)
    assert verdicts[:5] == ["up better", "down worse", "up better", "down better", "up worse"]


def test_days_that_the_counting_has_not_reached_are_not_zero(march, staff):
    each_day(2, 20, {"guests": 9, "newcomers": 2})
    Bookmark.objects.update(until=timezone.now() - 11 * DAY)
    page = cards(staff)
    assert page["Players a day"].startswith("9 ")
    assert "2026-03-21 not counted yet 2026-03-20 9" in page["Players a day"]
    assert "2026-03-19 too early to tell 2026-03-18 0%" in page["Back after a day"]
    assert "counted up to Fri 20 Mar, 12:00" in staff.get("/admin/").text


def test_a_new_mode_is_listed_and_the_page_reads_no_finished_game(march, staff, owner, monkeypatch):
    monkeypatch.setitem(modes.MODES, "relay", modes.Mode(name="relay", label="Relay"))
    each_day(30, 30, {"games: relay": 4})
    go_online(owner)
    with CaptureQueriesContext(connection) as queries:
        page = cards(staff)
    assert page["Games by mode"].startswith("Relay 4 ")
    assert re.match(r"1 signed in 0 waiting .* owner$", page["Online now"])
    [of_games] = [query["sql"] for query in queries if "games_" in query["sql"]]
    assert '"deadline" IS NOT NULL' in of_games


def test_each_group_sees_only_its_own_part(staff, owner, friend, outsider, sign_up, match):
    hold_event(2, name="<b>Double</b>")
    hold_event(3, DAY, 2 * DAY, name="Triple")
    hold_event(4, 8 * DAY, 9 * DAY, name="Far off")
    races.tournament(owner)
    races.held(owner, friend)
    Report.objects.create(sender=owner.user, receiver=friend.user)
    moderator, manager = appoint(outsider, "Moderators"), appoint(sign_up("manager"), "Event managers")

    page = cards(moderator)
    assert list(page) == ["Waiting for you", "Live", "About to start"]
    assert "Reports: 1 open" in page["Waiting for you"]
    assert re.fullmatch(r"Friday race 1 taking part Race, until .* Random match 1 in play", page["Live"])
    assert re.fullmatch(r"Open 1 entered Tournament, [^,]*, 20:00", page["About to start"])

    page = cards(manager)
    assert list(page) == ["Live", "About to start"]
    assert re.fullmatch(r"<b>Double</b> 0 taking part Event, until [^,]*, \d\d:\d\d", page["Live"])
    assert re.fullmatch(r"Triple Event, .* Open 1 entered Tournament, [^,]*, 20:00", page["About to start"])

    for visitor in (moderator, manager, staff):
        for link in set(re.findall(r'<li[^>]*><a href="(/admin/[^"]+)"', visitor.get("/admin/").text)):
            assert visitor.get(link).status_code == 200, link
    assert "not counted yet" in cards(staff)["Sign-ups"]
    manager.user.user_permissions.add(Permission.objects.get(codename="view_figures"))
    assert "Players a day" in cards(manager)


def test_announcements_are_on_the_desk_of_those_who_may_write_them(owner, friend):
    manager, moderator = appoint(owner, "Event managers"), appoint(friend, "Moderators")
    for name, days in [("Over", -3), ("Welcome", -1), ("Maintenance", 1)]:
        start = timezone.now() + days * DAY
        Bulletin.objects.create(name=name, starts_at=start, ends_at=start + 2 * DAY)
    page = cards(manager)
    assert re.fullmatch(r"Welcome Announcement, until [^,]*, \d\d:\d\d", page["Live"])
    assert re.fullmatch(r"Maintenance Announcement, [^,]*, \d\d:\d\d", page["About to start"])
    assert re.findall(r'/add/">New (\w+)', manager.get("/admin/").text) == ["announcement", "event", "tournament"]
    assert not re.search("Maintenance|New event", moderator.get("/admin/").text)


def test_staff_are_not_shown_their_own_race_or_match(owner, friend, match):
    races.held(owner, friend)
    assert cards(appoint(owner, "Moderators"))["Live"] == "Nothing on your lists is running."


def test_events_and_tournaments_show_how_many_took_part(staff, owner, friend, outsider):
    event = hold_event(2)
    for visitor in (owner, owner, friend):
        win(visitor, 3)
    Event.objects.update(ends_at=timezone.now())
    races.played(races.tournament(), owner, friend, outsider)
    ended = cards(staff)["Last to end"]
    assert f"{event.name} 2 took part" in ended
    assert "Open 3 took part" in ended
    for model, count in [(Event, 2), (Tournament, 3), (Edition, 3)]:
        assert f'<td class="field-took_part">{count}</td>' in staff.get(admin_url(model)).text
