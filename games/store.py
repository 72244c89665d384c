"""Games in and out of the database: one read, and one write that only succeeds on the version read."""

from collections.abc import Collection, Sequence
from functools import cache
from itertools import groupby
from operator import itemgetter
from random import SystemRandom
from typing import Any

from django.db import DEFAULT_DB_ALIAS, transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import User
from games.engine import Position, Reason, Rules
from games.models import Game, Result, Seat
from games.modes import Mode
from games.signals import game_ended
from games.snapshot import state_frame
from hitblow_site.base.db.compiled import Compiled, CompiledUpdate, Param
from hitblow_site.base.realtime.announce import announce
from hitblow_site.base.web.refusals import NotFound

RANDOM = SystemRandom()

_GAME_FIELDS = [field.attname for field in Game._meta.concrete_fields]
_SEAT_FIELDS = [field.attname for field in Seat._meta.concrete_fields]
_ROWS = Seat.objects.order_by("game", "index").values_list(
    *(f"game__{name}" for name in _GAME_FIELDS), *_SEAT_FIELDS, "user__username"
)
_ONE_GAME = Compiled(_ROWS.filter(game=Param("id")))


@transaction.atomic
def create(mode: Mode, rules: Rules, seats: list[Seat], answer: str = "", **fields: Any) -> Game:
    """Stores a new game. An IntegrityError means that a player already has the one game that they may have.

    Seat 0 moves first. A crowd gets a game each, under a row of its mode's own, so that nobody's ending is another's.
    """
    if len(seats) not in (1, 2):
        raise ValueError(f"A game has one seat or two, not {len(seats)}.")
    game = Game.objects.create(
        mode=mode.name,
        symbols=rules.symbols,
        length=rules.length,
        repeats=rules.repeats,
        limit=rules.limit,
        answer=answer or rules.draw(RANDOM),
        **fields,
    )
    for index, seat in enumerate(seats):
        seat.game, seat.index, seat.day = game, index, game.day
        seat.mode, seat.one_at_a_time = mode.name, mode.one_at_a_time
    game.seated = Seat.objects.bulk_create(seats)
    return game


def load(game_id: str) -> Game:
    """The game with its seats and its players' names, in one query."""
    if rows := _ONE_GAME.rows(id=game_id):
        return _assemble(rows)
    raise NotFound(_("There is no such game. Check the link for typos."))


def load_many(game_ids: Collection[str]) -> list[Game]:
    """Several games with their seats and their players' names, in one query."""
    return [_assemble(list(rows)) for _id, rows in groupby(_ROWS.filter(game__in=game_ids), itemgetter(0))]


def _assemble(rows: Sequence[Sequence[Any]]) -> Game:
    """Builds a Game and its seats from joined rows. select_related cannot be precompiled."""
    game = Game.from_db(DEFAULT_DB_ALIAS, _GAME_FIELDS, rows[0][: len(_GAME_FIELDS)])
    game.seated = []
    for *values, name in rows:
        seat = Seat.from_db(DEFAULT_DB_ALIAS, _SEAT_FIELDS, values[len(_GAME_FIELDS) :])
        seat.game = game
        if seat.user_id:
            seat.user = User.from_db(DEFAULT_DB_ALIAS, ["id", "username"], [seat.user_id, name])
        game.seated.append(seat)
    return game


def update(game: Game, **changes: Any) -> bool:
    """Saves `changes` as the next version and announces it. False if someone else has changed the game."""
    if saved := _swap(game, changes):
        _announce(game)
    return saved


def advance(game: Game, position: Position) -> bool:
    """Saves a move, which starts the next turn's clock or ends the game. False if someone else has changed it."""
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
        seat.no_show = ran_out and seat.index == position.seat_at(position.turn) and not seat.tries
        seat.save(update_fields=["result", "tries", "no_show"])
    if game.traits.settle:
        game.traits.settle(game)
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
    if _update_of(*changes).run(id=game.pk, version_read=game.version, **changes) != 1:
        return False
    for name, value in changes.items():
        setattr(game, name, value)
    return True


@cache
def _update_of(*fields: str) -> CompiledUpdate:
    unchanged = Game.objects.filter(pk=Param("id"), version=Param("version_read"))
    return CompiledUpdate(unchanged, **{name: Param(name) for name in fields})


def _announce(game: Game) -> None:
    game.announced = state_frame(game)
    announce(game.group, {"type": "game.changed", "version": game.version, "frame": game.announced})
