from typing import Any

from django.http import HttpRequest

from accounts.leaderboard import Row
from accounts.players import require_user, spend_limit
from accounts.standings import standings
from arena import play
from arena.standings import leaderboard_named
from games.snapshot import Snapshot, snapshot
from games.start import digit_rules
from hitblow_site.base.web.api import endpoint, payload_of


@endpoint("POST", status=201)
def start(request: HttpRequest) -> Snapshot:
    user, body = require_user(request), payload_of(request)
    rules, replace = digit_rules(body.get("level", int)), body.get("replace", bool, False)
    spend_limit(request, "games")
    if "instead_of" in body:
        return snapshot(play.start_instead_of(user, rules, body.get("instead_of", str)))
    return snapshot(play.start(user, rules, replace))


@endpoint("GET")
def leaderboard(request: HttpRequest, name: str) -> dict[str, Any]:
    found = standings(request, leaderboard_named(request, name))
    measure = {"guesses": "mean", "rating": "rating"}.get(name, "points")

    def as_json(row: Row) -> dict[str, Any]:
        return {"rank": row.rank, "name": row.user.username, measure: row.value}

    return {
        "rows": list(map(as_json, found.page.rows)),
        "unranked": list(map(as_json, found.newcomers)),
        "own": found.own and as_json(found.own),
        "has_next": found.page.has_next,
    }
