"""The demo's finished race, between its accounts and a few guests."""

import secrets
from collections.abc import Callable, Sequence

from django.utils import timezone

from accounts.models import User
from accounts.players import Player
from arena.races import clock, entries, hosting, playing
from arena.races.models import Kind
from games.models import Game

NICKNAMES = ["Mika", "ren_0258", "Noor", "Teo", "あおい", "志明"]


def hold_race(users: Sequence[User], solve: Callable[[Game, Player], None]) -> None:
    """The first of `users` hosts it, and can run it again."""
    race = hosting.open_race(users[0], Kind.COLORS, 3, "Friday race")
    clock.start(race, timezone.now())
    racers = [(Player(user.pk), "") for user in users]
    racers += [(Player(guest=secrets.token_urlsafe(16)), nickname) for nickname in NICKNAMES]
    for number, (player, nickname) in enumerate(racers):
        entries.join(race, player, nickname)
        for _ in range(1 + number % 4):
            solve(playing.next_game(race, player), player)
    clock.end(race)
