from typing import Any

from django.http import HttpRequest

from accounts.players import find_user, require_user
from games.matches import lobby, rooms
from games.matches.models import TURN_CHOICES, TURN_SECONDS
from games.snapshot import Snapshot, snapshot
from hitblow_site.base.web.api import endpoint, payload_of
from hitblow_site.base.web.limits import address_of
from hitblow_site.base.web.payload import one_of


@endpoint("POST", status=201)
def open_room(request: HttpRequest) -> dict[str, Any]:
    host, body = require_user(request), payload_of(request)
    seconds = one_of("turn_seconds", body.get("turn_seconds", int, TURN_SECONDS), TURN_CHOICES)
    invited = find_user(body.get("invite", str)) if "invite" in body else None
    return {"room": rooms.open_room(host, seconds, invited).code}


@endpoint("POST")
def join_room(request: HttpRequest, code: str) -> Snapshot:
    user = require_user(request)
    return snapshot(rooms.join(rooms.find(code, user, address_of(request)), user))


@endpoint("POST")
def dismiss_room(request: HttpRequest, code: str) -> dict[str, Any]:
    user = require_user(request)
    rooms.dismiss(rooms.find(code, user, address_of(request)), user)
    return {}


@endpoint("GET")
def show_lobby(request: HttpRequest) -> dict[str, Any]:
    """For a page that cannot get a socket."""
    user = require_user(request)
    return lobby.frames([user.pk])[user.pk]
