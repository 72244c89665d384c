"""A race from its ID to its second run, with a host, a guest on a phone and the big screen."""

import re

from playwright.sync_api import expect

from arena.races.models import Race
from games.models import Game
from tests.arena.races.steps import act, crowd, enter, held, run_out, solve
from tests.browser import board
from tests.browser.board import button, part
from tests.support.waiting import until

NOTE_FRAMES = """
    window.sent = [];
    const { send } = WebSocket.prototype;
    WebSocket.prototype.send = function (frame) {
        sent.push(`${this.url.split("/")[4]} ${JSON.parse(frame).type}`);
        send.call(this, frame);
    };
"""


def has_sent(page, *frames):
    return until(lambda: set(frames) <= set(page.evaluate("sent")))


def open_game(number):
    return until(Game.objects.filter(round__entrant__nickname="みか", round__number=number, reason="").first)


def test_a_guest_races_code_after_code_and_everyone_is_taken_along_to_the_next_run(open_page, owner):
    host = open_page("/races/", owner)
    host.get_by_label("Name of the race").fill("<b>3-B</b>")
    button(host, "Open the race").click()
    expect(host.locator("h1")).to_have_text("<b>3-B</b>")
    race = Race.objects.get()
    screen = open_page(f"/races/{race.pk}/screen/", viewport={"width": 1280, "height": 720})

    phone = open_page("/races/", prepare=lambda page: page.add_init_script(NOTE_FRAMES))
    phone.get_by_label("Its six-digit ID").fill(race.room)
    phone.keyboard.press("Enter")
    phone.get_by_label("Your nickname").fill("みか")
    phone.keyboard.press("Enter")
    expect(phone.locator("#door")).to_contain_text("You are in as みか")
    rival, _rude = enter(race, "Ren"), enter(race, "Rude")
    button(host, "Remove Rude").click()
    expect(host.get_by_role("dialog").locator("[translate=no]")).to_have_text("Rude")
    button(host, "Remove from the race").click()
    expect(part(host, "rows").locator("bdi")).to_have_text(["みか", "Ren"])
    crowd(race, 38)
    button(host, "Start the race").click()

    first = open_game(1)
    expect(part(phone, "progress")).to_be_attached()
    expect(part(phone, "history").locator("li").first).to_be_attached()
    phone.evaluate("window.neverReloaded = true")
    solve(rival, race, 1)
    has_sent(phone, "races ping", "games ping")
    phone.keyboard.type(f"{first.answer}\n")
    has_sent(phone, "games guess", "races next", "games follow")
    open_game(2)
    expect(part(phone, "own")).to_contain_text(re.compile(r"2 / 40\s*10"))
    expect(part(phone, "above")).to_contain_text("Ren")
    expect(part(phone, "status")).not_to_be_empty()
    expect(board.rows(phone)).to_have_count(0)
    assert phone.evaluate("window.neverReloaded")
    expect(part(screen, "leaders").locator("bdi")).to_have_text(["Ren", "みか", "pupil0"])
    expect(screen.locator(".racers li")).to_have_count(40)
    expect(screen.locator(".racers li").last).to_be_in_viewport(ratio=0.9)
    host.evaluate("scrollTo(0, 0)")
    expect(part(host, "rows").locator("li").nth(2)).to_be_in_viewport()
    host.get_by_text("Host’s controls").click()
    expect(button(host, "End the race")).to_be_visible()

    part(phone, "resign").click()
    part(phone, "confirm-resign").click()
    expect(part(phone, "wait")).to_contain_text("Next code in")
    run_out(race)
    expect(part(phone, "podium").locator("bdi")).to_have_text(["Ren", "みか"])
    expect(phone.locator(f'a[href="/games/{first.pk}/review/"]')).to_be_visible()

    button(host, "Run it again").click()
    again = until(Race.objects.filter(over=False).first)
    expect(screen).to_have_url(re.compile(f"/races/{again.pk}/screen/$"))
    expect(phone.locator("#door")).to_contain_text("You are in as みか")


def test_a_half_typed_nickname_is_still_there_after_the_host_locks_and_unlocks(open_page, owner, friend):
    race = held(owner, friend)
    nickname = open_page(race.get_absolute_url()).get_by_label("Your nickname")
    nickname.fill("みか")
    act(owner, race, "lock")
    expect(nickname).to_have_count(0)
    act(owner, race, "lock", locked=False)
    expect(nickname).to_have_value("みか")


def test_a_racer_who_is_signed_out_elsewhere_is_told_so_and_not_asked_for_a_nickname(open_page, owner, friend):
    page = open_page(held(owner, friend).get_absolute_url(), friend)
    expect(part(page, "status")).not_to_be_empty()
    friend.logout()
    expect(page.locator("#door")).to_contain_text("You have been signed out.")
    expect(page.locator("#door").get_by_role("link", name="Sign in", exact=True)).to_be_visible()
    expect(page.get_by_label("Your nickname")).to_have_count(0)


def test_after_a_restart_a_racers_kept_guess_scores_and_the_big_screen_shows_it(open_page, server, owner, friend):
    race = held(owner, friend)
    screen, phone = open_page(f"/races/{race.pk}/screen/"), open_page(race.get_absolute_url(), friend)
    running = Game.objects.filter(round__entrant__race=race, reason="")
    first = until(running.first)
    expect(part(phone, "history").locator("li").first).to_be_attached()
    server.kill()
    phone.keyboard.type(f"{first.answer}\n")
    expect(part(phone, "message")).to_contain_text("Your guess is kept")
    server.start()
    expect(screen.locator(".racers li")).to_contain_text("1 solved")
    until(running.exclude(pk=first.pk).exists)
    expect(part(phone, "status")).not_to_be_empty()
    expect(board.rows(phone)).to_have_count(0)
    expect(part(phone, "message")).not_to_contain_text("cannot be reached")
