"""Games in and out of the database: one read, and one write that only succeeds on the version read."""

from collections.abc import Collection
from itertools import groupby
from random import SystemRandom
from typing import Any

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from games.engine import Position, Reason, Rules
from games.models import Game, Mode, Result, Seat
from games.signals import game_ended
from games.snapshot import state_frame
from hitblow_site.base.announce import announce
from hitblow_site.base.refusals import Refusal

RANDOM = SystemRandom()


@transaction.atomic
def create(mode: Mode, rules: Rules, seats: list[Seat], answer: str = "", **fields: Any) -> Game:
    """Seat 0 moves first. An IntegrityError means that a player already has the one game that they may have."""
    game = Game.objects.create(
        mode=mode,
        symbols=rules.symbols,
        length=rules.length,
        repeats=rules.repeats,
        limit=rules.limit,
        answer=answer or rules.draw(RANDOM),
        **fields,
    )
    for index, seat in enumerate(seats):
        seat.game, seat.index, seat.mode, seat.day = game, index, mode, game.day
    game.seated = Seat.objects.bulk_create(seats)
    return game


def load(game_id: str) -> Game:
    for game in load_many([game_id]):
        return game
    raise Refusal("not_found", _("There is no such game. Check the link for typos."))


def load_many(game_ids: Collection[str]) -> list[Game]:
    """The games with their seats and players, in one query."""
    rows = Seat.objects.filter(game__in=game_ids).select_related("game", "user").order_by("game", "index")
    games = []
    for _id, group in groupby(rows, lambda seat: seat.game_id):
        seats = list(group)
        seats[0].game.seated = seats
        games.append(seats[0].game)
    return games


def update(game: Game, **changes: Any) -> bool:
    """Saves `changes` as the next version and announces it. False if someone else has changed the game."""
    if saved := _swap(game, changes):
        _announce(game)
    return saved


def advance(game: Game, position: Position) -> bool:
    """As `update`, for a move: the next turn's clock starts, or the game ends."""
    codes = " ".join(position.codes)
    if position.outcome:
        return _end(game, position, codes)
    return update(game, codes=codes, deadline=timezone.now() + game.turn_time if game.turn_time else game.deadline)


@transaction.atomic
def _end(game: Game, position: Position, codes: str) -> bool:
    assert position.outcome
    reason, winner = position.outcome
    ran_out = reason in (Reason.TIMEOUT, Reason.ABORTED) and game.turn_time is not None
    ending = {
        "reason": reason,
        "winner": winner,
        "ended_at": timezone.now(),
        "deadline": None,
        "waiting": False,
    }
    if not _swap(game, {"codes": codes, **ending}):
        return False
    for seat in game.seated:
        seat.result = _result(position, seat.index)
        seat.tries = position.tries(seat.index)
        seat.no_show = ran_out and seat.index == position.turn
        seat.save(update_fields=["result", "tries", "no_show"])
    game_ended.send(Game, game=game)
    _announce(game)
    return True


def _result(position: Position, seat: int) -> Result:
    assert position.outcome
    reason, winner = position.outcome
    if reason == Reason.ABORTED:
        return Result.VOID
    if winner is None and position.seats > 1:
        return Result.DRAW
    return Result.WIN if winner == seat else Result.LOSS


def _swap(game: Game, changes: dict[str, Any]) -> bool:
    changes = changes | {"version": game.version + 1}
    if not Game.objects.filter(pk=game.pk, version=game.version).update(**changes):
        return False
    for name, value in changes.items():
        setattr(game, name, value)
    return True


def _announce(game: Game) -> None:
    announce(game.group, {"type": "game.changed", "version": game.version, "frame": state_frame(game)})
