import pytest
from playwright.sync_api import expect

from tests.browser import tour
from tests.browser.board import part
from tests.games.secret.steps import MISS, begin

WATCH_SHIFTS = """
    window.shifted = 0;
    new PerformanceObserver((list) => list.getEntries().forEach((shift) => (window.shifted += shift.value)))
        .observe({ type: "layout-shift", buffered: true });
"""


def test_the_heaviest_game_page_is_at_most_75_kb_with_an_empty_cache(open_page, owner, friend):
    owner.guess(match := begin(owner, friend), MISS)
    finished = []
    page = open_page(
        match.get_absolute_url(),
        owner,
        locale="ja-JP",
        prepare=lambda page: page.on("requestfinished", lambda request: finished.append(request)),
    )
    page.wait_for_load_state("networkidle")
    sizes = {request.url: request.sizes()["responseBodySize"] for request in finished}
    assert 20_000 < sum(sizes.values()) <= 75_000, sizes


@pytest.mark.parametrize("state", ["solo", "arena", "cpu", "won", "arena_won", "lost"])
def test_a_board_does_not_shift_as_it_loads(open_page, owner, friend, outsider, state):
    path = getattr(tour.furnish(owner, friend, outsider), state)
    scripts = []

    def hold_the_board_script(page):
        page.add_init_script(WATCH_SHIFTS)
        page.route("**/js/board.*", lambda route: scripts.append(route))

    page = open_page("/robots.txt", owner, prepare=hold_the_board_script)
    page.goto(path, wait_until="commit")
    expect(part(page, "history")).to_be_visible()
    page.screenshot()  # so the page has been painted without the script
    scripts[0].continue_()
    expect(part(page, "history").locator("li").first).to_be_attached()
    page.screenshot()
    assert page.evaluate("window.shifted") < 0.01


def test_a_board_does_not_shift_when_its_page_arrives_in_two_parts(open_page, owner):
    def stall_in_the_middle(route):
        response, keys = route.fetch(), '<div class="keys">'
        assert keys in response.text()
        route.fulfill(response=response, body=response.text().replace(keys, f'<script src="/stall"></script>{keys}'))

    def answer_late(route):
        page.wait_for_timeout(500)  # the slow network itself, and no wait for a condition
        route.fulfill(content_type="text/javascript", body="")

    path = tour.play(owner)
    page = open_page("/robots.txt", owner, prepare=lambda page: page.add_init_script(WATCH_SHIFTS))
    page.route(f"**{path}", stall_in_the_middle)
    page.route("**/stall", answer_late)
    page.goto(path)
    page.screenshot()
    assert page.evaluate("window.shifted") < 0.01
