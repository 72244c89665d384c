"""A second tap does not act on what the first one brought up."""

from playwright.sync_api import expect

from games.models import Game
from tests.browser.board import button, expect_draft, game_on, part, tap
from tests.browser.habits import middle_of, second_tap_reaches


def submit_and_find_no_button_there(page):
    submit = part(page, "submit").bounding_box()
    part(page, "submit").click()
    expect(page.locator(".result.won")).to_be_visible()
    card = part(page, "result").bounding_box()
    assert card["y"] + card["height"] <= submit["y"]


def test_nothing_that_the_board_brings_up_takes_the_second_tap(open_page, guest):
    game = guest.start()
    page = open_page(game.get_absolute_url(), guest)
    game_on(page)
    for key in [middle_of(page.locator(f'.key[data-symbol="{symbol}"]')) for symbol in "1121"]:
        page.mouse.click(*key)  # unlike a locator's, this click waits for nothing
    expect_draft(page, "1121")
    for _ in range(4):
        page.mouse.click(*middle_of(part(page, "delete")))
    expect_draft(page, "....")

    tap(page, game.answer)
    button(page, "Notes").click()
    button(page, "Done").hover()
    assert not second_tap_reaches(page, middle_of(button(page, "Done")), '[data-part="submit"]')
    submit_and_find_no_button_there(page)
    button(page, "Play again").click()
    expect(part(page, "status")).to_have_text("Guess 1 of 10")
    assert Game.objects.count() == 2


def test_rematch_does_not_take_a_second_tap_on_submit(open_page, owner, match):
    page = open_page(match.get_absolute_url(), owner)
    game_on(page)
    page.keyboard.type(match.answer)
    submit_and_find_no_button_there(page)


def test_a_press_that_has_begun_is_not_taken_away(open_page):
    page = open_page("/terms/")
    page.evaluate("""() => {
        document.querySelector("main").innerHTML = "<button id=one>One</button><button id=two>Two</button>";
        for (const each of [one, two]) each.style.cssText = "position: fixed; inset: 0; width: 100%; height: 100%";
        two.style.top = "100%";
        two.onpointerdown = () => (two.title = "pressed");
        two.onclick = () => (window.clicked = true);
    }""")
    page.mouse.click(100, 300)
    page.evaluate("two.animate({ top: 0 }, { fill: 'forwards' }).finished.then(() => {})")  # which changes no markup
    page.mouse.click(100, 300)
    assert page.evaluate("window.clicked")


def test_it_holds_for_any_dialog_and_across_a_page_load(open_page):
    page = open_page("/terms/")
    page.evaluate("""() => {
        document.querySelector("main").innerHTML = "<button id=ask>Ask</button><dialog><a href=/>Yes</a></dialog>";
        for (const each of document.querySelectorAll("main *")) {
            each.style.cssText = "position: fixed; inset: 0; width: 100%; height: 100%; max-width: none; margin: 0";
        }
        ask.onclick = () => document.querySelector("dialog").showModal();
    }""")
    point = middle_of(page.locator(".logo"))
    assert not second_tap_reaches(page, (point[0], 300), "dialog a")

    page.add_init_script(
        f"addEventListener('DOMContentLoaded', () => (window.met = document.elementFromPoint{point}.closest('a')))"
    )
    page.goto("/terms/")
    assert page.evaluate("met !== null")  # with no tap here, the link is ready at once
    with page.expect_navigation():
        page.mouse.click(*point)
    assert page.evaluate("met === null")
