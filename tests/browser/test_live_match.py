from playwright.sync_api import expect

from tests.browser.board import button, enter, game_on, part, rows
from tests.support.clients import PASSWORD, miss


def sign_up_and_seek(page, name):
    page.get_by_role("link", name="Find an opponent").click()
    page.get_by_role("link", name="Sign up").click()
    page.get_by_label("Name").fill(name)
    page.get_by_label("E-mail address").fill(f"{len(name)}@example.com")
    page.get_by_label("Password").fill(PASSWORD)
    button(page, "Sign up").click()


def test_two_newcomers_sign_up_and_play_a_whole_match(open_page):
    pages = {"さくら": open_page("/"), "oliver": open_page("/")}
    sign_up_and_seek(pages["さくら"], "さくら")
    expect(pages["さくら"].get_by_text("Open a private window")).to_be_visible()
    expect(pages["さくら"].locator("#queued")).to_have_text("1")
    sign_up_and_seek(pages["oliver"], "oliver")

    game = game_on(pages["さくら"])
    assert game_on(pages["oliver"]) == game
    first, second = (pages[seat.name] for seat in game.seated)
    expect(first).to_have_title("● Your turn · Random match · Hit & Blow")
    expect(part(second, "status")).to_have_text("Opponent’s turn")
    expect(part(first, "presence").last).to_contain_text("online")

    second.keyboard.type(game.answer)  # prepared during the opponent's turn
    enter(first, miss(game))
    expect(rows(second)).to_have_count(1)
    second.keyboard.press("Enter")

    expect(part(second, "verdict")).to_have_text("You won")
    expect(part(first, "verdict")).to_have_text("You lost")
    expect(part(first, "answer")).to_have_text(game.answer)
    expect(part(second, "worth")).to_contain_text("+")
    expect(part(first, "worth")).to_contain_text("−")
