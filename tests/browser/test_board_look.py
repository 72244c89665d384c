"""What a phone shows of a game, how it ends, and how it sounds."""

from playwright.sync_api import expect

from accounts.models import User
from games.models import Game
from tests.arena.steps import hold_event
from tests.browser.board import button, enter, expect_draft, game_on, part, rows
from tests.support.clients import miss
from tests.support.waiting import until

ROWS_IN_VIEW = """(list) => {
    const edge = list.getBoundingClientRect();
    const boxes = [...list.querySelectorAll("[data-code]")].map((row) => row.getBoundingClientRect());
    return boxes.filter(({ top, bottom }) => top > edge.top - 1 && bottom < edge.bottom + 1).length;
}"""
COUNT_CUES = """
    window.cues = { tones: 0, buzzes: 0 };
    const start = OscillatorNode.prototype.start;
    OscillatorNode.prototype.start = function (when) { cues.tones++; start.call(this, when); };
    navigator.vibrate = () => cues.buzzes++;
"""
# It looks in the frame in which the button appears, so a slow machine cannot make it late.
TAKES_A_TAP_AT_ONCE = """() => void (window.takes = new Promise(function look(resolve) {
    const button = document.querySelector("[data-part=use-hint]");
    if (!button) return requestAnimationFrame(() => look(resolve));
    const { x, y, width, height } = button.getBoundingClientRect();
    resolve(document.elementFromPoint(x + width / 2, y + height / 2) === button);
}))"""


def expect_rows_in_view(page, count):
    until(lambda: part(page, "history").evaluate(ROWS_IN_VIEW) >= count)
    expect(rows(page).last).to_be_in_viewport(ratio=0.9)
    assert page.evaluate("document.documentElement.scrollHeight <= innerHeight")


def open_under_a_strip(open_page, game, player):
    """Opens a board as a player who has read the first visit's note, and whom a strip asks for a new name."""
    User.objects.filter(pk=player.user.pk).update(must_rename=True)
    player.cookies.load({"intro": "seen", "digits_intro": "seen"})
    page = open_page(game.get_absolute_url(), player, reduced_motion="reduce")
    expect(page.locator(".strip")).to_be_visible()
    return page


def test_five_rows_show_under_every_banner_and_notes_leave_three_and_the_guess(open_page, owner):
    hold_event(2)
    arena, solo = owner.start("arena", level=10), owner.start()
    for shift in (1, 2, 3, 1, 2, 3):
        for game in (arena, solo):
            owner.guess(game, miss(game, shift))
    page = open_under_a_strip(open_page, arena, owner)
    expect(page.locator(".event")).to_be_visible()
    expect(page.get_by_role("img", name="The answer is hidden")).to_have_text("?" * 10)
    expect_rows_in_view(page, 5)

    page.keyboard.type("58")
    button(page, "Notes").click()
    button(page, "0 in place 10: no note").click()
    expect_rows_in_view(page, 3)
    expect(part(page, "slots")).to_be_in_viewport(ratio=1)
    expect_draft(page, "58........")
    page.locator(".slot").nth(2).click()
    expect(part(page, "submit")).to_be_visible()

    page.goto(solo.get_absolute_url())
    game_on(page)
    page.evaluate(TAKES_A_TAP_AT_ONCE)
    button(page, "Hint").click()
    assert page.evaluate("takes")
    expect_rows_in_view(page, 5)


def test_a_match_draws_one_empty_row_hides_none_with_a_phrase_and_says_once_that_it_is_offline(
    open_page, owner, friend, match
):
    for turn, player in enumerate([owner, friend] * 3):
        player.guess(match, miss(match, turn % 3 + 1))
    page = open_under_a_strip(open_page, match, owner)
    expect(part(page, "history").locator("li")).to_have_count(7)
    expect(rows(page).locator(".avatar")).to_have_count(6)
    expect_rows_in_view(page, 5)

    expect(part(page, "presence").last).to_contain_text("offline")  # so the socket is open
    part(page, "say").click()
    button(page, "Good luck").click()
    bubble = page.locator(".bubble").bounding_box()
    assert bubble["y"] + bubble["height"] <= part(page, "seat").first.bounding_box()["y"]

    page.route_web_socket("**/ws/games/**", lambda socket: socket.close())
    page.route("**/api/games/**", lambda route: route.abort())
    page.reload()
    expect(part(page, "connection")).to_contain_text("Reconnecting")
    page.keyboard.type(match.answer + "\n")
    expect(part(page, "message")).to_contain_text("Your guess is kept")
    expect(page.locator(".notice:not(:empty):visible")).to_have_count(1)


def test_an_ending_waits_for_no_figure_and_nothing_moves_when_they_come(open_page, owner):
    game, held = owner.start("arena", level=3), []
    owner.guess(game, miss(game))
    page = open_page(game.get_absolute_url(), owner, reduced_motion="reduce")
    game_on(page)
    page.route("**/ending/", lambda route: held.append(route), times=1)
    part(page, "board").evaluate("root => root.addEventListener('ending', ({ detail }) => (window.told = detail))")
    enter(page, game.answer)
    expect(part(page, "verdict")).to_have_text("Solved in 2")
    expect(part(page, "worth")).to_contain_text("+27")
    expect(page.get_by_role("img", name="The answer is hidden")).to_be_hidden()
    expect(page.locator(".solved [data-code]")).to_have_attribute("data-code", game.answer)

    def places():
        return [part(page, name).bounding_box() for name in ("verdict", "skill", "luck", "worth", "review")]

    before = places()
    until(lambda: page.evaluate("true") and held)  # a call to the page lets Playwright run the handler
    held[0].abort()  # and the board asks again
    page.wait_for_function("() => window.told")
    told = {figure["name"]: figure["value"] for figure in page.evaluate("told.figures")}
    for name in ("skill", "luck"):
        expect(part(page, name).locator("dd")).to_have_text(told[name])
    assert places() == before

    page.route("**/ending/", lambda route: route.fulfill(json={"error": {"code": "not_found", "message": ""}}))
    page.reload()
    expect(part(page, "remarks")).to_have_text("Skill and Luck are in the review.")
    assert places() == before


def test_a_win_a_loss_and_a_draw_differ_and_one_switch_rules_sound_and_vibration(open_page, guest):
    game = guest.start("cpu", level="easy", first="player")
    page = open_page(game.get_absolute_url(), guest, prepare=lambda page: page.add_init_script(COUNT_CUES))
    game_on(page)
    page.keyboard.type(game.answer[:3])
    assert page.evaluate("cues") == {"tones": 0, "buzzes": 0}
    button(page, "Sound and vibration").click()
    page.keyboard.type(game.answer[3] + "\n")
    expect(page.locator(".confetti")).to_be_attached()
    page.wait_for_function("() => cues.buzzes === 3 && cues.tones > 3")  # the switch, a peg and the win

    looks = set()
    for verdict, winner, reason in [("You won", 0, "solved"), ("You lost", 1, "resigned"), ("Draw", None, "exhausted")]:
        Game.objects.update(winner=winner, reason=reason)
        page.reload()
        expect(part(page, "verdict")).to_have_text(verdict)
        looks.add(page.locator(".band").evaluate("band => getComputedStyle(band).backgroundColor"))
    assert len(looks) == 3
    expect(button(page, "Sound and vibration")).to_have_attribute("aria-pressed", "true")
    assert page.evaluate("cues.buzzes") == 0  # an old ending is silent
