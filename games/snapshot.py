"""A game as clients see it: the same for every viewer, untranslated, and built from named fields only."""

import json
from typing import Any

from django.utils import timezone

from games.engine import Position
from games.models import Game, Seat

Snapshot = dict[str, Any]


def snapshot(game: Game) -> Snapshot:
    position = game.position
    deadline = None if game.waiting else game.deadline
    return {
        "id": game.pk,
        "mode": game.mode,
        "variant": game.variant,
        "version": game.version,
        "rules": {"symbols": game.symbols, "length": game.length, "repeats": game.repeats, "limit": game.limit},
        "players": [_player(seat, position) for seat in game.seated],
        "guesses": [
            {"seat": seat, "code": code, "hits": hits, "blows": blows} for seat, code, (hits, blows) in position.rows
        ],
        "to_move": position.to_move,
        "deadline": deadline and deadline.isoformat(timespec="milliseconds").replace("+00:00", "Z"),
        "turn_seconds": game.turn_seconds,
        "rated": game.rated,
        "hinted": game.hinted,
        "day": game.day and game.day.isoformat(),
        "late": game.late,
        "outcome": None if game.running else _outcome(game, position),
        **(game.extras or {}),
    }


def state_frame(game: Game) -> str:
    """Encoded once, however many sockets it goes to. `now` lets a page correct its clock."""
    return json.dumps({"type": "state", "game": snapshot(game), "now": timezone.now().timestamp()})


def _outcome(game: Game, position: Position) -> dict[str, Any]:
    """Where each seat has a code of its own to find, the answer is the winner's, or else the first seat's."""
    outcome: dict[str, Any] = {
        "reason": game.reason,
        "winner": game.winner,
        "answer": position.target(game.winner or 0),
    }
    if position.variant.setters:
        outcome["secrets"] = [code or None for code in position.secrets]
    return outcome | (game.prize or {})


def _player(seat: Seat, position: Position) -> dict[str, Any]:
    player: dict[str, Any] = {"name": seat.name, "kind": seat.kind, "avatar": seat.avatar}
    if seat.cpu_level:
        player["level"] = seat.cpu_level
    if seat.index in position.variant.setters:
        player["ready"] = seat.index not in position.unready
    if seat.rating is not None:
        player |= {
            "rating": seat.rating,
            "provisional": seat.provisional,
            "rating_change": seat.rating_change,
            "series_wins": seat.series_wins,
        }
    return player
