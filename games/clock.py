"""Deadlines: starting a clock, making up for an outage, and ending the games whose time is up."""

import logging
from collections.abc import Sequence
from datetime import timedelta

from django.db import transaction
from django.db.models import F, QuerySet
from django.utils import timezone

from games import modes, store
from games.engine import Position
from games.models import Game, Seat
from hitblow_site.base.background import heartbeat
from hitblow_site.base.db.batches import MOST_IN_A_BATCH, results_of
from hitblow_site.base.db.json_ids import JsonIds

logger = logging.getLogger(__name__)

NO_SHOW_MEMORY = timedelta(days=1)


def arrive(game: Game, seat: Seat) -> Game:
    """Notes that a player has the board open. The last to arrive starts the clock of a waiting match."""
    return arrive_all([(game, seat)])[0]


def arrive_all(arrivals: Sequence[tuple[Game, Seat]]) -> list[Game]:
    if new := [seat.pk for game, seat in arrivals if game.turn_seconds and game.running and not seat.arrived]:
        Seat.objects.filter(pk__in=JsonIds(new)).update(arrived=True)
    return [_start_if_all_are_there(game) for game, _seat in arrivals]


def _start_if_all_are_there(game: Game) -> Game:
    while game.waiting:
        game = store.load(game.pk)  # after our own write, so that of two who arrive at once, one sees both
        if not (game.waiting and game.turn_seconds and all(seat.arrived for seat in game.seated)):
            break
        store.update(game, waiting=False, deadline=timezone.now() + timedelta(seconds=game.turn_seconds))
    return game


def settle(game: Game) -> Game:
    """The game as it stands once its deadline, if that has passed, has taken effect.

    A turn runs out only when the site is known to have been serving at its deadline, which takes up to half a second.
    If it was not, the turn is renewed, and the write below then fails on the version.
    """
    if game.traits.keeps_time:
        game.traits.keeps_time(game)
        return game
    while _due([game]):
        if not store.advance(game, _out_of_time(game)):
            game = store.load(game.pk)
    return game


def settle_all() -> None:
    """Ends the games whose deadline has passed.

    Those with a turn clock go first, because a whole day's unfinished dailies fall due together and can wait.
    """
    ours = Game.objects.exclude(mode__in=modes.names(lambda mode: mode.keeps_time))
    overdue = ours.filter(deadline__lte=timezone.now()).order_by(F("turn_seconds").asc(nulls_last=True))
    due = _due(store.load_many(list(overdue.values_list("pk", flat=True)[:MOST_IN_A_BATCH])))
    for game, result in zip(due, results_of(_time_out_all, due), strict=True):
        if isinstance(result, Exception):
            logger.error("The game %s could not be ended", game.pk, exc_info=result)


def _time_out_all(games: list[Game]) -> list[Game]:
    """Reads them again, since an attempt that was rolled back has left its changes in these instances."""
    store.advance_all([(game, _out_of_time(game)) for game in _due(store.load_many([each.pk for each in games]))])
    return games


@transaction.atomic
def renew_turns() -> None:
    """Gives every running clock a whole turn. The ticker sends the new versions to the sockets."""
    running = Game.objects.filter(deadline__isnull=False, turn_seconds__isnull=False, waiting=False)
    locked = running.order_by("pk").select_for_update(no_key=True)  # in id order, against deadlock
    for seconds in set(locked.values_list("turn_seconds", flat=True)):
        running.filter(turn_seconds=seconds).update(
            deadline=timezone.now() + timedelta(seconds=seconds or 0), version=F("version") + 1
        )


def recent_no_shows(within: timedelta = NO_SHOW_MEMORY) -> QuerySet[Seat]:
    return Seat.objects.filter(no_show=True, game__ended_at__gt=timezone.now() - within)


def _due(games: Sequence[Game]) -> list[Game]:
    overdue = [game for game in games if game.overdue]
    served = heartbeat.served_until() if any(game.turn_time for game in overdue) else None
    return [game for game in overdue if not game.turn_time or (served and game.deadline and game.deadline <= served)]


def _out_of_time(game: Game) -> Position:
    """Missing one's first guess aborts a match, unless that is a habit or the opponent has already solved theirs."""
    position = game.position
    if game.waiting or position.unready:
        return position.abort()
    late = game.seated[position.seat_at(position.turn)]
    never_began = game.turn_time and not position.tries(late.index) and not position.solvers
    if never_began and not recent_no_shows().filter(user=late.user_id).exists():
        return position.abort()
    return position.time_out()
