import pytest
from axe_playwright_python.sync_playwright import Axe

from tests.browser import tour

WCAG_22_AA = {"runOnly": ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa", "best-practice"]}
NARROW = {"width": 320, "height": 640}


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


@pytest.mark.parametrize("theme", ["light", "dark"])
def test_axe_finds_nothing(everywhere, theme):
    axe = Axe()
    found = [
        f"{name}: {violation['id']} at {node['target']}"
        for name, page in everywhere(color_scheme=theme)
        for violation in axe.run(page, options=WCAG_22_AA | {"resultTypes": ["violations"]}).response["violations"]
        for node in violation["nodes"]
    ]
    assert not found, "\n".join(found)


@pytest.mark.parametrize("locale", ["en-US", "ja-JP", "zh-CN", "zh-TW"])
def test_nothing_scrolls_sideways_at_320_px_and_a_board_does_not_scroll_at_all(everywhere, locale):
    overflows = """() => {
        const page = document.documentElement, history = document.querySelector("#history");
        return page.scrollWidth > innerWidth
            || (history && (page.scrollHeight > innerHeight || history.scrollWidth > history.clientWidth));
    }"""
    assert [name for name, page in everywhere(locale=locale, viewport=NARROW) if page.evaluate(overflows)] == []
