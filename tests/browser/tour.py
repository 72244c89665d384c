"""A site with something on every page, and a walk through its pages and the board's states."""

import re
from datetime import timedelta
from types import SimpleNamespace

from django.contrib import messages
from django.contrib.messages.storage.cookie import CookieStorage
from django.http import HttpRequest, HttpResponse
from django.utils import timezone
from playwright.sync_api import expect

from accounts import friends
from accounts.models import User
from arena import weekly
from arena.models import Event
from games import backlog
from games.matches import absence, notices, rooms
from games.matches.models import Notice
from games.matches.modes import RANDOM_MATCH
from games.matches.seating import seat_players
from games.models import Game
from hitblow_site.pages.models import Bulletin
from tests.accounts.two_step import CODES, TURN_ON, code_of
from tests.arena.races import steps as races
from tests.browser.board import game_on, part, rows
from tests.games.codes import steps as codes
from tests.games.played import played
from tests.support.clients import Visitor, miss

WIDE_NAME = "W" * 20
LONG_ADDRESS = "a" * 43 + "@example.com"
TYPED_NAMES = re.compile(rf"{WIDE_NAME}|M{{20}}|\b(owner|outsider|Mika|pupil\d|Friday race)\b")
"""What the tour's players have called themselves and their races."""


def play(visitor, mode="solo", misses=2, win=False, **options):
    game = visitor.start(mode, **options)
    for shift in range(1, misses + 1):
        visitor.guess(game, miss(game, shift))
    if win:
        visitor.guess(game, game.answer)
    return game.get_absolute_url()


def furnish(owner, friend, outsider):
    now, day = timezone.now(), timedelta(days=1)
    User.objects.filter(pk=friend.user.pk).update(username=WIDE_NAME)
    User.objects.filter(pk=owner.user.pk).update(email=LONG_ADDRESS)
    event = Event.objects.create(name="Winter Cup", multiplier=2, starts_at=now - day, ends_at=now + day)
    Event.objects.create(name="Deep End", multiplier=5, starts_at=now + day, ends_at=now + 2 * day, lowest_level=7)
    weekly.repeat_weekly(event)
    for name in ("Maintenance", "New modes", "W" * 19):
        Bulletin.objects.create(name=name, description=LONG_ADDRESS, link="/guide/", starts_at=now, ends_at=now + day)
    friends.request(outsider.user, owner.user)
    lost = seat_players(RANDOM_MATCH, owner.user.pk, friend.user.pk)
    owner.guess(lost, miss(lost))
    friend.guess(lost, lost.answer)
    Notice.objects.all().delete()  # or it would be on as many pages as the walk passes before it counts as read
    play(friend, "daily", win=True)
    play(owner, "cpu", misses=0, win=True)
    play(owner, win=True)
    wasteful = played(owner, "4152", "1234", "1234", "4152")
    raced, racing, lobby = races.held(owner, friend), races.held(outsider, owner), races.host(owner, name=WIDE_NAME)
    races.act(owner, raced, "join")
    for racer, tries in ((friend, 1), (owner, 2), (races.enter(raced, "M" * 20), 3)):
        races.solve(racer, raced, tries)
    races.act(owner, raced, "end")
    races.solve(races.enter(racing, "M" * 20), racing)
    races.crowd(racing, 4)
    races.crowd(lobby, 2)
    races.played(races.tournament(name=WIDE_NAME), friend, owner)
    coming = races.tournament(owner, name="Evening Open", description="Everyone is welcome.", repeat=1)
    sprinted = races.sprinted(owner, 3)
    code = codes.set_code(owner, "0123456789", digits=10)
    codes.solve(friend, code, misses=2)
    codes.solve(Visitor(), code, "Mika")
    play(owner, "puzzle", misses=0, win=True)
    backlog.analyse_all()
    return SimpleNamespace(
        event=event.get_absolute_url(),
        races=[race.get_absolute_url() for race in (lobby, raced, racing, coming, sprinted)],
        code=code.get_absolute_url(),
        mistake=f"/mistakes/{wasteful.pk}/0/2/",
        lost=lost.get_absolute_url(),
        daily=play(owner, "daily", win=True),
        won=play(owner, win=True),
        arena_won=play(owner, "arena", win=True, level=10),
        arena=play(owner, "arena", level=10),
        solo=play(owner),
        cpu=play(owner, "cpu", misses=0, first="player"),
        room=rooms.open_room(owner.user).get_absolute_url(),
        strangers_room=rooms.open_room(outsider.user).get_absolute_url(),
    )


def as_guest(page, site):
    """Yields the name of each page or state once it is on the screen."""
    paths = [
        "/",
        "/guide/",
        "/guide/?guess=7",
        "/privacy/",
        "/terms/",
        "/contact/",
        "/digits/",
        "/cpu/secret/",
        "/daily/",
    ]
    paths += ["/play/", "/leaderboard/?board=guesses", "/nowhere/", site.lost, f"{site.daily}review/"]
    paths += [f"/accounts/{path}/" for path in ("login", "signup", "password/reset", "password/reset/done")]
    paths += ["/accounts/confirm-email/", "/arena/events/", "/progress/", site.code]
    paths += ["/mistakes/"]
    paths += [site.races[0], f"{site.races[2]}screen/"]
    yield from _visit(page, paths)
    page.goto("/accounts/signup/")
    with page.expect_navigation():
        page.locator("main form").first.evaluate("form => form.submit()")
    yield "a form with errors"
    page.locator(".menu-button").click()
    page.locator(".menu summary").click()
    yield "the menu"


def as_player(page, site, owner, friend):
    yield from _visit(page, [TURN_ON])
    page.locator("#id_code").fill(code_of(page.locator("[data-copy]").get_attribute("data-copy")))
    page.keyboard.press("Enter")
    page.wait_for_url(f"**{CODES}")
    yield "recovery codes"
    _leave_message(page, f"Confirmation e-mail sent to {LONG_ADDRESS}.")
    paths = [
        "/",
        "/daily/",
        "/daily/archive/",
        "/arena/",
        site.event,
        "/leaderboard/",
        "/leaderboard/?board=rating",
        "/friends/?q=o",
    ]
    paths += ["/players/owner/", "/players/friend/", "/report/friend/", site.room, site.strangers_room]
    paths += [f"/accounts/{path}/" for path in ("settings", "email", "password/change", "3rdparty", "delete", "2fa")]
    puzzle = owner.start("puzzle", digits=5)
    paths += ["/puzzles/", puzzle.extras["link"]]
    paths += ["/races/", "/sprint/", *site.races]
    paths += ["/codes/", site.code, "/unfinished/", "/accounts/data/", "/accounts/reauthenticate/"]
    paths += [f"{game}review/" for game in (site.won, site.lost, site.arena_won)]
    yield from _visit(page, [*paths, site.cpu, site.arena])
    part(page, "toggle-notes").click()
    yield "level 10 with notes"
    owner.send(f"/api/games/{puzzle.pk}/step/", step=0)
    page.goto(puzzle.get_absolute_url())
    page.locator(".notes .named").first.wait_for()
    yield "a puzzle's step"
    page.goto(owner.start("cpu", variant="secret", digits=5).get_absolute_url())
    yield "choosing a secret"
    page.keyboard.type("97531\n")
    part(page, "cover").wait_for()
    page.keyboard.type("01234\n")
    expect(rows(page)).to_have_count(2)
    yield "a secret duel"
    yield from _visit(page, [site.mistake])
    rows(page).first.wait_for()
    page.keyboard.type("1243\n")
    part(page, "again").wait_for()
    yield "another try at a mistake"
    yield from _visit(page, [site.solo])
    page.keyboard.type("1123\n")
    expect(part(page, "message")).not_to_be_empty()
    yield "a refused guess"
    part(page, "hint").click()
    part(page, "use-hint").wait_for()
    part(page, "toggle-notes").click()
    part(page, "notes").locator("tbody button").first.click()
    part(page, "notes").locator("tbody button").last.dblclick()
    yield "a hint and notes"
    part(page, "resign").click()
    yield "giving up"
    yield from _visit(page, [site.won, site.arena_won, site.daily, site.lost, "/play/?seek"])
    page.locator("#cancel").click()
    notices.send(absence.MATCH_ENDED, owner.user.pk, link=site.lost)
    page.locator("#invitations button").wait_for()
    yield "a notice"
    page.locator("#invitations button").click()
    page.goto("/friends/")
    page.locator("[data-asks]").first.click()
    yield "a question"
    page.keyboard.press("Escape")
    room = rooms.open_room(friend.user, invited=owner.user)
    page.locator("#invitations a").wait_for()
    yield "an invitation"
    page.locator("#invitations a").click()
    game_on(page)
    part(page, "say").click()
    yield "a match, with the phrases open"
    room.refresh_from_db()
    match = Game.objects.get(pk=room.game_id)
    for player in (owner, friend):
        player.send(f"/api/games/{match.pk}/arrive/")
    if match.seated[0].user_id == owner.user.pk:
        owner.guess(match, miss(match))
    page.reload()
    expect(part(page, "clock").filter(has_text=":")).to_be_visible()
    yield "the opponent's turn"
    owner.resign(match)


def _leave_message(page, text):
    """The next page shows `text` in a notice."""
    storage, response = CookieStorage(HttpRequest()), HttpResponse()
    storage.add(messages.INFO, text)
    storage.update(response)
    cookie = response.cookies[storage.cookie_name]
    page.context.add_cookies([{"name": cookie.key, "value": cookie.value, "url": page.url}])


def _visit(page, paths):
    for path in paths:
        page.goto(path)
        yield path
