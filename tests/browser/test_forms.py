"""Every form is sent once, from however stale a page, and keeps what was typed."""

from playwright.sync_api import expect

from games.models import Game, Seat
from hitblow_site.pages.models import Message
from tests.browser.board import button, game_on
from tests.support.clients import PASSWORD
from tests.support.waiting import until

PRESS_THRICE = """async (button) => {
    const submits = [];
    const watching = new AbortController();
    addEventListener("submit", (event) => {
        submits.push(!event.defaultPrevented);
        event.preventDefault(); // the page stays, as for a download
    }, { signal: watching.signal });
    button.click();
    button.click();
    dispatchEvent(new PageTransitionEvent("pageshow", { persisted: true }));
    button.click();
    watching.abort();
    return submits;
}"""


def sign_in_in_another_tab(page, name):
    page.context.clear_cookies(name="sessionid")
    tab = page.context.new_page()
    tab.goto("/accounts/login/")
    tab.locator("[name=login]").fill(name)
    tab.locator("[name=password]").fill(PASSWORD)
    with tab.expect_navigation():
        tab.keyboard.press("Enter")
    tab.close()


def test_a_form_is_sent_once_until_its_page_comes_back_or_stays(open_page):
    page = open_page("/", prepare=lambda page: page.clock.install())
    assert button(page, "Play now").evaluate(PRESS_THRICE) == [True, False, True]
    page.clock.fast_forward(15_000)
    button(page, "Play now").click()
    game_on(page)


def test_a_visitors_form_works_after_signing_in_in_another_tab(open_page, owner):
    page = open_page("/")
    sign_in_in_another_tab(page, "owner")
    button(page, "Play now").click()
    game_on(page)
    assert Seat.objects.get().user == owner.user


def test_a_players_form_keeps_its_text_until_that_player_is_signed_in_again(open_page, owner, friend):
    page = open_page("/contact/", owner)
    text, dialog = page.locator("textarea"), page.get_by_role("dialog")
    text.fill("A long letter")
    page.context.set_offline(True)
    button(page, "Send").click()
    expect(page.locator("dialog p")).to_have_text(["The site cannot be reached. Check your connection."])
    button(page, "Close").click()
    page.context.set_offline(False)

    page.context.clear_cookies(name="sessionid")
    button(page, "Send").click()
    expect(dialog).to_contain_text("you have been signed out")
    expect(dialog.get_by_role("link", name="Sign in")).to_have_attribute("target", "_blank")
    button(page, "Close").click()

    sign_in_in_another_tab(page, "friend")
    button(page, "Send").click()
    expect(dialog).to_contain_text("another player has signed in")
    button(page, "Close").click()
    assert not Message.objects.exists()

    sign_in_in_another_tab(page, "owner")
    expect(text).to_have_value("A long letter")
    button(page, "Send").click()
    assert until(Message.objects.first).user == owner.user


def test_after_flipping_repeats_a_new_theme_or_signing_in_returns_to_the_game_being_played(open_page, guest):
    abandoned = guest.start()
    page = open_page(abandoned.get_absolute_url(), guest)
    page.get_by_role("switch", name="Repeat colors").check()
    page.wait_for_url(lambda url: abandoned.pk not in url)
    played = Game.objects.get(repeats=True)
    button(page, "Notes").click()
    button(page, "Rule out 3 everywhere").click()
    button(page, "Menu").click()
    assert played.pk in page.get_by_role("link", name="Sign in").get_attribute("href")
    page.locator(".menu summary").click()
    with page.expect_navigation():
        button(page, "Dark").click()
    assert game_on(page) == played
    expect(page.locator('[data-mark="out"]')).to_have_count(4)
    page.goto(abandoned.get_absolute_url())
    game_on(page)
    expect(page.locator('[data-mark="out"]')).to_have_count(0)
