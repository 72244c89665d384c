import pytest
from django.utils import timezone
from playwright.sync_api import expect

from games.models import Game
from tests.browser.board import button, enter, expect_draft, game_on, part, paste, rows, tap
from tests.games.engine.test_rules import BETWEEN_DIGITS
from tests.support.waiting import until


@pytest.fixture
def game(guest):
    game = guest.start()
    Game.objects.update(answer="4152")
    return game


@pytest.fixture
def page(open_page, guest, game):
    page = open_page(game.get_absolute_url(), guest)
    game_on(page)
    return page


def test_a_newcomer_plays_from_the_home_page_to_a_win_and_on(open_page):
    page = open_page("/")
    button(page, "Play now").click()
    game_on(page)
    Game.objects.update(answer="4152")
    button(page, "Got it").click()
    page.evaluate("window.neverReloaded = true")
    for number, code in enumerate(["2156", "4152"], start=1):
        tap(page, code)
        button(page, "Submit these 4 colors").click()
        expect(rows(page)).to_have_count(number)
    assert [rows(page).first.locator(pin).count() for pin in (".hit", ".blow")] == [2, 1]
    expect(part(page, "verdict")).to_have_text("Solved in 2")
    expect(part(page, "answer")).to_have_text("4152")
    expect(part(page, "answer")).to_be_in_viewport()
    expect(rows(page).last).to_be_in_viewport()
    assert page.evaluate("window.neverReloaded")
    button(page, "Play again").click()
    expect(part(page, "status")).to_have_text("Guess 1 of 10")
    expect(page.locator(".intro")).to_have_count(0)


def test_editing_copying_and_locking(page):
    tap(page, "1235")
    button(page, "Delete one").click()
    tap(page, "4")
    page.locator(".slot").nth(1).click()
    tap(page, "6")
    expect_draft(page, "1634")
    page.locator(".slot").nth(0).click()
    tap(page, "3")  # already in the row, so the two swap
    expect_draft(page, "3614")
    page.locator(".lock").nth(1).click()
    page.keyboard.press("Enter")  # submits, and does not press the last button again
    expect(rows(page)).to_have_count(1)
    expect_draft(page, ".6..")
    rows(page).first.click()
    expect_draft(page, "3614")
    page.locator(".slot").nth(3).click()
    page.keyboard.press("l")
    expect(page.locator(".lock").nth(3)).to_have_attribute("aria-pressed", "true")


def test_a_repeated_color_is_named_and_the_row_stays(page):
    tap(page, "1123")
    page.keyboard.press("Enter")
    expect(page.get_by_role("alert")).to_contain_text("red (1)")
    expect_draft(page, "1123")
    expect(rows(page)).to_have_count(0)


def test_the_keyboard_moves_locks_and_copies(page):
    page.keyboard.type("1234")
    for key in ("ArrowLeft", "ArrowLeft", "5", "ArrowRight", "l", "ArrowRight", "Backspace", "6", "Enter"):
        page.keyboard.press(key)
    expect(rows(page)).to_have_attribute("data-code", "1654")
    expect_draft(page, "1...")
    page.keyboard.press("ArrowUp")
    page.keyboard.press("Enter")
    expect_draft(page, "1654")
    page.keyboard.press("Enter")
    expect(page.get_by_role("alert")).to_contain_text("the same as guess 1")
    page.keyboard.type("2\n")  # refused, since the row is full, so the warning is due again
    expect(page.get_by_role("alert")).to_contain_text("the same as guess 1")
    page.keyboard.press("Enter")
    expect(rows(page)).to_have_count(2)


def test_a_phone_on_its_side_shows_the_history_and_the_keys_together(page):
    page.set_viewport_size({"width": 640, "height": 360})
    enter(page, "1234")
    for each in (rows(page).locator(".words"), part(page, "submit"), part(page, "status")):
        expect(each).to_be_in_viewport(ratio=1)


def test_pasting(page):
    page.keyboard.type("1-2-3-4")
    expect_draft(page, "1234")
    paste(page, "4" + "".join(BETWEEN_DIGITS) + "3-2-1")
    expect_draft(page, "4321")
    paste(page, " ２ １ ５ ６\n")
    expect_draft(page, "2156")
    for text, cause in [("1237", "“7” is not in this game"), ("123", "length of 3")]:
        paste(page, text)
        expect(page.get_by_role("alert")).to_contain_text(cause)
        expect_draft(page, "2156")


def test_the_enter_that_confirms_ime_text_submits_nothing(page):
    page.keyboard.type("1234")
    for composing in ({"keyCode": 229}, {"isComposing": True}):
        part(page, "slots").dispatch_event("keydown", {"key": "Enter", **composing})
    page.keyboard.press("Backspace")
    expect_draft(page, "123.")


def test_a_korean_board_calls_strikes_balls_and_outs_and_locks_in_hangul_mode(open_page, guest):
    game = guest.start(digits=3)
    Game.objects.update(answer="123")
    for code in ("132", "456"):
        guest.guess(game, code)
    page = open_page(game.get_absolute_url(), guest, locale="ko-KR")
    game_on(page)
    expect(rows(page).locator(".score")).to_have_text(["1S2B", "아웃"])
    for name in ("1번째 추측: 1 3 2. 1스트라이크 2볼.", "2번째 추측: 4 5 6. 아웃."):
        expect(page.get_by_role("button", name=name)).to_be_visible()
    page.keyboard.type("7")
    part(page, "slots").dispatch_event("keydown", {"key": "ㅣ", "code": "KeyL"})
    page.keyboard.type("89")
    page.keyboard.press("Enter")
    expect_draft(page, "7..")


def test_enter_twice_on_try_nine_is_one_row(page, guest, game):
    for _ in range(8):
        guest.guess(game, "1234")
    page.reload()
    game_on(page)
    page.keyboard.type("2156")
    page.keyboard.press("Enter")
    page.keyboard.press("Enter")
    expect(part(page, "status")).to_have_text("Guess 10 of 10")
    expect(rows(page).last).to_be_in_viewport()
    assert page.evaluate("document.documentElement.scrollHeight <= innerHeight")
    enter(page, "2163")
    expect(part(page, "verdict")).to_have_text("Out of tries")


def test_typing_ahead_of_a_slow_reply_loses_nothing(page):
    held = []
    page.route("**/guesses/", lambda route: held.append(route), times=1)
    with page.expect_request("**/guesses/"):
        page.keyboard.type("1234\n")
    page.keyboard.type("2156\n")
    held[0].continue_()
    expect(rows(page)).to_have_count(2)


def test_a_lost_reply_keeps_the_guess_and_the_retry_adds_one_row(page):
    def lose_the_reply(route):
        route.fetch()
        route.abort()

    page.route("**/guesses/", lose_the_reply)
    page.keyboard.type("1234\n")
    expect(page.get_by_role("alert")).to_contain_text("Your guess is kept")
    expect_draft(page, "1234")
    page.unroute_all(behavior="ignoreErrors")
    expect(rows(page)).to_have_count(1)
    expect_draft(page, "....")
    assert Game.objects.get().codes == "1234"


def test_a_guess_that_was_waiting_to_be_resent_is_sent_after_a_reload(page):
    page.route("**/guesses/", lambda route: route.abort())
    page.keyboard.type("1234\n")
    expect(page.get_by_role("alert")).to_contain_text("Your guess is kept")
    url = page.url
    page.goto("/terms/")
    page.unroute_all(behavior="ignoreErrors")
    page.goto(url)
    expect(rows(page)).to_have_count(1)


def test_the_history_the_draft_and_the_notes_survive_a_reload(page):
    enter(page, "1234")
    page.keyboard.type("56")
    button(page, "Notes").click()
    button(page, "Rule out 3 everywhere").click()
    button(page, "red 1 in place 2: no note").dblclick()
    page.reload()
    expect(rows(page)).to_have_count(1)
    expect_draft(page, "56..")
    button(page, "Notes").click()
    expect(button(page, "red 1 in place 2: certain")).to_be_visible()
    expect(page.locator('[data-mark="out"]')).to_have_count(4)


def test_the_repeats_switch_is_free_until_the_first_guess_and_remembered(page, game):
    switch = page.get_by_role("switch", name="Repeat colors")
    page.keyboard.type("1")
    switch.check()
    page.wait_for_url(lambda url: game.pk not in url)
    expect_draft(page, "1...")
    page.keyboard.press("Backspace")
    Game.objects.update(answer="4152")
    enter(page, "1111")
    expect(switch).to_be_disabled()
    switch.click(force=True)
    expect(page.get_by_role("alert")).to_contain_text("only before a game’s first guess")
    expect(switch).to_be_checked()
    page.goto("/")
    button(page, "Play now").click()
    expect(switch).to_be_checked()


def test_a_hint_can_be_used_and_giving_up_asks_first(page):
    enter(page, "1234")
    button(page, "Hint").click()
    expect(page.get_by_role("alert")).to_contain_text("88 answers remain")
    page.reload()
    button(page, "Use it").click()
    expect(page.locator('.slot[data-symbol=""]')).to_have_count(0)
    button(page, "Give up").click()
    button(page, "Keep playing").click()
    assert Game.objects.get().running
    button(page, "Give up").click()
    part(page, "confirm-resign").click()
    expect(part(page, "answer")).to_have_text("4152")


def test_a_screen_reader_hears_each_peg_result_and_turn(open_page, guest):
    game = guest.start("cpu", level="easy")
    Game.objects.update(answer="4152")
    page = open_page(game.get_absolute_url(), guest)
    game_on(page)
    page.keyboard.type("2")
    expect(page.locator("#spoken")).to_contain_text("Place 1: blue 2")
    page.keyboard.type("156\n")
    expect(page.locator("#spoken")).to_contain_text("Guess 1 (You): blue 2, red 1, purple 5, orange 6. 2 hits, 1 blow.")
    expect(page.locator("#spoken")).to_contain_text("CPU is thinking")
    expect(page.locator("#spoken")).to_contain_text("Guess 2 (CPU)")


def test_changing_language_and_theme_keeps_the_game(page):
    enter(page, "1234")
    page.keyboard.type("56")
    for menu, choice in [("Menu", "Dark"), ("Menu", "日本語")]:
        button(page, menu).click()
        page.locator(".menu summary").click()
        with page.expect_navigation():
            button(page, choice).click()
    expect(button(page, "この4色で決定")).to_be_visible()
    expect(page.locator("body")).to_have_css("background-color", "rgb(20, 23, 31)")
    expect(rows(page)).to_contain_text("ブロー")
    expect_draft(page, "56..")


def test_a_daily_that_ran_out_of_time_says_that_the_day_has_ended(open_page, guest):
    game = guest.start("daily")
    Game.objects.update(deadline=timezone.now())
    page = open_page(game.get_absolute_url(), guest)
    until(lambda: not Game.objects.get().running)
    page.reload()
    expect(part(page, "verdict")).to_have_text("The day has ended")
