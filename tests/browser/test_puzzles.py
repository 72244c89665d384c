import re
from collections import Counter

from playwright.sync_api import expect

from games import store
from games.engine import puzzles
from games.training.puzzles import steps, stored
from tests.browser.board import button, part
from tests.support.clients import miss

NOTE_SECOND_TAP = """() => {
    const [title, step] = ["coach-title", "step"].map((name) => document.querySelector(`[data-part="${name}"]`));
    window.secondTap = new Promise((tell) => {
        const look = () => tell(getComputedStyle(step).pointerEvents);
        new MutationObserver(look).observe(title, { childList: true, characterData: true, subtree: true });
    });
}"""


def puzzle_on(page):
    expect(part(page, "coach-title")).to_contain_text("Grade")
    return store.load(page.url.split("/")[-2])


def test_a_guest_misses_is_coached_reads_the_solution_and_solves_the_next_without_a_page_load(open_page):
    page = open_page("/puzzles/")
    button(page, "Start a rated puzzle").click()
    game = puzzle_on(page)
    puzzle, named = stored.puzzle_in(game), page.locator(".clues .named .number")
    solution = steps.of(puzzle)
    expect(page.locator(".clues li")).to_have_count(len(puzzle.clues))

    page.keyboard.type(miss(game) + "\n")
    row, _would = puzzles.broken_row(puzzle.clues, miss(game))
    expect(part(page, "coach-text")).to_contain_text(f"row {row + 1} would have scored")
    expect(named).to_have_text([str(row + 1)])
    expect(part(page, "rating")).to_have_text(re.compile(r"^1\d{3} \(−\d+\)$"))

    # Looked at as the step is drawn, so that a slow machine cannot make it late.
    page.evaluate(NOTE_SECOND_TAP)
    button(page, "Show me the next step").click()
    assert page.evaluate("secondTap") == "none"
    for _load in range(2):
        expect(part(page, "coach-title")).to_have_text("Step 1")
        expect(named).to_have_text([str(row + 1) for row in sorted(solution[0].reason.rows)])
        expect(page.locator('.notes .named[data-mark="out"]')).to_have_count(len(solution[0].ruled_out))
        for name in ("clues", "notes", "coach", "submit"):
            expect(part(page, name)).to_be_in_viewport()
        page.reload()

    expect(part(page, "coach-title")).to_have_text("Step 1")
    page.keyboard.type(game.answer + "\n")
    expect(part(page, "verdict")).to_have_text("Solved with steps")
    expect(part(page, "solution-steps").locator("li")).to_have_count(len(solution))

    page.evaluate("window.stayed = true")
    button(page, "Next puzzle").click()
    expect(page).not_to_have_url(game.get_absolute_url())
    following = puzzle_on(page)
    expect(page.locator('.notes [data-mark="out"]')).to_have_count(0)
    page.keyboard.type(following.answer + "\n")
    expect(part(page, "cause")).to_contain_text("1 in a row")
    assert page.evaluate("window.stayed")
    assert part(page, "share").first.get_attribute("data-share").endswith(following.extras["link"])

    page.goto("/leaderboard/")
    lines = Counter(tab.bounding_box()["y"] for tab in page.locator(".tabs a").all())
    assert list(lines.values()) == [3, 3]
