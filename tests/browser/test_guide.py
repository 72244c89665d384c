from playwright.sync_api import expect


def test_the_box_explains_a_score_as_one_types(open_page):
    page = open_page("/guide/")
    page.get_by_label("Answer", exact=True).fill("1234")
    page.get_by_label("Guess", exact=True).fill("１１２２")
    expect(page.locator("#trial .words")).to_have_text("1 hit 1 blow")
    expect(page.locator("#trial")).to_contain_text("Blow: the answer has it in place 2 instead.")
    page.get_by_label("Guess", exact=True).fill("1239")
    expect(page.locator("#trial")).to_contain_text("“9” is not in this game")
