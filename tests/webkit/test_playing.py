"""One game in each mode, in Safari's engine. They share a module, and so one browser."""

from accounts.models import User
from games.codes.models import SetCode
from games.models import Game
from tests.arena.races.steps import held
from tests.support.clients import PASSWORD, miss
from tests.webkit.page import ROWS, part
from tests.webkit.sound import expect_sound, listen


def test_a_guest_wins_a_solo_game(page):
    page.open("/")
    page.tap(".hero .primary")
    game = page.game()
    page.guess(miss(game))
    page.guess(game.answer)
    page.expect(part("verdict"), "Solved")
    page.expect(part("answer"), game.answer)


def test_a_guest_takes_a_puzzles_step_and_solves_it(page):
    page.open("/puzzles/")
    page.tap("main form .primary")
    page.expect(part("coach-title"), "Grade")
    page.tap(part("step"))
    page.find('.notes .named[data-mark="out"]')
    for symbol in Game.objects.get().answer:
        page.tap(f'.key[data-symbol="{symbol}"]')
    page.tap(part("submit"))
    page.expect(part("verdict"), "Solved with steps")


def test_a_newcomer_signs_up(page):
    page.open("/accounts/signup/")
    page.fill(username="sakura", email="sakura@example.com", password1=PASSWORD)
    page.tap("main form .primary")
    page.expect(".menu .name", "sakura")
    assert User.objects.get(username="sakura").check_password(PASSWORD)


def test_a_match_chimes_on_a_page_where_the_sound_switch_was_never_touched(page, match, owner, friend, connect):
    page.open("/robots.txt", owner)
    page.run("localStorage.sound = true")  # as an earlier match left it
    opponent = connect(f"/ws/games/{match.pk}/", friend)
    page.open(match.get_absolute_url())
    opponent.state(lambda game: game["deadline"])
    page.guess(miss(page.game()))
    page.expect(part("status"), "Opponent’s turn")

    listen(page)
    opponent.send("guess", code=miss(match, 2), turn=1)
    page.find(f'{ROWS}[data-code="{miss(match, 2)}"]')
    expect_sound(page)

    page.guess(match.answer)
    page.expect(part("verdict"), "You won")


def test_a_racer_goes_from_code_to_code(page, owner, friend):
    race = held(owner, friend)
    page.open(race.get_absolute_url(), friend)
    for number in (1, 2):
        page.find(f"{part('history')}:not(:has([data-code])) li")
        game = Game.objects.get(round__number=number)
        for symbol in game.answer:
            page.tap(f'.key[data-symbol="{symbol}"]')
        page.tap(part("submit"))
        page.expect(f"{part('own')} b", str(10 * number))
        page.until(Game.objects.filter(round__number=number + 1).exists, "no further code was dealt")
        page.find(f"{part('board')}:not(.over)")


def test_a_guest_sets_a_code_for_a_link_and_then_one_for_the_cpu(page):
    page.open("/codes/")
    for symbol in "6253":
        page.tap(f'.colors .key[data-symbol="{symbol}"]')
    page.tap(".chooser .primary")
    page.expect("#code-card h1", "Your code is set")
    assert SetCode.objects.get().answer == "6253"

    page.open("/cpu/secret/")
    page.tap("main form .primary")
    page.find(f"{part('choosing')}:not([hidden])")
    game = page.game()
    for symbol in "0258":
        page.tap(f'.key[data-symbol="{symbol}"]')
    page.tap(part("instead"))
    page.expect(part("own-code"), "0258")
    page.guess(game.position.target(0))
    page.expect(part("cause"), "on guess 1")  # a win, or a draw if the CPU is as lucky
    page.expect(f'{part("answer")}[data-seat="1"]', "0258")


def test_the_browser_reaches_the_site_by_no_other_name_than_its_loopback_address(page):
    page.browser.get(page.site.replace("127.0.0.1", "localhost"))
    page.expect("body", "Could not connect to proxy")
