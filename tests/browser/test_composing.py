"""The board is a component. Each test builds a page that the site does not have, from the site's own modules."""

import pytest
from playwright.sync_api import Error, expect

from games.matches.seating import seat_players
from games.models import Game
from games.snapshot import snapshot
from tests.browser.board import button, enter, expect_draft, part, paste, rows, tap
from tests.support.clients import miss

ADOPT = """async (path) => {
    const page = new DOMParser().parseFromString(await (await fetch(path)).text(), "text/html");
    const root = page.querySelector('[data-part="board"]');
    for (const each of [root, root.querySelector("ol")]) each.removeAttribute("id");
    document.querySelector("footer").before(root);
    return root;
}"""
MAKE_BOARD = "async (root) => new (await import('/static/js/board.js')).Board(root)"


@pytest.fixture
def empty_page(open_page):
    def empty_page(visitor):
        page = open_page("/terms/", visitor, viewport={"width": 500, "height": 1400})
        for sheet in ("board/sheet", "board/entry", "board/ending", "board"):
            page.add_style_tag(url=f"/static/css/{sheet}.css")
        page.locator("main").evaluate("main => main.remove()")
        return page

    return empty_page


def add_markup(page, game):
    """Copies the root of a game's board into the page, without the mode's script."""
    return page.evaluate_handle(ADOPT, game.get_absolute_url())


def add_board(page, game):
    return add_markup(page, game).evaluate_handle(MAKE_BOARD)


def load(board, game):
    board.evaluate("(board, game) => board.load(game)", snapshot(Game.objects.get(pk=game.pk)))


def test_two_boards_share_nothing_and_typing_goes_to_one(empty_page, guest):
    colors, digits = guest.start(), guest.start(digits=3)
    page = empty_page(guest)
    add_board(page, colors)
    add_board(page, digits)
    first, second = part(page, "board").all()
    ids = page.locator("[id]").evaluate_all("all => all.map(each => each.id)")
    assert len(ids) == len(set(ids))

    page.keyboard.type("12")  # neither has the focus
    expect_draft(first, "12..")
    expect_draft(second, "...")
    tap(second, "9")
    page.keyboard.type("3")
    expect_draft(second, "93.")
    paste(page, miss(digits))
    page.keyboard.press("Enter")
    expect(rows(second)).to_have_attribute("data-code", miss(digits))
    page.keyboard.type(digits.answer + "\n")
    expect(part(second, "verdict")).to_have_text("Solved in 2")

    expect_draft(first, "12..")
    expect(rows(first)).to_have_count(0)
    expect(part(first, "message")).to_be_empty()
    expect(part(first, "status")).to_have_text("Guess 1 of 10")


def test_two_histories_show_a_seat_each(empty_page, owner, friend, match):
    owner.send(f"/api/games/{match.pk}/arrive/")  # or the lobby would call the page away to the match
    owner.guess(match, miss(match))
    page = empty_page(owner)
    root = add_markup(page, match)
    part(page, "history").evaluate("""(list) => {
        list.after(list.cloneNode());
        [list.dataset.seat, list.nextSibling.dataset.seat] = [0, 1];
    }""")
    root.evaluate(MAKE_BOARD)
    friend.guess(match, miss(match, 2))
    expect(rows(page)).to_have_count(2)
    page.keyboard.type(miss(match, 3) + "\n")

    mine, theirs = (each.locator("[data-code]") for each in part(page, "history").all())
    expect(mine.locator(".pegs")).to_have_text([miss(match), miss(match, 3)])
    expect(mine.locator(".number")).to_have_text(["1", "2"])
    expect(theirs.locator(".pegs")).to_have_text([miss(match, 2)])
    expect(page.locator("#spoken p", has_text="Guess 3 (You)")).to_have_count(1)


def test_given_rows_need_no_game(empty_page):
    page = empty_page(None)
    page.evaluate("""async () => {
        const { Rows } = await import("/static/js/board/rows.js");
        const rules = { symbols: "0123456789", length: 3, repeats: false, limit: 1 };
        const rows = new Rows(document.body.appendChild(document.createElement("ol")), rules);
        rows.show([{ code: "987", hits: 0, blows: 0 }]);
        rows.show([{ code: "012", hits: 1, blows: 2 }, { code: "345", hits: 0, blows: 0 }]);
    }""")
    expect(page.locator("ol li")).to_have_text(["10121A2B", "23450A0B"])
    expect(page.get_by_role("img", name="Guess 1: 0 1 2. 1A 2B.")).to_be_visible()


def test_one_game_follows_another_and_every_part_starts_afresh(empty_page, guest):
    first, second, third = guest.start(), guest.start(), guest.start()
    page = empty_page(guest)
    board = add_board(page, first)
    enter(page, miss(first))
    button(page, "Notes").click()
    button(page, "Rule out 3 everywhere").click()
    page.keyboard.type("56l9")
    expect(part(page, "message")).to_contain_text("“9” is not in this game")
    button(page, "Give up").click()

    load(board, second)
    expect(part(page, "confirm")).to_be_hidden()
    expect(rows(page)).to_have_count(0)
    expect_draft(page, "....")
    expect(page.locator('[data-mark="out"], .lock[aria-pressed="true"]')).to_have_count(0)
    expect(part(page, "message")).to_be_empty()
    enter(page, second.answer)
    expect(part(page, "verdict")).to_have_text("Solved in 1")
    expect(part(page, "review")).to_have_attribute("href", f"/games/{second.pk}/review/")

    load(board, third)
    expect(part(page, "result")).to_be_hidden()
    expect(part(page, "answer")).to_be_empty()
    expect(part(page, "status")).to_have_text("Guess 1 of 10")
    enter(page, miss(third))
    assert [Game.objects.get(pk=game.pk).turn for game in (first, second, third)] == [1, 1, 1]

    load(board, first)  # what was left in it has been kept
    expect_draft(page, "56..")
    expect(page.locator('[data-mark="out"]')).to_have_count(4)
    with pytest.raises(Error, match="Other rules need a new board"):
        load(board, guest.start(digits=4))


def test_a_slow_reply_for_the_last_game_does_not_hold_up_or_reach_the_next(empty_page, guest):
    first, second = guest.start(), guest.start()
    page, held = empty_page(guest), []
    board = add_board(page, first)
    page.route(f"**/{first.pk}/guesses/", lambda route: held.append(route))
    with page.expect_request("**/guesses/"):
        page.keyboard.type(first.answer + "\n")
    load(board, second)
    enter(page, miss(second))
    with page.expect_response(f"**/{first.pk}/guesses/"):
        held[0].continue_()
    enter(page, miss(second, 2))
    expect(part(page, "status")).to_have_text("Guess 3 of 10")


def test_a_live_board_moves_its_socket_to_the_next_game(empty_page, owner, friend, match):
    owner.guess(match, match.answer)
    page = empty_page(None)
    with page.expect_websocket(lambda socket: match.pk in socket.url):
        board = add_board(page, match)
    page.route("**/api/**", lambda route: route.abort())  # so polling brings nothing
    following = seat_players(match.traits, owner.user.pk, friend.user.pk)
    load(board, following)
    owner.guess(following, miss(following))
    expect(rows(page)).to_have_attribute("data-code", miss(following))
