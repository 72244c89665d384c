"""What becomes of a player's games when a guest signs in, and when an account or a guest is erased."""

from contextlib import suppress

from django.db.models import QuerySet

from accounts.models import User
from accounts.players import Player
from games import modes, play
from games.models import Game, Seat
from games.signals import emptying_seats, handing_over
from hitblow_site.base.web.refusals import Refusal

BATCH = 1000


def hand_over(guest: str, user: User) -> None:
    """Gives a guest's games to an account.

    Where both hold a game that a player may have only one of, the account's counts and the guest's only stays
    in the history. Only a daily that the account played late yields, to one played on its day.
    """
    handing_over.send(Seat, guest=guest, user=user)
    seats = Seat.objects.of(Player(guest=guest))
    user.seats.filter(game__late=True, day__in=seats.filter(game__late=False).values("day")).update(day=None)
    seats.filter(day__in=user.seats.values("day")).update(day=None)
    seats.open().filter(one_at_a_time__in=user.seats.open().values("one_at_a_time")).update(one_at_a_time="")
    seats.update(user=user, guest="")


def erase(seats: QuerySet[Seat]) -> None:
    """Deletes the games of `seats`. One that outlives its player is resigned instead, and its seat is emptied."""
    lasting = modes.names(lambda mode: mode.outlives_player)
    while batch := list(seats.exclude(mode__in=lasting).values_list("game", flat=True)[:BATCH]):
        Game.objects.filter(pk__in=batch).delete()
    # Last, because it locks a row that the opponent's next guess needs until the whole erasure commits.
    for seat in seats.filter(mode__in=lasting, result=""):
        with suppress(Refusal):  # it has just ended some other way
            play.resign(seat.game_id, Player(seat.user_id, seat.guest))
    emptying_seats.send(Seat, seats=seats)
    seats.update(user=None, guest="")
