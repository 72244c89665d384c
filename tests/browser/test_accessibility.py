"""Walks the site once in each language but Simplified Chinese, whose text is about as long as Traditional's.

A walk costs more than any check, so each stop gets several.
"""

import pytest
from axe_playwright_python.sync_playwright import Axe

from tests.browser import tour
from tests.browser.fitting import LARGE_TEXT, LARGEST_TEXT, NARROWEST, SIDEWAYS, misfits
from tests.browser.habits import translatable

WCAG_22_AA = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa", "best-practice"]
COLOR_RULES = ["color-contrast", "link-in-text-block"]
"""The themes differ in their colors alone, and these are the rules that look at colors."""

VIOLATIONS = """async (runOnly) => {
    const { violations } = await axe.run({ runOnly, resultTypes: ["violations"] });
    return violations.flatMap(({ id, nodes }) => nodes.map(({ target }) => `${id} at ${target}`));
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


def test_axe_finds_nothing_in_either_theme_english_fits_any_phone_and_font_and_no_name_is_translated(everywhere):
    axe, found = Axe().axe_script, []
    for name, page in everywhere(prepare=lambda page: page.add_init_script(axe)):
        for theme, rules in {"light": WCAG_22_AA, "dark": COLOR_RULES}.items():
            page.emulate_media(color_scheme=theme)
            found += [f"{name}, {theme}: {violation}" for violation in page.evaluate(VIOLATIONS, rules)]
        unfit = misfits(page, [NARROWEST, LARGEST_TEXT], for_a_board=[LARGE_TEXT, *SIDEWAYS])
        found += [f"{name}, {misfit}" for misfit in unfit]
        found += [f"{name}, translatable: {text}" for text in translatable(page) if tour.TYPED_NAMES.search(text)]
    assert not found, "\n".join(found)


@pytest.mark.parametrize("locale", ["ja-JP", "zh-TW", "ko-KR"])
def test_every_language_fits_the_smallest_phone_either_way_up(everywhere, locale):
    found = [
        f"{name}, {misfit}"
        for name, page in everywhere(locale=locale, viewport=NARROWEST.viewport)
        for misfit in misfits(page, [NARROWEST], for_a_board=SIDEWAYS[:1])
    ]
    assert not found, "\n".join(found)
