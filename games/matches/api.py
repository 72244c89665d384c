from typing import Any

from django.http import HttpRequest

from accounts.players import find_user, require_user
from games.formats import Format
from games.matches import lobby, notices, rooms
from games.matches.models import TURN_CHOICES
from games.snapshot import Snapshot, snapshot
from games.start import requested_rules
from hitblow_site.base.web.api import endpoint, payload_of
from hitblow_site.base.web.limits import address_of
from hitblow_site.base.web.payload import Payload, one_of


@endpoint("POST", status=201)
def open_room(request: HttpRequest) -> dict[str, Any]:
    host, body = require_user(request), payload_of(request)
    seconds = one_of("turn_seconds", body.get("turn_seconds", int), TURN_CHOICES) if "turn_seconds" in body else None
    invited = find_user(body.get("invite", str)) if "invite" in body else None
    played = Format.requested(body.get("variant", str), requested_rules(body)) if "variant" in body else None
    return {"room": rooms.open_room(host, seconds, invited, played).code}


@endpoint("POST")
def join_room(request: HttpRequest, code: str) -> Snapshot:
    user, version = require_user(request), _version_in(request)
    return snapshot(rooms.join(rooms.find(code, user, address_of(request)), user, version))


@endpoint("POST")
def dismiss_room(request: HttpRequest, code: str) -> dict[str, Any]:
    user, version = require_user(request), _version_in(request)
    rooms.dismiss(rooms.find(code, user, address_of(request)), user, version)
    return {}


def _version_in(request: HttpRequest) -> int | None:
    """The room's version that a request names. The body is optional, and a client may label an empty one as a form."""
    body = payload_of(request) if request.content_type == "application/json" else Payload({})
    return body.get("version", int) if "version" in body else None


@endpoint("GET")
def show_lobby(request: HttpRequest) -> dict[str, Any]:
    """For a page that cannot get a socket."""
    user = require_user(request)
    return lobby.in_words(lobby.frames([user.pk])[user.pk])


@endpoint("POST")
def read_notice(request: HttpRequest, notice_id: int) -> dict[str, Any]:
    notices.mark_read(require_user(request).pk, notice_id)
    return {}
