from playwright.sync_api import expect


def test_the_box_explains_a_score_as_one_types(open_page):
    page = open_page("/guide/")
    page.get_by_label("Answer", exact=True).fill("1234")
    page.get_by_label("Guess", exact=True).fill("１１２２")
    expect(page.locator("#trial .words")).to_have_text("1 hit 1 blow")
    expect(page.locator("#trial")).to_contain_text("Blow: the answer has it in place 2 instead.")
    page.get_by_label("Guess", exact=True).fill("1239")
    expect(page.locator("#trial")).to_contain_text("“9” is not in this game")


def test_offline_the_box_says_so_and_then_recovers(open_page):
    page = open_page("/guide/")
    page.context.set_offline(True)
    page.get_by_role("button", name="Score it").click()
    expect(page.locator("#trial")).to_have_text("The site cannot be reached. Check your connection.")
    page.context.set_offline(False)
    expect(page.locator("#trial .words")).to_be_visible()
