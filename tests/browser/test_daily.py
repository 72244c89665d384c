import re

from playwright.sync_api import expect

from games.models import Analysis
from tests.browser.board import button, enter, game_on, part
from tests.support.clients import miss


def test_a_past_day_is_played_from_the_calendar_and_shared_from_its_ending(open_page, guest):
    options = {"permissions": ["clipboard-read", "clipboard-write"], "timezone_id": "Asia/Tokyo"}
    guest.resign(guest.start("daily"))
    page = open_page("/daily/archive/?month=2026-01", guest, **options)
    page.get_by_role("link", name="Daily #2,").click()
    button(page, "Play Daily #2").click()
    game = game_on(page)
    for code in (miss(game, 1), miss(game, 2), game.answer):
        enter(page, code)

    expect(part(page, "remarks")).to_contain_text("Played late")
    expect(page.locator("#daily-next")).to_contain_text(re.compile(r"Next daily in .*, at 9:00\sAM"))
    button(page, "Share result").click()
    expect(page.locator("#spoken")).to_contain_text("Copied")
    skill = Analysis.objects.get(seat__game=game).skill
    shared = page.evaluate("navigator.clipboard.readText()")
    assert shared.startswith(f"Hit & Blow #2 3/10\n2026-01-02 · Skill {skill} · Played late\n")

    page.get_by_role("link", name="Past days").click()
    expect(page.locator(".calendar .solved.late b")).to_have_text("3")
