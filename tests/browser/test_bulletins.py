from django.utils import timezone
from playwright.sync_api import expect

from hitblow_site.pages.models import Bulletin
from tests.arena.steps import HOUR
from tests.pages.test_bulletins import post


def test_announcements_leave_play_now_in_sight_and_go_when_dismissed_or_over(open_page):
    for number in range(4):
        post(f"News {number}", description="Long " * 40)
    page = open_page("/", java_script_enabled=False)
    expect(page.get_by_role("button", name="Play now")).to_be_in_viewport(ratio=1)
    page.get_by_role("button", name="Dismiss").first.click()
    expect(page.locator(".bulletin:visible h2")).to_have_text(["News 2", "News 1"])

    page = open_page("/", prepare=lambda page: page.clock.install())
    expect(page.locator(".bulletin")).to_have_count(4)
    Bulletin.objects.filter(name="News 3").update(ends_at=timezone.now() - HOUR / 2)
    page.clock.fast_forward("01:00")
    expect(page.locator(".bulletin")).to_have_count(3)
    page.route("/", lambda route: route.abort())  # the server's clock stays behind
    page.clock.fast_forward("01:00:10")
    expect(page.locator(".bulletin")).to_have_count(0)
