from playwright.sync_api import expect

from tests.browser.board import button, expect_draft, game_on, part, rows, tap


def sheet(page, whose):
    return page.locator(".hunt").nth(["own", "theirs"].index(whose))


def guess(page, code):
    expect(page.locator(".my-turn")).to_be_visible()
    page.keyboard.type(f"{code}\n")


def test_two_friends_play_a_whole_secret_duel_and_begin_a_rematch(open_page, owner, friend):
    pages = {"friend": open_page("/", friend), "owner": open_page("/friends/", owner)}
    host, invited = pages["owner"], pages["friend"]
    button(host, "Secret duel").click()
    button(host, "4 digits").click()
    expect(invited.locator("#invitations")).to_contain_text("Secret duel · 4 digits")
    button(host, "3 digits").click()
    expect(invited.locator("#invitations")).to_contain_text("Secret duel · 3 digits")
    invited.get_by_role("link", name="Accept").click()
    game = game_on(invited)
    assert game_on(host) == game
    first, second = (pages[seat.name] for seat in game.seated)

    expect(part(first, "clock")).to_contain_text([":", ":"])
    tap(first, "088")
    button(first, "Set this code").click()
    expect(part(first, "message")).to_contain_text("You used 8 more than once")
    first.keyboard.press("Backspace")
    first.keyboard.type("5\n")
    expect(part(first, "status")).to_have_text("Your opponent is choosing a code…")
    expect_draft(first, "...")
    expect(part(sheet(first, "theirs"), "own-code")).to_have_text("085")
    button(second, "Draw one for me").click()
    expect(part(second, "own-code").locator(".peg")).to_have_count(3)
    drawn = part(second, "own-code").text_content()

    button(first, "Cover your code").click()
    first.reload()
    expect(button(first, "Cover your code")).to_have_attribute("aria-pressed", "true")
    expect(part(first, "own-code")).to_be_hidden()
    button(first, "Cover your code").click()
    expect(part(first, "own-code")).to_be_visible()

    miss = next(code for code in ("123", "456") if code != drawn)
    guess(first, miss)
    guess(second, miss)  # the opponent's row is no repeat of one's own
    guess(first, drawn)
    expect(part(second, "status")).to_have_text("Last guess! Solve it to draw.")
    expect(part(first, "resign")).to_be_hidden()
    expect(rows(sheet(second, "own"))).to_have_count(1)
    expect(sheet(second, "theirs").locator("li:visible")).to_have_count(2)  # and no row awaits a third
    guess(second, "085")

    for page, codes in ((first, [drawn, "085"]), (second, ["085", drawn])):
        expect(part(page, "verdict")).to_have_text("Draw")
        expect(part(page, "cause")).to_have_text("Both solved it on guess 2.")
        expect(part(page, "answer")).to_have_text(codes)
        part(page, "rematch").click()
    for page in (first, second):
        expect(page.get_by_role("heading", name="Choose your secret code")).to_be_visible()
        expect_draft(page, "...")
