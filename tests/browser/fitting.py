"""Tries a page on other screens and with larger default fonts, without loading it again."""

from pathlib import Path
from typing import NamedTuple

MISFITS = Path(__file__).with_suffix(".js").read_text()
USUAL_FONT = 16


class Screen(NamedTuple):
    width: int
    height: int
    font: int = USUAL_FONT

    @property
    def viewport(self):
        return {"width": self.width, "height": self.height}


NARROWEST = Screen(320, 568)
LARGE_TEXT = Screen(360, 640, font=24)
LARGEST_TEXT = Screen(360, 640, font=32)
SIDEWAYS = [Screen(568, 320), Screen(667, 375), Screen(844, 390), Screen(915, 356)]


def misfits(page, screens, for_a_board=()):
    """What fitting.js finds on each screen. The page is left as it was. With large text a board may scroll."""
    if page.locator(".history").count():
        screens = [*screens, *for_a_board]
    found = []
    first = shown = Screen(**page.viewport_size)
    devtools = page.context.new_cdp_session(page)

    def show(screen):
        nonlocal shown
        if screen.font != shown.font:
            devtools.send("Page.setFontSizes", {"fontSizes": {"standard": screen.font}})
        if screen.viewport != shown.viewport:
            page.set_viewport_size(screen.viewport)
        shown = screen

    for screen in screens:
        show(screen)
        faults = page.evaluate(MISFITS, {"font": screen.font, "wholeBoard": screen.font == USUAL_FONT})
        found += [f"{screen}: {fault}" for fault in faults]
    show(first)
    devtools.detach()
    return found
