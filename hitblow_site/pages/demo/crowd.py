"""The demo's last 30 days: passers-by who play, sign up and come back. The engine plays their games a day at a time."""

import secrets
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from itertools import product
from random import Random

from django.utils import timezone

from accounts import names
from accounts.models import User
from games import store
from games.daily.days import FIRST_DAY
from games.daily.models import Daily
from games.daily.modes import DAILY
from games.engine import CLASSIC, DUEL, REPEATS
from games.matches.models import Notice
from games.matches.modes import RANDOM_MATCH
from games.matches.seating import Pairing, seat_all
from games.models import Game, Seat
from games.practice.modes import CPU, SOLO
from hitblow_site.base.db.batches import update_each
from hitblow_site.pages.demo.playing import played_out
from hitblow_site.pages.overview import counting, totals, waits
from hitblow_site.pages.overview.models import DAYS, Bookmark

NAMES = ["aki", "bo", "chen", "dara", "emi", "fumi", "gus", "hana", "ivo", "jun"]
NUMBERS = [7, 21, 42, 64, 88, 99]


@dataclass
class Visitor:
    came: int
    """How many days ago."""
    guest: str
    user: User | None = None

    def seat(self) -> Seat:
        return Seat(user=self.user) if self.user else Seat(guest=self.guest)

    def plays(self, days_ago: int, random: Random) -> bool:
        stay = self.came - days_ago
        return stay == 0 or random.random() < (0.7 if self.user else 0.35) / stay**0.5


def fill_the_month(random: Random) -> None:
    """Call it last, since it counts all the games that there are."""
    now, visitors = timezone.localtime(), list[Visitor]()
    free_names = [f"{name}{number}" for name, number in random.sample(list(product(NAMES, NUMBERS)), k=2 * DAYS)]
    for days_ago in reversed(range(DAYS)):
        moment = now - timedelta(days=days_ago, minutes=5)
        arrivals = [
            Visitor(days_ago, secrets.token_urlsafe(16)) for _ in range(random.randint(3, 5) + len(visitors) // 40)
        ]
        for visitor in arrivals[: random.randint(0, 2)]:
            name = free_names.pop()
            visitor.user = User(username=name, name_key=names.key_of(name), date_joined=moment)
            visitor.user.set_unusable_password()
        User.objects.bulk_create(visitor.user for visitor in arrivals if visitor.user)
        visitors += arrivals
        _play_day([each for each in visitors if each.plays(days_ago, random)], moment, random)
    Notice.objects.filter(reader__in=[each.user for each in visitors if each.user]).delete()  # of being "away"
    Bookmark.objects.create(began=totals.day_of(now) - timedelta(days=DAYS))
    counting.count_all()
    counting.note_recent_guests()


def _play_day(present: Sequence[Visitor], moment: datetime, random: Random) -> None:
    accounts, day = [each.user.pk for each in present if each.user], totals.day_of(moment)
    pairs = [Pairing(pair) for pair in zip(accounts[::2], accounts[1::2], strict=False)]
    matches = [game for game in seat_all(RANDOM_MATCH, pairs) if isinstance(game, Game)]
    lengths = [timedelta(seconds=random.lognormvariate(2.2, 0.7)) for _ in range(2 * len(matches))]
    waits.record(day, lengths, given_up=len(accounts) % 2)
    daily, _new = Daily.objects.get_or_create(day=max(day, FIRST_DAY), defaults={"answer": REPEATS.draw(random)})
    alone = []
    for visitor in present:
        if (taste := random.random()) < 0.3 and day >= FIRST_DAY:
            alone.append(store.build(DAILY, REPEATS, [visitor.seat()], daily.answer, day=day))
        elif taste < 0.8:
            alone.append(store.build(SOLO, CLASSIC, [visitor.seat()]))
        else:
            alone.append(store.build(CPU, DUEL, [visitor.seat(), Seat(cpu_level="normal")]))
    store.insert(alone)
    ended = store.advance_all([(game, played_out(game.position, random)) for game in [*matches, *alone]])
    update_each(Game, {game.pk: {"created_at": moment, "ended_at": moment + timedelta(minutes=3)} for game in ended})
