"""Games in and out of the database: one read, and one write that only succeeds on the version read."""

from collections.abc import Collection, Sequence
from contextlib import nullcontext
from dataclasses import asdict
from datetime import datetime
from itertools import groupby
from operator import itemgetter
from random import SystemRandom
from typing import Any

from django.db import DEFAULT_DB_ALIAS, transaction
from django.db.models import OuterRef, Subquery
from django.utils import timezone

from accounts.models import User
from games.engine import SHARED, Position, Reason, Rules, Variant
from games.models import Game, Result, Seat
from games.modes import Mode
from games.refusals import NoSuchGame
from games.signals import game_ended, games_ended
from games.snapshot import state_frame
from hitblow_site.base.db.batches import save_each, update_each
from hitblow_site.base.db.compiled import Compiled, Param
from hitblow_site.base.db.json_ids import JsonIds
from hitblow_site.base.realtime.announce import announce_all

RANDOM = SystemRandom()

_GAME_FIELDS = [field.attname for field in Game._meta.concrete_fields]
_SEAT_FIELDS = [field.attname for field in Seat._meta.concrete_fields]
_NAME = User.objects.filter(pk=OuterRef("user")).values("username")  # quicker to plan than a third table in the join
_ROWS = Seat.objects.order_by("game", "index").values_list(
    *(f"game__{name}" for name in _GAME_FIELDS), *_SEAT_FIELDS, Subquery(_NAME)
)
_ONE_GAME = Compiled(_ROWS.filter(game=Param("id")))  # PostgreSQL plans this faster than a list of one
_MANY_GAMES = Compiled(_ROWS.filter(game__in=JsonIds.param("ids", str)))


def create(mode: Mode, rules: Rules, seats: list[Seat], answer: str = "", **fields: Any) -> Game:
    """Builds one game and inserts it."""
    insert([game := build(mode, rules, seats, answer, **fields)])
    return game


def build(
    mode: Mode, rules: Rules, seats: list[Seat], answer: str = "", variant: Variant = SHARED, **fields: Any
) -> Game:
    """A new game, not yet stored.

    Seat 0 moves first. A crowd gets a game each, under a row of its mode's own, so that nobody's ending is another's.
    """
    if len(seats) not in (1, 2):
        raise ValueError(f"A game has one seat or two, not {len(seats)}.")
    if not (answer or variant.setters):
        answer = rules.draw(RANDOM)
    game = Game(mode=mode.name, variant=variant.name, answer=answer, **asdict(rules), **fields)
    for index, seat in enumerate(seats):
        seat.game, seat.index, seat.day = game, index, game.day
        seat.mode, seat.one_at_a_time = mode.name, mode.one_at_a_time
    game.seated = seats
    return game


@transaction.atomic
def insert(games: Sequence[Game]) -> None:
    """Stores new games. An IntegrityError means that a player already has the one game that they may have."""
    Game.objects.bulk_create(games)
    Seat.objects.bulk_create(seat for game in games for seat in game.seated)


def load(game_id: str) -> Game:
    """The game with its seats and its players' names, in one query."""
    for game in load_many([game_id]):
        return game
    raise NoSuchGame


def load_many(game_ids: Collection[str]) -> list[Game]:
    """Several games with their seats and their players' names, in one query."""
    if not (ids := list(game_ids)):
        return []
    rows = _ONE_GAME.rows(id=ids[0]) if len(ids) == 1 else _MANY_GAMES.rows(ids=ids)
    return [_assemble(list(seats)) for _id, seats in groupby(rows, itemgetter(0))]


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
    _announce(saved := _swap([(game, changes)]))
    return bool(saved)


def advance(game: Game, position: Position) -> bool:
    """Saves a move, which starts the next turn's clock or ends the game. False if someone else has changed it."""
    return bool(advance_all([(game, position)]))


def advance_all(moves: Sequence[tuple[Game, Position]]) -> list[Game]:
    """Saves a move in each of several games, and returns those that nobody else had changed."""
    now = timezone.now()
    going_on = [
        (game, {**_moves_of(after), "deadline": _next_deadline(game, after, now)})
        for game, after in moves
        if not after.outcome
    ]
    _announce(saved := _go_on(going_on))
    endings = {game: after for game, after in moves if after.outcome}
    return saved + _end(endings) if endings else saved


def _go_on(changes: Sequence[tuple[Game, dict[str, Any]]]) -> list[Game]:
    """Saves moves that end nothing. It is one statement, and needs a transaction only if a mode acts on them."""
    actions = {game.traits.after_move: None for game, _values in changes if game.traits.after_move}
    with transaction.atomic() if actions else nullcontext():
        games = _swap(changes)
        for act in actions:
            act([game for game in games if game.traits.after_move is act])
    return games


def _moves_of(position: Position) -> dict[str, str]:
    """The columns that hold what the players have done. `Game.position` reads them."""
    return {"codes": " ".join(position.codes), "secrets": ",".join(position.secrets).rstrip(",")}


def _next_deadline(game: Game, after: Position, now: datetime) -> datetime | None:
    """A move starts the next turn. Codes are all set within one turn, so only the last of them does."""
    return now + game.turn_time if game.turn_time and not after.unready else game.deadline


@transaction.atomic
def _end(endings: dict[Game, Position]) -> list[Game]:
    """The one place where games end. Their results, and all that their modes give out, share its transaction."""
    now, on_the_clock = timezone.now(), {game for game in endings if game.turn_time}
    over = {"ended_at": now, "deadline": None, "waiting": False}
    games = _swap(
        [
            (game, {**_moves_of(after), **after.outcome._asdict(), **over})
            for game, after in endings.items()
            if after.outcome
        ]
    )
    for game in games:
        position = endings[game]
        ran_out = game.reason in (Reason.TIMEOUT, Reason.ABORTED) and game in on_the_clock
        for seat in game.seated:
            seat.result = _result(position, seat.index)
            seat.tries = position.tries(seat.index)
            seat.no_show = ran_out and seat.index in position.awaited and not seat.tries
    save_each([seat for game in games for seat in game.seated], "result", "tries", "no_show")
    for settle in {game.traits.settle: None for game in games}:
        if settle:
            settle([game for game in games if game.traits.settle is settle])
    for game in games:
        game_ended.send(Game, game=game)
    if games:
        games_ended.send(Game, games=games)
    _announce(games)
    return games


def _result(position: Position, seat: int) -> Result:
    assert position.outcome
    reason, winner = position.outcome
    if reason == Reason.ABORTED:
        return Result.VOID
    if winner is None and position.seats > 1:
        return Result.DRAW
    return Result.WIN if winner == seat else Result.LOSS


def _swap(changes: Sequence[tuple[Game, dict[str, Any]]]) -> list[Game]:
    """Writes each game's changes as its next version, if it is still at the one read. Returns the games written."""
    rows = {game.pk: values | {"version": game.version + 1} for game, values in changes}
    written = update_each(Game, rows, counter="version")
    games = [game for game, _values in changes if game.pk in written]
    for game in games:
        for name, value in rows[game.pk].items():
            setattr(game, name, value)
    return games


def _announce(games: Sequence[Game]) -> None:
    for game in games:
        game.announced = state_frame(game)
    if games:
        announce_all(
            (game.group, {"type": "game.changed", "version": game.version, "frame": game.announced}) for game in games
        )
