from django.utils import timezone
from playwright.sync_api import expect

from arena.models import Event
from tests.arena.steps import hold_event, win
from tests.browser.board import button, enter, game_on, part
from tests.browser.test_notices import SET_HIDDEN
from tests.support.clients import miss
from tests.support.server import Server
from tests.support.waiting import until


def test_a_win_during_an_event_shows_its_sum_the_total_and_the_rank(open_page, owner):
    hold_event(2)
    page = open_page("/arena/", owner)
    page.get_by_role("button", name="Level 4 Classic ×2 128 points").click()
    game = game_on(page)
    expect(page.get_by_role("link", name="×2 Times 2")).to_contain_text("ends in")
    enter(page, game.answer)
    expect(part(page, "worth").locator("*")).to_have_text(["4³ × 2 points", "+128"])
    expect(page.get_by_text("Total 128 · Rank 1").first).to_be_visible()


def test_a_board_stops_promising_an_event_that_staff_have_ended(open_page, owner, staff):
    event, game = hold_event(2), owner.start("arena", level=4)
    page = open_page(game.get_absolute_url(), owner)
    expect(page.locator("#price")).to_have_text("128 points")
    with Server() as site:  # the shared one would keep content types that the flush after this test replaces
        admin = open_page(f"/admin/arena/event/{event.pk}/change/", staff, site=site)
        admin.get_by_role("button", name="End now").click()
        expect(admin.get_by_text("Ended early.")).to_be_visible()
    enter(page, miss(game))
    expect(page.locator("#price")).to_have_text("64 points")
    expect(page.locator(".event")).to_have_count(0)


def test_the_home_page_names_an_events_levels_and_the_highest_prize(open_page):
    hold_event(30, lowest_level=3, highest_level=5)
    page = open_page("/")
    expect(page.locator(".event")).to_contain_text("Arena · Levels 3–5")
    expect(page.get_by_text("Up to 3,750 points a win")).to_be_visible()


def test_staff_in_one_time_zone_schedule_an_event_that_a_player_reads_in_another(open_page, staff):
    admin = open_page("/admin/arena/event/add/", staff, timezone_id="America/New_York")
    admin.get_by_label("Name:").fill("New Year")
    admin.get_by_label("Multiplier").fill("3")
    for field, day in {"starts_at": "2100-01-01", "ends_at": "2100-01-02"}.items():
        admin.locator(f"[name={field}_0]").fill(day)
        admin.locator(f"[name={field}_1]").fill("00:00")
    admin.evaluate(f"document.cookie = 'csrftoken={'a' * 32}; path=/'")  # as signing in again in another tab does
    button(admin, "Save").click()
    expect(admin.get_by_role("cell", name="upcoming")).to_be_visible()

    player = open_page("/arena/", timezone_id="Asia/Tokyo")
    expect(player.locator("time.local").first).to_have_text("Jan 1, 2100, 9:00 AM")


def test_standings_follow_the_wins_in_place_while_in_sight_and_until_the_end(open_page, owner, friend, outsider):
    event, sockets = hold_event(2), []
    page = open_page(event.get_absolute_url(), owner, prepare=lambda page: page.on("websocket", note(sockets)))
    names = page.locator(".standings .person")
    win(friend, 2)
    win(owner, 1)
    expect(page.locator(".own-rank b")).to_have_text("You · #2")
    names.last.focus()
    win(outsider, 3)
    expect(names).to_have_text(["outsider", "friend", "owner"])
    win(owner, 4)
    expect(page.locator(".standings td")).to_have_text(
        ["1", "owner", "130", "2", "outsider", "54", "3", "friend", "16"]
    )
    expect(page.locator(".own-rank")).to_have_text("You · #1 130")
    expect(names.first).to_be_focused()

    page.evaluate(SET_HIDDEN, True)
    until(lambda: page.title() and sockets[-1].is_closed())
    win(friend, 5)
    with page.expect_websocket(lambda socket: "/events/" in socket.url):
        page.evaluate(SET_HIDDEN, False)
    expect(names.first).to_have_text("friend")
    Event.objects.update(ends_at=timezone.now())
    expect(page.get_by_text("This event has ended.")).to_be_visible()
    until(lambda: page.title() and all(socket.is_closed() for socket in sockets))
    expect(names.nth(1)).to_be_focused()


def note(sockets):
    return lambda socket: "/events/" in socket.url and sockets.append(socket)
