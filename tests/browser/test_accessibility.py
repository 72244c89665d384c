"""Walks the site once in each language. A walk costs more than any check, so each stop gets several."""

import pytest
from axe_playwright_python.sync_playwright import Axe

from tests.browser import tour
from tests.browser.conftest import PHONE

WCAG_22_AA = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa", "best-practice"]
COLOR_RULES = ["color-contrast", "link-in-text-block"]
"""The themes differ in their colors alone, and these are the rules that look at colors."""

NARROW = {"width": 320, "height": 640}

VIOLATIONS = """async (runOnly) => {
    const { violations } = await axe.run({ runOnly, resultTypes: ["violations"] });
    return violations.flatMap(({ id, nodes }) => nodes.map(({ target }) => `${id} at ${target}`));
}"""
OVERFLOWS = """() => {
    const page = document.documentElement, history = document.querySelector(".history");
    return page.scrollWidth > innerWidth
        || (history && (page.scrollHeight > innerHeight || history.scrollWidth > history.clientWidth));
}"""


@pytest.fixture
def everywhere(open_page, owner, friend, outsider):
    """Yields (name, page) for every page and state of the tour."""

    def everywhere(**options):
        site = tour.furnish(owner, friend, outsider)
        page = open_page("/", reduced_motion="reduce", **options)
        yield from ((name, page) for name in tour.as_guest(page, site))
        page = open_page("/", owner, reduced_motion="reduce", **options)
        yield from ((name, page) for name in tour.as_player(page, site, owner, friend))

    return everywhere


def test_axe_finds_nothing_in_either_theme_and_english_fits_320_px(everywhere):
    axe, found = Axe().axe_script, []
    for name, page in everywhere(prepare=lambda page: page.add_init_script(axe)):
        for theme, rules in {"light": WCAG_22_AA, "dark": COLOR_RULES}.items():
            page.emulate_media(color_scheme=theme)
            found += [f"{name}, {theme}: {violation}" for violation in page.evaluate(VIOLATIONS, rules)]
        page.set_viewport_size(NARROW)
        found += [f"{name}: overflows"] if page.evaluate(OVERFLOWS) else []
        page.set_viewport_size(PHONE)
    assert not found, "\n".join(found)


@pytest.mark.parametrize("locale", ["ja-JP", "zh-CN", "zh-TW"])
def test_nothing_scrolls_sideways_at_320_px_and_a_board_does_not_scroll_at_all(everywhere, locale):
    assert [name for name, page in everywhere(locale=locale, viewport=NARROW) if page.evaluate(OVERFLOWS)] == []
