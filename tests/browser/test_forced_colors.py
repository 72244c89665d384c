"""What the page looks like when the browser overrides its colors, judged by the pixels on the screen."""

from base64 import b64encode

from playwright.sync_api import expect

from games.matches import rooms
from games.matches.modes import RANDOM_MATCH
from games.matches.seating import seat_players
from tests.browser import tour
from tests.browser.board import part, rows, tap

SHADES = {"1": "cf3527", "2": "1766c9", "3": "2fb58c", "4": "f7e04b", "5": "5d2a86", "6": "f59a23"}

PIXELS = """async (png) => {
    const bitmap = await createImageBitmap(new Blob([Uint8Array.from(atob(png), (byte) => byte.charCodeAt())]));
    const canvas = new OffscreenCanvas(bitmap.width, bitmap.height).getContext("2d");
    canvas.drawImage(bitmap, 0, 0);
    const { data } = canvas.getImageData(0, 0, bitmap.width, bitmap.height);
    return Array.from(data, (byte) => byte.toString(16).padStart(2, "0")).join("");
}"""


def pixels(element, margin=0):
    """The colors in an element's box, as "rrggbb". A negative `margin` leaves out its rim."""
    element.scroll_into_view_if_needed()
    page, box = element.page, element.bounding_box()
    x, y, width, height = (round(box[side]) for side in ("x", "y", "width", "height"))
    clip = {"x": x - margin, "y": y - margin, "width": width + 2 * margin, "height": height + 2 * margin}
    rgba = page.evaluate(PIXELS, b64encode(page.screenshot(clip=clip)).decode())
    return [rgba[start : start + 6] for start in range(0, len(rgba), 8)]


def commonest(colors):
    return max(set(colors), key=colors.count)


def lightness(color):
    return sum(bytes.fromhex(color)) / 3


def force_dark_mode(page):
    page.context.new_cdp_session(page).send("Emulation.setAutoDarkModeOverride", {"enabled": True})


def test_pins_and_pegs_keep_their_colors_in_a_forced_dark_mode(open_page, owner):
    """While the device asks for light, Chromium darkens a page whatever its color-scheme says, as some phones do."""
    game = owner.start()
    first, second, third, fourth = game.answer
    owner.guess(game, first + second + fourth + third)
    page = open_page(game.get_absolute_url(), owner, prepare=force_dark_mode, color_scheme="light")
    expect(rows(page)).to_have_count(1)
    assert lightness(commonest(pixels(page.locator(".heading")))) < 64, "the page was not darkened"

    assert commonest(pixels(rows(page).locator(".blow").first, -2)) == "ffffff"
    assert lightness(commonest(pixels(rows(page).locator(".hit").first, -2))) < 32
    for symbol, shade in SHADES.items():
        face = pixels(page.locator(f'.key[data-symbol="{symbol}"]'), -12)
        assert commonest(face) == shade
        digit = max(map(lightness, face), key=lambda each: abs(each - lightness(shade)))
        assert digit > 220 if symbol in "125" else digit < 40, symbol


def test_the_light_theme_stays_light_where_the_browser_lets_a_page_refuse(open_page):
    page = open_page("/terms/", prepare=force_dark_mode, color_scheme="dark")
    page.evaluate("document.documentElement.dataset.theme = 'light'")
    assert commonest(pixels(page.locator(".logo"))) == "f7f3ea"


def assert_state_shows(element, undo):
    """Fails unless `undo`, a script that takes the element `e` out of its state, changes a twentieth of its pixels."""
    before = pixels(element, 2)
    element.evaluate(f"(e) => {{ {undo} }}")
    changed = sum(abs(lightness(a) - lightness(b)) > 48 for a, b in zip(before, pixels(element, 2), strict=False))
    assert changed > len(before) / 20, undo


def test_every_state_shows_in_forced_colors(open_page, owner, friend):
    options = {"forced_colors": "active", "color_scheme": "dark", "reduced_motion": "reduce"}
    page = open_page(owner.start(repeats=True).get_absolute_url(), owner, **options)
    assert_state_shows(part(page, "repeats"), "e.checked = false")
    tap(page, "1")
    page.locator(".lock").first.click()
    assert_state_shows(page.locator(".lock").first, "e.ariaPressed = false")
    part(page, "toggle-notes").click()
    assert_state_shows(part(page, "toggle-notes"), "e.ariaExpanded = false")
    cell = part(page, "notes").locator("tbody button").first
    assert len(set(pixels(cell))) > 1, "an empty cell cannot be seen"
    cell.click()
    cell.click()
    assert_state_shows(cell, "e.dataset.mark = ''")

    page.goto("/robots.txt")  # any other page would follow the lobby's call to the match
    match = seat_players(RANDOM_MATCH, owner.user.pk, friend.user.pk)
    page.goto(match.get_absolute_url())
    page.locator(".to-move").wait_for()
    assert_state_shows(part(page, "seat").first, "e.classList.remove('to-move')")
    owner.resign(match)

    page.goto(rooms.open_room(owner.user).get_absolute_url())
    assert_state_shows(page.locator('main [name="turn_seconds"]').first, "e.ariaPressed = false")
    page.goto("/leaderboard/")
    assert_state_shows(page.locator(".tabs a").first, "e.ariaCurrent = null")
    tour.play(owner, "daily", misses=0, win=True)
    page.goto("/daily/")
    assert_state_shows(page.locator(".bar").first, "e.closest('.mine').className = ''")
    page.goto("/daily/archive/")
    assert_state_shows(page.locator(".legend .day").first, "e.className = 'day failed'")
