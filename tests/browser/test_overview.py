from datetime import timedelta

from axe_playwright_python.sync_playwright import Axe
from django.utils import timezone
from playwright.sync_api import expect

from accounts.models import Connection, Report
from hitblow_site.pages.overview import totals
from hitblow_site.pages.overview.models import Bookmark
from tests.arena.steps import hold_event
from tests.browser.fitting import LARGEST_TEXT, NARROWEST, misfits
from tests.browser.test_accessibility import COLOR_RULES, WCAG_22_AA
from tests.support.waiting import until

VIOLATIONS = """async (runOnly) => {
    const { violations } = await axe.run(".overview", { runOnly });
    return violations.flatMap(({ id, nodes }) => nodes.map(({ target }) => `${id} at ${target}`));
}"""


def test_the_overview_stays_true_is_accessible_in_both_themes_and_fits_a_phone(
    open_page, connect, staff, owner, friend
):
    today, names = timezone.localdate(), ["accounts", "guests", "games: solo", "waited: 5", "gave up"]
    totals.add({(today - timedelta(days=ago), name): 1000 - 9 * ago for ago in range(30) for name in names})
    totals.add({(today - timedelta(days=ago), "sign-ups"): ago for ago in range(30)})
    Bookmark.objects.update_or_create(defaults={"began": today - timedelta(days=20), "until": timezone.now()})
    Report.objects.create(sender=owner.user, receiver=friend.user)
    hold_event(2, name="W" * 60)
    page = open_page("/admin/", staff, prepare=lambda page: page.clock.install())
    page.evaluate(Axe().axe_script)
    page.locator("summary").first.click()
    expect(page.locator("#desk")).to_contain_text("Reports: 1 open")
    Report.objects.create(sender=friend.user, receiver=owner.user)
    connect("/ws/lobby/", owner)
    until(Connection.objects.exists)
    page.clock.fast_forward("01:00")
    expect(page.locator("#online .names")).to_have_text("owner")
    expect(page.locator("#desk")).to_contain_text("Reports: 2 open")
    expect(page.get_by_role("row", name=f"{today - timedelta(days=10)} 1,820")).to_be_visible()
    for theme, rules in {"light": WCAG_22_AA, "dark": COLOR_RULES}.items():
        page.emulate_media(color_scheme=theme)
        assert page.evaluate(VIOLATIONS, rules) == []
    # Django's own parts of the page are not ours to judge.
    page.evaluate("document.body.replaceChildren(document.querySelector('.overview'))")
    page.evaluate("document.querySelectorAll('.visually-hidden').forEach((each) => each.remove())")
    assert misfits(page, [NARROWEST, LARGEST_TEXT]) == []
