"""A match is never lost to a reload, a bad connection, a wrong clock or a restart."""

import re
from datetime import timedelta

import pytest
from django.utils import timezone
from playwright.sync_api import expect

from games.models import Game
from hitblow_site.base.models import Heartbeat
from tests.browser.board import enter, expect_draft, game_on, part, rows
from tests.support.clients import miss

GAME_SOCKET = re.compile("/ws/games/")


@pytest.fixture
def sit(open_page, match):
    def sit(visitor, **options):
        page = open_page(match.get_absolute_url(), visitor, **options)
        game_on(page)
        return page

    return sit


def test_a_second_device_follows_and_a_reload_keeps_the_half_built_guess(sit, owner, friend, match):
    phone, laptop = sit(owner), sit(owner)
    enter(phone, miss(match))
    expect(rows(laptop)).to_have_count(1)
    laptop.keyboard.type("56")
    friend.guess(match, miss(match, 2))
    laptop.reload()
    expect(rows(laptop)).to_have_count(2)
    expect(part(laptop, "status")).to_have_text("Your turn")
    expect_draft(laptop, "56..")


def test_a_silent_socket_is_noticed_and_the_missed_row_appears_once(sit, owner, friend, match):
    network = {"up": True}

    def relay(page_side):
        server_side, began_up = page_side.connect_to_server(), network["up"]  # no real socket skips frames
        server_side.on_message(lambda frame: began_up and network["up"] and page_side.send(frame))

    page = sit(friend, prepare=lambda page: page.route_web_socket(GAME_SOCKET, relay))
    expect(part(page, "presence").last).to_contain_text("offline")
    page.route("**/api/games/**", lambda route: route.abort())
    network["up"] = False
    owner.guess(match, miss(match))
    expect(part(page, "connection")).to_contain_text("Reconnecting")
    network["up"] = True
    page.evaluate("dispatchEvent(new Event('online'))")
    expect(part(page, "status")).to_have_text("Your turn")
    expect(rows(page)).to_have_count(1)
    expect(part(page, "connection")).to_be_empty()


def test_a_page_that_cannot_get_a_socket_polls(sit, owner, friend, match):
    page = sit(friend, prepare=lambda page: page.route_web_socket(GAME_SOCKET, lambda socket: socket.close()))
    owner.guess(match, miss(match))
    expect(rows(page)).to_have_count(1)
    enter(page, match.answer)
    expect(part(page, "verdict")).to_have_text("You won")


def test_the_clock_is_right_on_a_device_that_is_hours_wrong(sit, owner):
    Game.objects.update(deadline=timezone.now() + timedelta(seconds=290), turn_seconds=300)
    page = sit(owner, prepare=lambda page: page.clock.install(time=timezone.now() + timedelta(hours=5)))
    expect(page.locator(".clock").first).to_have_text(re.compile(r"^[34]:\d\d$"))


def test_a_killed_server_costs_nobody_the_match_or_a_solo_game(sit, open_page, server, owner, friend, guest, match):
    solo = guest.start()
    alone, first, second = open_page(solo.get_absolute_url(), guest), sit(owner), sit(friend)
    enter(first, miss(match))
    server.kill()
    expect(part(second, "connection")).to_contain_text("Reconnecting")
    alone.keyboard.type(miss(solo) + "\n")
    expect(alone.get_by_role("alert")).to_contain_text("Your guess is kept")
    # As if it had been down for longer than a turn.
    Game.objects.filter(pk=match.pk).update(deadline=timezone.now())
    Heartbeat.objects.update(at=timezone.now() - timedelta(minutes=2))
    server.start()
    expect(part(second, "connection")).to_be_empty()
    enter(second, match.answer)
    expect(part(first, "verdict")).to_have_text("You lost")
    expect(rows(first)).to_have_count(2)
    expect(rows(alone)).to_have_count(1)
