from typing import Any

from django.http import HttpRequest

from accounts.players import Player, spend_limit
from games import start
from games.codes import joining, links
from games.codes.models import Attempt
from games.codes.results import Results
from games.snapshot import Snapshot, snapshot
from hitblow_site.base.web.api import endpoint, payload_of
from hitblow_site.base.web.paging import Page, page_number

PAGE_SIZE = 100


@endpoint("POST", status=201)
def create(request: HttpRequest) -> dict[str, str]:
    body = payload_of(request)
    nickname = body.get("nickname", str, "")
    spend_limit(request, "codes")
    if "game" in body:
        code = links.create_from_game(Player.of(request), body.get("game", str), nickname)
    else:
        code = links.create(Player.enrol(request), start.requested_rules(body), body.get("code", str), nickname)
    return {"id": code.pk}


@endpoint("GET")
def show(request: HttpRequest, code_id: str) -> dict[str, Any]:
    """Anyone with the link learns the rules. The rows are for the setter, and for those who have finished."""
    code = links.find(code_id)
    results = Results(code, Player.of(request))
    page = Page.of(results.ranked, page_number(request), PAGE_SIZE)
    return {
        "id": code.pk,
        "rules": {"symbols": code.symbols, "length": code.length, "repeats": code.repeats, "limit": code.limit},
        "open": joining.obstacle(code) is None,
        "hidden": not results.visible,
        "rows": [_row(attempt, results) for attempt in page.rows],
        "has_next": page.has_next,
    }


def _row(attempt: Attempt, results: Results) -> dict[str, Any]:
    return {
        "name": attempt.person.name,
        "tries": attempt.seat.tries,
        "solved": attempt.solved,
        "rank": results.rank(attempt),
        "game": attempt.seat.game_id,
        "guest": bool(attempt.guest),
        "setter": attempt.by_setter,
        "hinted": attempt.seat.game.hinted,
    }


@endpoint("POST")
def play(request: HttpRequest, code_id: str) -> Snapshot:
    code, nickname = links.find(code_id), payload_of(request).get("nickname", str, "")
    spend_limit(request, "games")
    return snapshot(joining.join(code, Player.enrol(request), nickname))


@endpoint("POST")
def close(request: HttpRequest, code_id: str) -> dict[str, Any]:
    links.close(links.find(code_id), Player.of(request))
    return {}
