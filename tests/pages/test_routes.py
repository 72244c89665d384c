"""Every route, as each kind of visitor. A route that is missing from the table fails the last test."""

import re
from copy import deepcopy
from urllib.parse import urlsplit

import pytest
from allauth.account.forms import default_token_generator
from allauth.account.models import EmailAddress, EmailConfirmationHMAC
from allauth.account.utils import user_pk_to_url_str
from django.core.cache import cache
from django.db import transaction
from django.urls import URLResolver, get_resolver, resolve

from tests.arena.races import steps as races
from tests.arena.steps import hold_event
from tests.support.clients import miss

LOGIN = "login"
"""A redirect to the sign-in page."""

PUBLIC = (200, 200, 200, 200, 200)
ONWARD = (302, 302, 302, 302, 302)
MOVED = (301, 301, 301, 301, 301)
MEMBERS = (LOGIN, 200, 200, 200, 200)
MEMBERS_ONWARD = (LOGIN, 302, 302, 302, 302)
MEMBERS_API = (401, 201, 201, 201, 201)
GUESTS = (200, 302, 302, 302, 302)
OWNER = (403, 200, 403, 403, 403)

# The request, its body, and what it gives to: guest, owner, friend, outsider, staff.
# `running` and `finished` are the owner's solo games, and `room` is the owner's room.
ROUTES = [
    ("GET /", {}, PUBLIC),
    ("GET /unfinished/", {}, PUBLIC),
    ("POST /announcements/1/dismiss/", {}, ONWARD),
    ("GET /guide/", {}, PUBLIC),
    ("GET /privacy/", {}, PUBLIC),
    ("GET /terms/", {}, PUBLIC),
    ("GET /contact/", {}, PUBLIC),
    ("GET /players/owner/", {}, PUBLIC),
    ("GET /progress/", {}, GUESTS),
    ("GET /i18n/ja.0.js", {}, PUBLIC),
    ("GET /robots.txt", {}, PUBLIC),
    ("GET /sitemap.xml", {}, PUBLIC),
    ("GET /manifest.webmanifest", {}, PUBLIC),
    ("GET /favicon.ico", {}, ONWARD),
    ("POST /preferences/", {"theme": "dark"}, ONWARD),
    # Games
    ("GET /digits/", {}, PUBLIC),
    ("GET /cpu/", {}, PUBLIC),
    ("GET /cpu/secret/", {}, PUBLIC),
    ("GET /daily/", {}, PUBLIC),
    ("GET /daily/2026-01-01/", {}, PUBLIC),
    ("GET /daily/archive/", {}, PUBLIC),
    ("POST /games/new/", {"mode": "solo"}, ONWARD),
    ("GET /games/{running}/", {}, OWNER),
    ("GET /games/{finished}/", {}, PUBLIC),
    ("GET /games/{running}/review/", {}, (403, 403, 403, 403, 403)),
    ("GET /games/{finished}/review/", {}, PUBLIC),
    ("GET /api/player/", {}, PUBLIC),
    ("POST /api/games/", {"mode": "solo"}, (201, 201, 201, 201, 201)),
    ("GET /api/games/{running}/", {}, OWNER),
    ("POST /api/games/{running}/guesses/", {"code": "1234", "turn": 0}, OWNER),
    ("GET /api/games/{running}/secret/", {}, (403, 409, 403, 403, 403)),
    ("POST /api/games/{running}/secret/", {"code": "1234"}, (403, 409, 403, 403, 403)),
    ("POST /api/games/{running}/resign/", {}, OWNER),
    ("POST /api/games/{running}/hint/", {}, OWNER),
    ("GET /api/games/{finished}/ending/", {}, OWNER),
    ("POST /api/games/{running}/arrive/", {}, OWNER),
    ("POST /api/games/{running}/abort/", {}, (403, 403, 403, 403, 403)),
    # Set a code. `code` is the owner's.
    ("GET /codes/", {}, PUBLIC),
    ("POST /codes/", {"code": "1234"}, ONWARD),
    ("POST /codes/from-game/", {"game": "none"}, (404, 404, 404, 404, 404)),
    ("GET /codes/{code}/", {}, PUBLIC),
    ("POST /codes/{code}/", {"nickname": "Mika"}, (302, 409, 302, 302, 302)),
    ("POST /codes/{code}/close/", {}, (403, 302, 403, 403, 403)),
    ("POST /api/codes/", {"code": "1234"}, (201, 201, 201, 201, 201)),
    ("GET /api/codes/{code}/", {}, PUBLIC),
    ("POST /api/codes/{code}/play/", {"nickname": "Mika"}, (200, 409, 200, 200, 200)),
    ("POST /api/codes/{code}/close/", {}, OWNER),
    # Puzzles. `puzzle` is the owner's, and `shared` is its link.
    ("GET /puzzles/", {}, PUBLIC),
    ("POST /puzzles/", {"kind": "colors"}, ONWARD),
    ("GET /puzzles/{shared}/", {}, PUBLIC),
    ("POST /puzzles/{shared}/", {}, ONWARD),
    ("POST /api/games/{puzzle}/step/", {"step": 0}, OWNER),
    ("GET /api/games/{puzzle}/steps/", {}, OWNER),
    # Mistakes
    ("GET /mistakes/", {}, PUBLIC),
    ("GET /mistakes/{finished}/0/1/", {}, PUBLIC),
    ("GET /mistakes/{running}/0/1/", {}, (403, 403, 403, 403, 403)),
    ("GET /api/mistakes/", {}, PUBLIC),
    ("POST /api/mistakes/{finished}/0/1/", {"code": "1234"}, PUBLIC),
    # Matches
    ("GET /play/", {}, PUBLIC),
    ("POST /rooms/", {}, MEMBERS_ONWARD),
    ("GET /rooms/{room}/", {}, MEMBERS),
    ("POST /rooms/{room}/", {}, (LOGIN, 409, 302, 403, 403)),
    ("POST /rooms/{room}/close/", {}, MEMBERS_ONWARD),
    ("GET /api/lobby/", {}, (401, 200, 200, 200, 200)),
    ("POST /api/notices/1/read/", {}, (401, 200, 200, 200, 200)),
    ("POST /api/rooms/", {}, MEMBERS_API),
    ("POST /api/rooms/{room}/join/", {}, (401, 409, 200, 403, 403)),
    ("POST /api/rooms/{room}/dismiss/", {}, (401, 200, 200, 200, 200)),
    # The Arena
    ("GET /arena/", {}, PUBLIC),
    ("POST /arena/start/", {"level": 4}, MEMBERS_ONWARD),
    ("GET /arena/events/", {}, PUBLIC),
    ("GET /arena/events/{event}/", {}, PUBLIC),
    ("GET /leaderboard/", {}, PUBLIC),
    ("POST /api/arena/", {"level": 4}, MEMBERS_API),
    ("GET /api/leaderboard/arena/", {}, PUBLIC),
    # Races. `race` is the owner's, with their friend in it, and `raced` is over.
    ("GET /races/", {}, PUBLIC),
    ("POST /races/", {"kind": "colors", "minutes": "5"}, MEMBERS_ONWARD),
    ("GET /races/{race}/", {}, PUBLIC),
    ("GET /races/{raced}/", {}, PUBLIC),
    ("POST /races/{race}/", {"nickname": "Mika"}, ONWARD),
    ("GET /races/{race}/screen/", {}, PUBLIC),
    ("GET /races/{raced}/results.csv", {}, OWNER),
    ("GET /sprint/", {}, PUBLIC),
    ("POST /sprint/", {}, ONWARD),
    ("GET /tournaments/", {}, PUBLIC),
    ("POST /api/sprint/", {}, PUBLIC),
    ("POST /api/races/", {"minutes": 5}, MEMBERS_API),
    ("GET /api/races/{race}/", {}, PUBLIC),
    ("POST /api/races/{race}/join/", {"nickname": "Mika"}, PUBLIC),
    ("POST /api/races/{race}/leave/", {}, (403, 403, 403, 403, 403)),
    ("POST /api/races/{race}/next/", {}, (403, 403, 200, 403, 403)),
    ("POST /api/races/{race}/start/", {}, OWNER),
    ("POST /api/races/{race}/end/", {}, OWNER),
    ("POST /api/races/{race}/lock/", {}, OWNER),
    ("POST /api/races/{race}/remove/", {"player": 1}, OWNER),
    ("POST /api/races/{raced}/again/", {}, OWNER),
    # Players
    ("GET /friends/", {}, MEMBERS),
    ("POST /friends/change/", {"action": "request", "player": "owner"}, MEMBERS_ONWARD),
    ("GET /report/owner/", {}, (LOGIN, 400, 200, 200, 200)),
    ("GET /accounts/settings/", {}, MEMBERS),
    ("GET /accounts/data/", {}, MEMBERS),
    ("GET /accounts/export/", {}, MEMBERS),
    ("GET /accounts/delete/", {}, (LOGIN, 200, 200, 200, 403)),
    # allauth
    ("GET /accounts/login/", {}, GUESTS),
    ("GET /accounts/signup/", {}, GUESTS),
    ("GET /accounts/logout/", {}, (302, 200, 200, 200, 200)),
    ("GET /accounts/inactive/", {}, PUBLIC),
    ("GET /accounts/reauthenticate/", {}, MEMBERS),
    ("GET /accounts/reauthenticate/code/", {}, MEMBERS_ONWARD),  # this site has no mail
    ("GET /accounts/reauthenticate/code/confirm/", {}, MEMBERS_ONWARD),
    ("GET /accounts/login/code/confirm/", {}, (LOGIN, 302, 302, 302, 302)),
    ("GET /accounts/email/", {}, MEMBERS),
    ("GET /accounts/confirm-email/", {}, PUBLIC),
    ("GET /accounts/confirm-email/{confirmation}/", {}, PUBLIC),
    ("GET /accounts/password/change/", {}, MEMBERS),
    ("GET /accounts/password/set/", {}, MEMBERS_ONWARD),
    ("GET /accounts/password/reset/", {}, PUBLIC),
    ("GET /accounts/password/reset/done/", {}, PUBLIC),
    ("GET /accounts/password/reset/key/{reset}/", {}, ONWARD),
    ("GET /accounts/password/reset/key/done/", {}, PUBLIC),
    ("GET /accounts/2fa/", {}, MEMBERS),
    ("GET /accounts/2fa/authenticate/", {}, (LOGIN, LOGIN, LOGIN, LOGIN, LOGIN)),
    ("GET /accounts/2fa/reauthenticate/", {}, MEMBERS_ONWARD),  # nobody here has two-step sign-in
    ("GET /accounts/2fa/totp/activate/", {}, MEMBERS),
    ("POST /accounts/2fa/totp/deactivate/", {}, MEMBERS_ONWARD),
    ("GET /accounts/2fa/recovery-codes/", {}, MEMBERS_ONWARD),
    ("POST /accounts/2fa/recovery-codes/download/", {}, MEMBERS_ONWARD),
    ("POST /accounts/2fa/recovery-codes/generate/", {}, MEMBERS_ONWARD),
    ("GET /accounts/3rdparty/", {}, MEMBERS),
    ("GET /accounts/3rdparty/signup/", {}, (LOGIN, LOGIN, LOGIN, LOGIN, LOGIN)),
    ("GET /accounts/3rdparty/login/cancelled/", {}, PUBLIC),
    ("GET /accounts/3rdparty/login/error/", {}, (401, 401, 401, 401, 401)),
    ("GET /accounts/social/connections/", {}, MOVED),
    ("GET /accounts/social/signup/", {}, MOVED),
    ("GET /accounts/social/login/cancelled/", {}, MOVED),
    ("GET /accounts/social/login/error/", {}, MOVED),
    # The admin counts as one route here, and tests/accounts/test_admin.py opens each of its pages.
    ("GET /admin/", {}, (302, 302, 302, 302, 200)),
    ("GET /admin/password_change/", {}, ONWARD),
    ("GET /admin/login/", {}, (LOGIN, 403, 403, 403, 302)),
]


@pytest.fixture
def names(owner, friend):
    race, raced = races.held(owner, friend), races.held(owner, friend, over=True)
    running, finished = owner.start(), owner.start()
    puzzle = owner.start("puzzle")
    owner.guess(finished, miss(finished))
    owner.resign(finished)
    address = EmailAddress.objects.create(user=owner.user, email=owner.user.email)
    return {
        "running": running.pk,
        "finished": finished.pk,
        "puzzle": puzzle.pk,
        "shared": puzzle.extras["link"].split("/")[2],
        "room": owner.send("/api/rooms/").json()["room"],
        "race": race.pk,
        "raced": raced.pk,
        "code": owner.send("/api/codes/", code="1234").json()["id"],
        "event": hold_event(2).pk,
        "confirmation": EmailConfirmationHMAC(address).key,
        "reset": f"{user_pk_to_url_str(owner.user)}-{default_token_generator.make_token(owner.user)}",
    }


def visit(visitor, method, path, body):
    """Leaves the database and the cookies as they were, so that every visit meets the same site."""
    cookies = deepcopy(visitor.cookies)
    with transaction.atomic():
        if method == "GET":
            response = visitor.get(path)
        else:
            response = visitor.send(path, **body) if path.startswith("/api/") else visitor.post(path, body)
        transaction.set_rollback(True)
    visitor.cookies = cookies
    return response


def outcome(response):
    return LOGIN if urlsplit(response.get("Location", "")).path == "/accounts/login/" else response.status_code


def routes_under(resolver, prefix=""):
    for entry in resolver.url_patterns:
        route = prefix + str(entry.pattern)
        if isinstance(entry, URLResolver) and route != "admin/":
            yield from routes_under(entry, route)
        else:
            yield route.replace("^", "")


def test_each_visitor_gets_their_due(guest, owner, friend, outsider, staff, names, subtests):
    """One test for the whole table, because furnishing the site costs more than visiting a route."""
    for line, body, expected in ROUTES:
        with subtests.test(line):
            cache.clear()  # of what the rate limits have counted
            method, path = line.format(**names).split()
            responses = [visit(visitor, method, path, body) for visitor in (guest, owner, friend, outsider, staff)]
            assert tuple(map(outcome, responses)) == expected
            if "{confirmation}" not in line:  # whoever holds that link was sent it at the address
                assert not any(owner.user.email in response.text for response in responses[:1] + responses[2:])


def test_every_route_is_in_the_table():
    paths = [re.sub(r"{\w+}", "1", line.replace("{reset}", "1-1")).split()[1] for line, _, _ in ROUTES]
    assert set(routes_under(get_resolver())) - {resolve(path).route.replace("^", "") for path in paths} == set()
