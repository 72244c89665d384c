"""Notes, hints and refusals last as long as they are true, whatever another tab or the network does."""

import pytest
from playwright.sync_api import expect

from accounts import moderation
from games.models import Game
from tests.browser.board import button, enter, expect_draft, game_on, part, paste, rows
from tests.browser.habits import translate
from tests.support.clients import miss
from tests.support.waiting import until


@pytest.fixture
def page(open_page, guest):
    game = guest.start()
    Game.objects.update(answer="4152")
    page = open_page(game.get_absolute_url(), guest)
    game_on(page)
    return page


def marks(page, kind):
    return page.locator(f'[data-mark="{kind}"]')


def test_two_tabs_share_their_notes_and_the_stale_one_keeps_its_refusal(page):
    other = page.context.new_page()
    other.goto(page.url)
    game_on(other)
    button(other, "Notes").click()
    button(other, "Rule out 3 everywhere").click()
    enter(other, "1234")
    expect(marks(page, "out")).to_have_count(4)

    page.keyboard.type("2156\n")
    expect(rows(page)).to_have_count(1)
    expect(part(page, "message")).to_contain_text("The board has changed")
    expect_draft(page, "2156")
    other.reload()
    expect(marks(other, "out")).to_have_count(4)

    paste(other, "4152")
    other.keyboard.press("Enter")
    expect(rows(other)).to_have_count(2)
    page.keyboard.press("Enter")
    expect(part(page, "verdict")).to_have_text("Solved in 2")
    expect(part(page, "message")).to_have_text("This game is over.")


def test_undo_brings_back_what_a_column_head_or_clear_took(page):
    button(page, "Notes").click()
    clear, done = (button(page, name).bounding_box() for name in ("Clear", "Done"))
    assert done["x"] - clear["x"] - clear["width"] > 100
    button(page, "green 3 in place 2: no note").dblclick()
    button(page, "Rule out 3 everywhere").click()
    button(page, "Clear").click()
    expect(marks(page, "out")).to_have_count(0)
    button(page, "Undo").click()
    expect(marks(page, "out")).to_have_count(4)
    button(page, "Undo").click()
    page.reload()
    expect(marks(page, "sure")).to_have_count(1)
    expect(marks(page, "out")).to_have_count(0)


def test_a_hint_loads_is_dropped_if_stale_and_otherwise_stays_until_the_next_guess(page):
    message, held = part(page, "message"), []
    page.route("**/hint/", lambda route: held.append((route, route.fetch())), times=1)
    button(page, "Hint").dblclick()
    expect(message).to_have_text("Working out a hint…")
    until(lambda: page.evaluate("true") and held)  # a call to the page lets Playwright run the handler
    enter(page, "1234")
    held[0][0].fulfill(response=held[0][1])
    expect(message).to_be_empty()

    button(page, "Hint").click()
    expect(message).to_contain_text("88 answers remain")
    page.keyboard.type("9")
    expect(message).to_contain_text("“9” is not in this game")
    page.keyboard.type("215")
    expect(message).to_contain_text("88 answers remain")
    page.keyboard.type("6\n")
    expect(rows(page)).to_have_count(2)
    expect(message).to_be_empty()


def test_a_hint_asked_for_while_the_cpu_thinks_outlasts_its_move(open_page, guest):
    game = guest.start("cpu", level="easy")
    Game.objects.update(answer="4152", hinted=True)
    page = open_page(game.get_absolute_url(), guest, prepare=lambda page: page.clock.install())
    game_on(page)
    page.clock.pause_at(page.evaluate("Date.now() / 1000 + 60"))
    enter(page, "1265")
    expect(part(page, "status")).to_have_text("CPU is thinking…")
    with page.expect_response("**/hint/"):
        button(page, "Hint").click()
    page.clock.resume()
    expect(rows(page)).to_have_count(2)
    expect(part(page, "message")).to_contain_text("Try this" if Game.objects.get().running else "This game is over")


def test_a_translated_board_still_lets_a_repeat_through_and_leaves_codes_alone(page):
    enter(page, "1234")
    page.keyboard.type("1234\n")
    translate(page)
    expect(part(page, "message")).to_contain_text("«That is the same as guess 1")
    expect_draft(page, "1234")
    expect(page.locator(".keys font, .history .pegs font")).to_have_count(0)
    page.keyboard.press("Enter")
    expect(rows(page)).to_have_count(2)


def test_a_player_who_is_signed_out_or_suspended_gets_the_cause_and_sign_in(open_page, owner, friend, match):
    live = open_page(match.get_absolute_url(), owner)
    game_on(live)
    enter(live, miss(match))
    moderation.suspend(owner.user)
    expect(part(live, "message")).to_contain_text("Staff have suspended this account")
    expect(part(live, "message").get_by_role("link", name="Sign in")).to_be_visible()

    friend.resign(match)
    game = friend.start()
    solo = open_page(game.get_absolute_url(), friend)
    game_on(solo)
    friend.logout()
    solo.keyboard.type("1234\n")
    expect(part(solo, "message")).to_contain_text("You are signed out")
    link = part(solo, "message").get_by_role("link", name="Sign in")
    expect(link).to_have_attribute("href", f"/accounts/login/?next=%2Fgames%2F{game.pk}%2F")
    expect_draft(solo, "1234")
