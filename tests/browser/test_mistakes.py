from playwright.sync_api import expect

from games import analysis
from tests.browser.board import expect_draft, part, rows
from tests.games.mistakes.steps import with_a_mistake


def test_a_guest_works_through_their_mistakes(open_page, guest):
    digits, _second, first = with_a_mistake(guest, digits=4), with_a_mistake(guest), with_a_mistake(guest)
    page = open_page(f"/games/{first.pk}/review/", guest)
    page.get_by_role("link", name="Try this position again").click()
    expect(rows(page)).to_have_count(1)

    page.goto("/mistakes/")
    feedback, due = part(page, "feedback"), part(page, "due")
    expect(rows(page)).to_have_count(1)
    page.keyboard.type("1123\n")
    expect(part(page, "message")).to_contain_text("more than once")
    expect(due).to_have_text("3")
    page.keyboard.press("Backspace")
    page.keyboard.press("Backspace")
    page.keyboard.press("Backspace")
    page.keyboard.type("234\n")
    expect(feedback).to_contain_text("Told nothing")
    expect(feedback.locator(".covered")).to_be_visible()
    part(feedback, "reveal").click()
    expect(feedback.locator(".covered")).to_have_count(0)
    page.keyboard.type("5")
    expect(feedback).to_be_hidden()
    expect_draft(page, "5...")
    page.keyboard.type("612\n")
    expect(feedback).to_contain_text("later day")

    page.evaluate("window.stayed = true")
    part(page, "onward").click()
    expect(feedback).to_be_hidden()
    page.keyboard.type(analysis.review_of(first.position).guesses[1].best.code + "\n")
    expect(feedback).to_contain_text("off your list")
    expect(due).to_have_text("1")
    assert page.evaluate("window.stayed")

    with page.expect_navigation():  # digits need other keys
        part(page, "onward").click()
    expect(part(page, "task").get_by_role("link")).to_have_attribute("href", f"/games/{digits.pk}/review/")
    expect(rows(page)).to_have_count(1)
    part(page, "reveal").last.click()
    part(page, "onward").click()
    expect(page.get_by_role("heading", name="All done for today")).to_be_visible()
