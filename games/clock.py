"""Deadlines: starting a clock, making up for an outage, and ending the games whose time is up."""

from datetime import datetime, timedelta

from django.db import transaction
from django.db.models import F, QuerySet
from django.utils import timezone

from games import store
from games.engine import Position
from games.models import Game, Seat
from hitblow_site.base.background import heartbeat
from hitblow_site.base.background.ticker import for_each

NO_SHOW_MEMORY = timedelta(days=1)


def arrive(game: Game, seat: Seat) -> Game:
    """Notes that a player has the board open. The last to arrive starts the clock of a waiting match."""
    if not game.turn_seconds or not game.running:
        return game
    if not seat.arrived:
        Seat.objects.filter(pk=seat.pk).update(arrived=True)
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
    while game.overdue and (not game.turn_time or _served_at(game.deadline)):
        if not store.advance(game, _out_of_time(game)):
            game = store.load(game.pk)
    return game


def settle_all() -> None:
    """Ends the games whose deadline has passed.

    Those with a turn clock go first, because a whole day's unfinished dailies fall due together and can wait.
    """
    overdue = Game.objects.filter(deadline__lte=timezone.now()).order_by(F("turn_seconds").asc(nulls_last=True))
    for_each(store.load_many(list(overdue.values_list("pk", flat=True)[:200])), settle)


@transaction.atomic
def renew_turns() -> None:
    """Gives every running clock a whole turn. The ticker sends the new versions to the sockets."""
    running = Game.objects.filter(deadline__isnull=False, turn_seconds__isnull=False, waiting=False)
    locked = running.order_by("pk").select_for_update(no_key=True)  # in id order, against deadlock
    for seconds in set(locked.values_list("turn_seconds", flat=True)):
        running.filter(turn_seconds=seconds).update(
            deadline=timezone.now() + timedelta(seconds=seconds or 0), version=F("version") + 1
        )


def recent_no_shows(user_id: int | None, within: timedelta = NO_SHOW_MEMORY) -> QuerySet[Seat]:
    return Seat.objects.filter(user=user_id, no_show=True, game__ended_at__gt=timezone.now() - within)


def _served_at(moment: datetime | None) -> bool:
    until = heartbeat.served_until()
    return bool(moment and until and moment <= until)


def _out_of_time(game: Game) -> Position:
    position = game.position
    if game.waiting:
        return position.abort()
    late = game.seated[position.seat_at(position.turn)]
    if game.turn_time and not position.tries(late.index) and not recent_no_shows(late.user_id).exists():
        return position.abort()
    return position.time_out()
