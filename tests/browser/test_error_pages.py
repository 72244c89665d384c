from playwright.sync_api import expect

from tests.browser.board import button
from tests.support.server import Server


def test_a_page_that_turns_a_visitor_away_can_still_change_its_language(open_page, settings):
    none_allowed = settings.RATE_LIMITS | {"requests_by_address": (0, 10)}
    with Server({"RATE_LIMITS": none_allowed}, HITBLOW_RATE_LIMITS="on") as site:
        page = open_page("/guide/?guess=1234", site=site)
        expect(page.locator("h1")).to_have_text("Slow down a little")
        page.locator(".menu-button").click()
        page.locator(".menu summary").click()
        button(page, "日本語").click()
        expect(page.locator("html")).to_have_attribute("lang", "ja")
        expect(page).to_have_url("/guide/?guess=1234")
