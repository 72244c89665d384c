"""A page that is left open goes on showing what is true, and otherwise keeps still."""

from datetime import timedelta

from django.utils import timezone
from playwright.sync_api import expect

from arena.models import Event
from games.daily.models import Daily
from games.models import Game, Seat
from tests.arena.steps import hold_event
from tests.browser.board import button, game_on, part
from tests.browser.habits import come_back, translate
from tests.support.clients import miss
from tests.support.waiting import until

A_DAY = 86_400_000
# Returns from the background, and resolves once the page has read the server's answer.
REDRAW = """() => new Promise((resolve) => {
    const parse = DOMParser.prototype.parseFromString;
    DOMParser.prototype.parseFromString = function (...text) {
        setTimeout(resolve);
        return parse.apply(this, text);
    };
    document.dispatchEvent(new Event("visibilitychange"));
})"""


def with_clock(page):
    page.clock.install()


def test_a_finished_daily_gives_way_to_the_next_at_midnight_even_if_the_first_redraw_fails(open_page, guest):
    guest.resign(guest.start("daily"))
    page = open_page("/daily/", guest, prepare=with_clock)
    expect(button(page, "Share result")).to_be_visible()
    for model in (Game, Seat):  # as the server will see it after midnight
        model.objects.update(day=Daily.today() - timedelta(days=1))
    page.route("**/daily/", lambda route: route.fulfill(status=503, body="Restarting"), times=1)
    with page.expect_response(lambda response: response.status == 503):
        page.clock.fast_forward(A_DAY)
    expect(button(page, "Play today’s puzzle")).to_be_visible()


def test_the_home_page_follows_an_event_and_a_game_played_elsewhere(open_page, guest):
    hold_event(3, starts=timedelta(minutes=5), ends=timedelta(minutes=10))
    page = open_page("/", guest, prepare=with_clock)
    main = page.locator("main")
    expect(main).to_contain_text("Up to 1,000 points")
    Event.objects.update(starts_at=timezone.now())
    page.clock.fast_forward("06:00")  # past a data-until alone
    expect(main).to_contain_text("Up to 3,000 points")
    Event.objects.update(ends_at=timezone.now())
    page.clock.fast_forward("11:00")
    expect(main).to_contain_text("Up to 1,000 points")

    button(page, "Play now").click()
    game = game_on(page)
    page.goto("/")
    Game.objects.update(codes=miss(game))
    come_back(page)
    expect(main).to_contain_text("1 guess so far")


def test_a_daily_board_learns_that_its_day_has_ended(open_page, guest):
    page = open_page(guest.start("daily").get_absolute_url(), guest, prepare=with_clock)
    game_on(page)
    Game.objects.update(deadline=timezone.now())
    until(lambda: not Game.objects.get().running)
    page.clock.fast_forward(2 * A_DAY)
    expect(part(page, "verdict")).to_have_text("The day has ended")


def test_a_translated_page_keeps_its_words_and_its_focus_until_the_server_has_news(open_page, owner):
    page = open_page("/", owner, prepare=with_clock)
    button(page, "Play now").focus()
    translate(page)
    expect(page.locator(".menu .name")).to_have_text("owner")
    page.clock.run_for(1000)
    page.evaluate(REDRAW)
    expect(button(page, "«Play now»")).to_be_focused()

    game = owner.start()
    owner.guess(game, miss(game))
    come_back(page)
    expect(page.locator("main")).to_contain_text("1 guess so far")
    expect(page.locator("main")).to_be_focused()


def test_a_page_reloads_when_another_player_has_signed_in(open_page, owner, friend):
    page = open_page("/", owner)
    page.context.add_cookies([{"name": "sessionid", "value": friend.cookies["sessionid"].value, "url": page.url}])
    come_back(page)
    expect(page.locator(".menu .name")).to_have_text("friend")


def test_share_says_copied_only_if_it_was_and_otherwise_shows_the_text(open_page, guest):
    guest.resign(guest.start("daily"))
    page = open_page("/daily/", guest, has_touch=True, is_mobile=True)
    page.evaluate("""() => {
        const refuse = () => Promise.reject(new DOMException("", "NotAllowedError"));
        navigator.share = navigator.clipboard.writeText = refuse;
        document.execCommand = () => false;
    }""")
    button(page, "Share result").click()
    assert "X/10" in page.get_by_label("Text to copy").input_value()
    expect(page.locator("body")).not_to_contain_text("Copied")
    button(page, "Close").click()

    page.evaluate("delete document.execCommand")
    translate(page)
    button(page, "«Share result»").click()
    expect(page.locator("#spoken")).to_have_text("Copied")
    expect(page.get_by_role("dialog")).to_have_count(0)
    expect(button(page, "«Share result»")).to_be_visible()
