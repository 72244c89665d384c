"""Every mode from the home page to a win, with no pointer."""

import pytest
from playwright.sync_api import expect

from games.matches.models import Room
from tests.browser.board import enter, game_on, part


def press(page, label, key="Enter"):
    """Tabs to the control with this label, and presses it."""
    page.wait_for_load_state()
    for _ in range(60):
        page.keyboard.press("Tab")
        if page.evaluate("(document.activeElement.labels?.[0] ?? document.activeElement).innerText").startswith(label):
            return page.keyboard.type(key) if key.isdigit() else page.keyboard.press(key)
    pytest.fail(f"Tab never reaches {label}")


def follow(page, *labels):
    for label in labels:
        before = page.url
        press(page, label)
        expect(page).not_to_have_url(before)


@pytest.mark.parametrize(
    "path",
    [
        ["Play now"],
        ["Digit practice", "Level 10"],
        ["Daily puzzle", "Play today"],
        ["Against the CPU", "Start"],
        ["Arena", "Level 4"],
    ],
    ids=lambda path: path[0],
)
def test_playing_alone(open_page, owner, path):
    page = open_page("/", owner)
    follow(page, *path)
    enter(page, game_on(page).answer)
    expect(part(page.locator(".result.won"), "verdict")).to_be_focused()
    follow(page, "Review")
    assert page.url.endswith("/review/")


@pytest.mark.parametrize("mode", ["random", "room"])
def test_playing_a_match(open_page, owner, friend, mode):
    pages = {"owner": open_page("/", owner), "friend": open_page("/", friend)}
    if mode == "random":
        for page in pages.values():
            follow(page, "Find an opponent")
    else:
        for page in pages.values():
            follow(page, "Room match")
        follow(pages["owner"], "Create a room")
        press(pages["friend"], "Or join a room or a race by its ID", Room.objects.get().code)
        pages["friend"].keyboard.press("Enter")
    game, _ = map(game_on, pages.values())
    first, second = (pages[seat.name] for seat in game.seated)
    enter(first, game.answer)
    expect(part(second, "verdict")).to_be_focused()
