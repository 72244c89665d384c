from playwright.sync_api import expect

from games.models import Game
from tests.browser.board import part, rows
from tests.browser.fitting import NARROWEST, SIDEWAYS, misfits


def test_a_hint_says_to_wait_and_perfect_answers_the_wait(open_page, owner):
    game = owner.start("cpu", level="perfect", first="cpu")
    Game.objects.filter(pk=game.pk).update(answer="5123", codes="1234 2561 5316")
    page = open_page(game.get_absolute_url(), owner)
    part(page, "hint").click()
    expect(part(page, "message")).to_contain_text("Wait: a new clue would help the CPU more than you.")
    assert not misfits(page, [NARROWEST, SIDEWAYS[0]])
    part(page, "use-hint").click()
    page.keyboard.press("Enter")
    expect(rows(page)).to_have_count(5)
    game.refresh_from_db()
    assert game.position.codes[3] == "5316"
