from django.http import HttpRequest
from django.utils.translation import gettext as _

from accounts.players import Player, require_user, spend_limit
from arena.races import clock, entries, hosting, playing, sprints
from arena.races.models import RULES, Race
from arena.races.standings import Json, Standings
from games.snapshot import Snapshot, snapshot
from games.start import requested_rules
from hitblow_site.base.web.api import endpoint, payload_of
from hitblow_site.base.web.payload import Payload
from hitblow_site.base.web.refusals import BadInput

KINDS = {rules: kind for kind, rules in RULES.items()}


@endpoint("POST", status=201)
def create(request: HttpRequest) -> Json:
    host, body = require_user(request), payload_of(request)
    if not (kind := KINDS.get(requested_rules(body))):
        raise BadInput(_("A race is played with colors, or with 3 or 4 digits."))
    race = hosting.open_race(host, kind, body.get("minutes", int), body.get("name", str, ""))
    return {"id": race.pk, "room": race.room}


@endpoint("POST")
def sprint(request: HttpRequest) -> Json:
    spend_limit(request, "games")
    return _seen(request, sprints.start(Player.enrol(request)))


@endpoint("GET")
def show(request: HttpRequest, race_id: str) -> Json:
    return _seen(request, entries.find(race_id))


@endpoint("POST")
def join(request: HttpRequest, race_id: str) -> Json:
    race = entries.find(race_id)
    entries.join_from(request, race, _optional_body(request).get("nickname", str, ""))
    return _seen(request, race)


@endpoint("POST")
def leave(request: HttpRequest, race_id: str) -> Json:
    entries.leave(race := entries.find(race_id), Player.of(request))
    return _seen(request, race)


@endpoint("POST")
def next_game(request: HttpRequest, race_id: str) -> Snapshot:
    return snapshot(playing.next_game(race_id, Player.of(request)))


@endpoint("POST")
def start(request: HttpRequest, race_id: str) -> Json:
    hosting.start(race := _hosted(request, race_id))
    return _seen(request, race)


@endpoint("POST")
def end(request: HttpRequest, race_id: str) -> Json:
    clock.end(race := _hosted(request, race_id))
    return _seen(request, race)


@endpoint("POST")
def lock(request: HttpRequest, race_id: str) -> Json:
    hosting.set_locked(race := _hosted(request, race_id), _optional_body(request).get("locked", bool, True))
    return _seen(request, race)


@endpoint("POST")
def remove(request: HttpRequest, race_id: str) -> Json:
    hosting.remove(race := _hosted(request, race_id), payload_of(request).get("player", int))
    return _seen(request, race)


@endpoint("POST")
def again(request: HttpRequest, race_id: str) -> Json:
    return _seen(request, hosting.run_again(_hosted(request, race_id)))


def _optional_body(request: HttpRequest) -> Payload:
    """Some clients send an empty multipart form when they are given no body."""
    return Payload({}) if request.content_type == "multipart/form-data" else payload_of(request)


def _hosted(request: HttpRequest, race_id: str) -> Race:
    return hosting.require_host(entries.find(race_id), Player.of(request))


def _seen(request: HttpRequest, race: Race) -> Json:
    return Standings.of(race.pk).seen_by(Player.of(request))
