from contextlib import suppress
from typing import Any

from django.dispatch import receiver

from accounts.models import User
from accounts.players import Player
from accounts.signals import account_closed, guest_claimed
from games import clock, play
from games.models import MATCHES, Game, Mode, Seat
from hitblow_site.base.background.heartbeat import site_resumed
from hitblow_site.base.web.refusals import Refusal


@receiver(site_resumed)
def renew_turns(**kwargs: Any) -> None:
    clock.renew_turns()


@receiver(guest_claimed)
def hand_over_games(user: User, guest: str, **kwargs: Any) -> None:
    """Where both played one daily, the account's counts and the guest's is just a game in the history."""
    seats = Seat.objects.of(Player(guest=guest))
    seats.filter(day__in=user.seats.filter(mode=Mode.DAILY).values("day")).update(day=None)
    seats.update(user=user, guest="")


@receiver(account_closed)
def leave_games(user: User, **kwargs: Any) -> None:
    for seat in user.seats.in_live_match():
        with suppress(Refusal):  # it has just ended some other way
            play.resign(seat.game_id, Player(user.pk))
    Game.objects.filter(pk__in=user.seats.exclude(mode__in=MATCHES).values("game")).delete()
