"""The board as a player handles it."""

import re

from playwright.sync_api import expect

from games import store


def part(within, name):
    return within.locator(f'[data-part="{name}"]')


def game_on(page):
    # Not wait_for_url, which fails if a call to a match overtakes a load that is under way.
    expect(page).to_have_url(re.compile(r"/games/\w{12}/$"))
    expect(part(page, "history").locator("li").first).to_be_attached()
    return store.load(page.url.split("/")[-2])


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def rows(page):
    return part(page, "history").locator("[data-code]")


def tap(page, code):
    for symbol in code:
        page.locator(f'.key[data-symbol="{symbol}"]').click()


def enter(page, code):
    """Types a guess and waits for its row."""
    count = rows(page).count()
    page.keyboard.type(code)
    page.keyboard.press("Enter")
    expect(rows(page).nth(count)).to_have_attribute("data-code", code)


def expect_draft(page, code):
    """A dot is an empty place."""
    expect(page.locator(".slot")).to_have_text([symbol.strip(".") for symbol in code])


def paste(page, text):
    page.evaluate(
        """(text) => {
            const clipboardData = new DataTransfer();
            clipboardData.setData("text", text);
            document.activeElement.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
        }""",
        text,
    )
