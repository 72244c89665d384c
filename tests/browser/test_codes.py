import re

from playwright.sync_api import expect

from games.codes.models import SetCode
from tests.browser.board import button, enter, game_on, part, paste
from tests.support.clients import miss


def test_a_code_is_chosen_sent_played_watched_and_answered(open_page):
    setter = open_page("/codes/", permissions=["clipboard-read", "clipboard-write"])
    for symbol in "622":
        setter.locator(f'.colors .key[data-symbol="{symbol}"]').click()
    expect(part(setter, "message")).to_have_text("blue 2 is in your code already.")
    button(setter, "Make the link").click()
    expect(part(setter, "message")).to_have_text("Fill 2 more places first.")
    setter.get_by_label("Digits").check()
    paste(setter, "０２-５８")
    setter.get_by_label("Length").select_option("3")
    setter.get_by_label("Your nickname").fill("Mika")
    button(setter, "Make the link").dblclick()
    button(setter, "Send it to friends").click()
    expect(setter.locator("#spoken")).to_contain_text("Copied")
    link = setter.evaluate("navigator.clipboard.readText()").splitlines()[-1]
    assert SetCode.objects.get().answer == "025"

    player = open_page(link)
    player.get_by_label("Your nickname").fill("Ren")
    player.keyboard.press("Enter")
    game = game_on(player)
    expect(setter.locator("#code-tally")).to_have_text("1 playing")
    for guess in (miss(game), "025"):
        enter(player, guess)
    expect(setter.locator(".boards > li")).to_contain_text(re.compile(r"Ren.*Solved in 2.*New", re.DOTALL))
    expect(setter.locator(".small-board li")).to_have_count(2)

    player.get_by_role("link", name="Send a code back").click()
    expect(player.get_by_role("heading", level=1)).to_have_text("A code for Mika")
    button(player, "Pick for me").click()
    player.keyboard.press("Enter")
    expect(setter.get_by_role("link", name="Play the code they sent back")).to_be_visible()
    button(setter, "Close the link").click()
    button(setter.get_by_role("dialog"), "Close the link").click()
    expect(setter.get_by_role("heading", level=1)).to_have_text("Your link is closed")


def test_a_solo_game_is_passed_on_from_its_ending_even_if_it_was_dealt_again(open_page, guest):
    page = open_page(first := guest.start().get_absolute_url(), guest)
    part(page, "repeats").click()
    expect(page).not_to_have_url(re.compile(first))
    game = game_on(page)
    enter(page, game.answer)
    button(page, "Challenge others with this code").click()
    expect(page.locator(".boards > li")).to_contain_text("Solved in 1")
    assert SetCode.objects.get().attempts.get().seat.game == game
