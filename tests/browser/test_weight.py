import pytest
from playwright.sync_api import expect

from tests.browser import tour
from tests.support.clients import miss

WATCH_SHIFTS = """
    window.shifted = 0;
    new PerformanceObserver((list) => list.getEntries().forEach((shift) => (window.shifted += shift.value)))
        .observe({ type: "layout-shift", buffered: true });
"""


def test_the_heaviest_game_page_is_at_most_60_kb_with_an_empty_cache(open_page, owner, match):
    owner.guess(match, miss(match))
    finished = []
    page = open_page(
        match.get_absolute_url(),
        owner,
        locale="ja-JP",
        prepare=lambda page: page.on("requestfinished", lambda request: finished.append(request)),
    )
    page.wait_for_load_state("networkidle")
    sizes = {request.url: request.sizes()["responseBodySize"] for request in finished}
    assert 20_000 < sum(sizes.values()) <= 60_000, sizes


@pytest.mark.parametrize("state", ["solo", "arena", "cpu", "won", "arena_won", "lost"])
def test_a_board_does_not_shift_as_it_loads(open_page, owner, friend, outsider, state):
    path = getattr(tour.furnish(owner, friend, outsider), state)
    scripts = []

    def hold_the_board_script(page):
        page.add_init_script(WATCH_SHIFTS)
        page.route("**/js/board.*", lambda route: scripts.append(route))

    page = open_page("/robots.txt", owner, prepare=hold_the_board_script)
    page.goto(path, wait_until="commit")
    expect(page.locator("#history")).to_be_visible()
    page.screenshot()  # so the page has been painted without the script
    scripts[0].continue_()
    expect(page.locator("#history li").first).to_be_attached()
    page.screenshot()
    assert page.evaluate("window.shifted") < 0.01
