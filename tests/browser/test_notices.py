"""What the lobby brings to a page: notices, invitations and the search."""

from django.utils import timezone
from playwright.sync_api import expect

from accounts.models import User
from games.matches import queue, rooms
from games.matches.models import Notice, QueueEntry
from games.models import Game
from tests.browser.board import button, game_on, part
from tests.browser.habits import translate
from tests.browser.tour import WIDE_NAME
from tests.games.matches.online import go_online
from tests.support.waiting import until

SET_HIDDEN = """(value) => {
    Object.defineProperty(document, "hidden", { value, configurable: true });
    document.dispatchEvent(new Event("visibilitychange"));
}"""
KEEP_SOCKETS = """
    window.sockets = [];
    window.WebSocket = class extends WebSocket {
        constructor(url) { super(url); sockets.push(this); }
    };
"""
IS_CLEAR = """() => {
    const box = (selector) => document.querySelector(selector).getBoundingClientRect();
    const [top, news, main] = [".top", "#invitations", "main"].map(box);
    const fits = (each) => each.scrollWidth <= each.clientWidth;
    return top.top >= 0 && top.bottom <= news.top && news.bottom <= main.top && news.right <= innerWidth
        && [...document.querySelectorAll("#invitations, #invitations :is(div, p)")].every(fits);
}"""


def reconnect(page):
    count = page.evaluate("sockets.length")
    page.evaluate("sockets.at(-1).close()")
    until(lambda: page.evaluate(f"sockets.length > {count} && sockets.at(-1).readyState === 1"))
    expect(page.locator("#seek-problem")).to_be_empty()


def test_a_match_missed_in_a_hidden_tab_is_told_once_and_the_search_stays_ended(open_page, owner, outsider):
    page = open_page("/play/?seek", owner, prepare=lambda page: page.add_init_script(KEEP_SOCKETS))
    expect(page.locator("#queued")).to_have_text("1")
    page.evaluate(SET_HIDDEN, True)
    queue.join(go_online(outsider).user.pk)
    expect(page).to_have_title("● Your match is ready")
    outsider.resign(Game.objects.get())
    expect(page).to_have_title("Play online · Hit & Blow")
    reconnect(page)
    assert Notice.objects.exists()

    page.evaluate(SET_HIDDEN, False)
    expect(page.get_by_text("you missed the match")).to_be_visible()
    expect(button(page, "Find an opponent")).to_be_visible()
    until(lambda: not Notice.objects.exists())
    assert not QueueEntry.objects.exists()
    page.get_by_role("link", name="Find an opponent").click()
    expect(page.locator("#queued")).to_have_text("1")
    expect(page.locator("#invitations")).to_be_empty()


def test_a_search_lost_during_a_solo_game_says_so(open_page, owner, settings):
    page = open_page("/play/?seek", owner)
    expect(page.locator("#queued")).to_have_text("1")
    button(page, "Solo").click()
    board = game_on(page).get_absolute_url()
    errand = page.locator("#errand")
    expect(errand).to_contain_text("Searching")
    translate(page)
    time = errand.locator("[translate=no]")
    expect(time).not_to_have_text(time.text_content())
    expect(errand).to_contain_text("«Searching»")

    page.goto("/robots.txt")
    until(lambda: not owner.user.connections.exists())
    until(lambda: not QueueEntry.objects.update(seen_at=timezone.now() - settings.QUEUE_GRACE))
    page.goto(board)
    expect(page.get_by_text("Your search for an opponent ended")).to_be_visible()
    card, history = page.locator("#invitations").bounding_box(), part(page, "history").bounding_box()
    assert card["y"] + card["height"] <= history["y"], "the card covers a row"
    page.get_by_role("link", name="Back", exact=True).click(trial=True)  # which fails if the card covers it
    button(page, "Menu").click()
    for entry in (page.get_by_role("link", name="Settings"), page.locator(".menu summary")):
        expect(entry).to_be_in_viewport(ratio=1)
    button(page, "Menu").click()
    button(page.locator("#invitations"), "Close").click()
    expect(page.locator("#invitations")).to_be_empty()
    assert part(page, "history").bounding_box() == history


def test_an_invitation_covers_nothing_and_its_refusal_reaches_the_host_on_another_page(open_page, owner, friend):
    User.objects.filter(pk=owner.user.pk).update(username=WIDE_NAME)
    host, invited = open_page("/guide/", owner), open_page("/guide/", friend)
    invited.locator("footer").scroll_into_view_if_needed()
    rooms.open_room(owner.user, invited=friend.user)
    card = invited.locator("#invitations")
    expect(card).to_contain_text(f"{WIDE_NAME} challenges you.")
    expect(card).to_be_in_viewport()
    for size in (16, 24, 32):
        invited.evaluate(f"document.documentElement.style.fontSize = '{size}px'; scrollTo(0, 0)")
        assert invited.evaluate(IS_CLEAR), size

    translate(invited)
    queue.join(friend.user.pk)  # any change to the lobby
    expect(invited.locator("#errand")).to_be_visible()
    expect(card).to_contain_text(f"{WIDE_NAME}«challenges you.»")
    button(card, "«Decline»").click()
    expect(host.get_by_text("friend declined your challenge.")).to_be_visible()
    host.get_by_role("link", name="Back to your room").click()
    expect(host.locator("#terms")).to_contain_text("friend declined your challenge.")
    until(lambda: not Notice.objects.exists())
    expect(host.locator("#invitations")).to_be_empty()
