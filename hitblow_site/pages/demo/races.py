"""The demo's races: a hosted one, sprints, a finished tournament, and one that is about to start."""

import secrets
from calendar import FRIDAY
from collections.abc import Sequence
from datetime import timedelta
from random import Random

from django.db.models import F
from django.utils import timezone

from accounts.models import User
from accounts.players import Player
from arena.races import clock, entries, hosting, playing, sprints, tournaments
from arena.races.models import Kind, Race, Repeat, Tournament
from games.models import Game
from hitblow_site.pages.demo.playing import date_back, solve

NICKNAMES = ["Mika", "ren_0258", "Noor", "Teo", "あおい", "志明"]
TOURNAMENT_NAMES = {
    "Opening Cup": {"ja": "オープニングカップ", "zh-hans": "揭幕杯", "zh-hant": "開幕盃", "ko": "개막컵"},
    "Daily Open": {"ja": "デイリーオープン", "zh-hans": "每日公开赛", "zh-hant": "每日公開賽", "ko": "데일리 오픈"},
}
WELCOME = {
    "ja": "どなたでも参加できます。",
    "zh-hans": "欢迎大家参加。",
    "zh-hant": "歡迎大家參加。",
    "ko": "누구나 참가할 수 있어요.",
}


def hold_races(users: Sequence[User], random: Random) -> None:
    players = [Player(user.pk) for user in users]
    _host_race(users, random)
    for number, player in enumerate(players[:4]):
        _play(sprint := sprints.start(player), {player: 4 - number}, random)
        _date_back(sprint, number)
    cup = _schedule("Opening Cup", Repeat.ONCE, players)
    _play(cup, dict(zip(players, (4, 3, 3, 2, 1, 1), strict=True)), random)
    _date_back(cup, 1)
    Tournament.objects.update(day=timezone.localdate() - timedelta(days=1))
    _schedule("Daily Open", Repeat.DAILY, players[1:])


def _schedule(name: str, repeat: Repeat, players: Sequence[Player]) -> Race:
    start = timezone.localtime(timezone.now() + timedelta(minutes=10)).replace(second=0, microsecond=0)
    tournament = Tournament.objects.create(
        name=name,
        description="Everyone is welcome.",
        language="en",
        translations={code: {"name": TOURNAMENT_NAMES[name][code], "description": WELCOME[code]} for code in WELCOME},
        minutes=5,
        day=start.date(),
        time=start.time(),
        repeat=repeat,
    )
    tournaments.schedule(tournament)
    race = tournament.editions.get()
    for player in players:
        entries.join(race, player)
    return race


def _play(race: Race, codes: dict[Player, int], random: Random) -> None:
    """Starts it at once, and ends it when each player has solved their number of codes."""
    Race.objects.filter(pk=race.pk).update(starts_at=timezone.now())
    for player, count in codes.items():
        for _ in range(count):
            solve(playing.next_game(race.pk, player), random)
    clock.end(race)


def _date_back(race: Race, days: int) -> None:
    moments = {name: F(name) - timedelta(days=days) for name in ("created_at", "starts_at", "ends_at")}
    Race.objects.filter(pk=race.pk).update(**moments)
    for game in Game.objects.filter(round__entrant__race=race):
        date_back(game, days)


def _host_race(users: Sequence[User], random: Random) -> None:
    """The first of `users` hosts it, and can run it again."""
    race = hosting.open_race(users[0], Kind.COLORS, 3, "Friday race")
    clock.start(race, timezone.now())
    racers = [(Player(user.pk), "") for user in users]
    racers += [(Player(guest=secrets.token_urlsafe(16)), nickname) for nickname in NICKNAMES]
    for number, (player, nickname) in enumerate(racers):
        entries.join(race, player, nickname)
        for _ in range(1 + number % 4):
            solve(playing.next_game(race.pk, player), random)
    clock.end(race)
    _date_back(race, (timezone.localdate().weekday() - FRIDAY) % 7 or 7)
