"""A sprint from one tap to its result, and a tournament's call to the start."""

import re

from playwright.sync_api import expect

from arena.races.models import Race
from games.models import Game
from tests.arena.races.steps import run_out, sprinted, start_in, tournament
from tests.browser.board import button, part, rows
from tests.support.waiting import until


def test_one_tap_starts_a_sprint_against_the_best_even_where_sockets_are_blocked(open_page, guest):
    sprinted(guest, 4)
    page = open_page("/", guest, prepare=lambda page: page.add_init_script("window.WebSocket = class { close() {} }"))
    button(page.locator("main"), "Sprint").click()
    expect(part(page, "best")).to_have_text("Best to beat7")
    game = until(Game.objects.filter(reason="").first)
    expect(part(page, "status")).not_to_be_empty()
    page.keyboard.type(f"{game.answer}\n")
    expect(part(page, "best")).to_have_class("beaten")
    expect(rows(page)).to_have_count(0)
    run_out(Race.objects.get(over=False))
    expect(page.get_by_role("heading", name="A new personal best!")).to_be_visible()


def test_entrants_are_called_over_from_any_page_unless_they_are_writing(open_page, owner, friend, outsider):
    race = tournament(friend, outsider)
    page, writing = open_page(race.get_absolute_url(), owner), open_page("/contact/", friend)
    with page.expect_navigation():
        button(page, "Enter the tournament").click()
    page.goto("/guide/")
    writing.locator("textarea").fill("Half a thought")
    start_in(race, 300)
    watching = open_page(f"{race.get_absolute_url()}screen/", outsider)
    expect(part(watching, "starts-in")).to_have_text(re.compile(r"starts in \d:\d\d"))
    with watching.expect_navigation():
        watching.get_by_role("link", name="Back").click()
    start_in(race, 0)
    expect(part(page, "own")).to_contain_text("/ 3")
    expect(part(watching, "own")).to_contain_text("/ 3")
    expect(writing.get_by_role("link", name="Open the tournament")).to_be_visible()
    expect(writing.locator("textarea")).to_have_value("Half a thought")
