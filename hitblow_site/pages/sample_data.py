"""The demo's players and their past. Every game is really played, through the same functions as anyone's."""

import secrets
from datetime import timedelta
from itertools import combinations
from random import Random

from django.contrib.auth.hashers import make_password
from django.db import transaction
from django.db.models import F
from django.utils import timezone

from accounts import friends
from accounts.models import Report, User
from accounts.players import Player
from arena import play as arena
from arena import tallies, weekly
from arena.models import Award, Event
from games import backlog, play, store
from games.codes import joining, links
from games.daily import modes as daily
from games.daily.days import FIRST_DAY
from games.daily.models import Daily
from games.engine import CLASSIC, SECRET, cpu, digits, hunter
from games.engine.solver.clues import Knowledge
from games.formats import Format
from games.matches.models import Notice
from games.matches.modes import RANDOM_MATCH, ROOM_MATCH
from games.matches.seating import seat_players
from games.models import Game, Seat
from games.practice.modes import SOLO
from hitblow_site.pages.models import Bulletin
from hitblow_site.pages.sample_crowd import fill_the_month
from hitblow_site.pages.sample_progress import date_back, practise
from hitblow_site.pages.sample_puzzles import solve_puzzles
from hitblow_site.pages.sample_race import hold_races

STRENGTHS = {
    "sakura": "master",
    "小明": "hard",
    "oliver": "normal",
    "ひなた": "normal",
    "mei": "easy",
    "lucas": "easy",
}
FRIENDS = ("sakura", "oliver")


@transaction.atomic
def populate(random: Random) -> dict[str, str]:
    """Returns the passwords of the accounts that can sign in: the two friends, and staff."""
    passwords = {name: secrets.token_urlsafe(9) for name in (*FRIENDS, "staff")}
    User.objects.create_superuser("staff", "staff@example.com", passwords["staff"])
    players = {
        name: User.objects.create(
            username=name, email=f"player{number}@example.com", password=make_password(passwords.get(name))
        )
        for number, name in enumerate(STRENGTHS)
    }
    User.objects.update(date_joined=timezone.now() - timedelta(days=40))
    one, other = (players[name] for name in FRIENDS)
    friends.request(one, other)
    friends.accept(other, one)
    friends.request(players["mei"], one)
    Report.objects.create(sender=other, receiver=players["lucas"], reason="stalling", details="A sample report.")

    practise(one, random)
    _play_secret_duel([one, other], random)
    _play_matches(list(players.values()), random)
    for user in players.values():
        for level in [4] * 9 + [random.randint(3, 6) for _ in range(3)]:
            _solve(arena.start(user, digits(level)), user, random)
        for _ in range(6):
            _solve(store.create(SOLO, CLASSIC, [Seat(user=user)]), user, random)
    _spread_over_the_month(one)
    _add_events()
    for user in players.values():
        _solve(arena.start(user, digits(random.randint(3, 5))), user, random)
        if user != one:
            _solve(daily.start(Player(user.pk)), user, random)
    _play_past_dailies(one, random)
    solve_puzzles(list(players.values()), random)
    hold_races(list(players.values()), lambda game, player: _solve_as(game, player, random))
    code = links.create(Player(one.pk), CLASSIC, CLASSIC.draw(random))
    for name in ("oliver", "小明", "mei"):
        _solve(joining.join(code, Player(players[name].pk)), players[name], random)
    backlog.analyse_all()
    fill_the_month(random)  # the running site analyses these games, which would double the wait here
    return passwords


def _play_matches(players: list[User], random: Random) -> None:
    pairs = [*combinations(players, 2), *combinations(players, 2)]
    random.shuffle(pairs)
    for days_ago, pair in zip(range(len(pairs), 0, -1), pairs, strict=True):
        seated = random.sample(pair, 2)
        game = seat_players(RANDOM_MATCH, *(user.pk for user in seated))
        while game.running:
            user = seated[game.turn % 2]
            code = cpu.choose(STRENGTHS[user.username], game.position.history, random)
            game = play.guess(game.pk, Player(user.pk), code, game.turn)
        date_back(game, days_ago)  # to give the rating charts a past
    Notice.objects.all().delete()  # each loser was "away", having no page open


def _spread_over_the_month(learner: User) -> None:
    """Dates back today's games for one, so that they do not dwarf the other days. The learner's solos tell a story."""
    today = Game.objects.filter(created_at__date=timezone.localdate())
    games = [*today.exclude(award=None), *today.filter(mode=SOLO.name).exclude(seats__user=learner)]
    for number, game in enumerate(sorted(games, key=lambda game: game.created_at)):
        date_back(game, days := 18 - number % 18)
        Award.objects.filter(game=game).update(awarded_at=F("awarded_at") - timedelta(days=days))
    for user_id in set(Award.objects.values_list("user", flat=True)):
        tallies.rebuild(user_id)


def _play_secret_duel(pair: list[User], random: Random) -> None:
    played = Format.requested(SECRET.name, digits(4))
    game = seat_players(ROOM_MATCH, *(user.pk for user in pair), format=played)
    for user in pair:
        game = play.set_secret(game.pk, Player(user.pk), played.rules.draw(random))
    while (seat := game.position.to_move) is not None:
        name = pair[seat].username
        code = hunter.choose(STRENGTHS[name], played.rules, game.position.clues(seat), seed=name)
        game = play.guess(game.pk, Player(pair[seat].pk), code, game.turn)


def _play_past_dailies(user: User, random: Random) -> None:
    """Gives the archive a streak up to yesterday, a gap, and a day that was made up late."""
    for days_ago in (12, 11, 10, 8, 6, 5, 4, 3, 2, 1):
        if (day := Daily.today() - timedelta(days=days_ago)) < FIRST_DAY:
            continue
        _solve(game := daily.start(Player(user.pk), day), user, random)
        if days_ago != 8:
            date_back(game, days_ago)
            Game.objects.filter(pk=game.pk).update(late=False)


def _solve(game: Game, user: User, random: Random) -> None:
    _solve_as(game, Player(user.pk), random)


def _solve_as(game: Game, player: Player, random: Random) -> None:
    while game.running:
        candidates = Knowledge.of(game.rules, game.position.history)
        code = candidates.space.unpack(candidates.candidates[random.randrange(candidates.count)])
        game = play.guess(game.pk, player, code, game.turn)


def _add_events() -> None:
    now, day = timezone.now().replace(minute=0, second=0, microsecond=0), timedelta(days=1)
    Event.objects.create(
        name="Double Days",
        description="Every Arena win counts twice.",
        language="en",
        translations={
            "ja": {"name": "ポイント2倍デー", "description": "アリーナの勝利ポイントが2倍になります。"},
            "zh-hans": {"name": "双倍积分日", "description": "竞技场每场胜利都得双倍积分。"},
            "zh-hant": {"name": "雙倍積分日", "description": "競技場每場勝利都得雙倍積分。"},
            "ko": {"name": "포인트 2배 데이", "description": "아레나 승리 포인트가 2배가 돼요."},
        },
        multiplier=2,
        starts_at=now,
        ends_at=now + 2 * day,
    )
    later = {"starts_at": now + 5 * day, "ends_at": now + 6 * day}
    weekly.repeat_weekly(Event.objects.create(name="Deep End", multiplier=5, lowest_level=7, **later))
    Bulletin.objects.create(
        name="A tournament every day",
        description="Five minutes, and trophies for the first three.",
        language="en",
        translations={
            "ja": {"name": "毎日、大会を開催中", "description": "5分間の勝負です。上位3人はトロフィーを獲得できます。"},
            "zh-hans": {"name": "每天都有锦标赛", "description": "限时 5 分钟，前三名可获得奖杯。"},
            "zh-hant": {"name": "每天都有錦標賽", "description": "限時 5 分鐘，前三名可獲得獎盃。"},
            "ko": {"name": "매일 열리는 대회", "description": "5분 승부, 상위 3명에게 트로피를 드려요."},
        },
        link="/races/#tournaments",
        starts_at=now,
        ends_at=now + 7 * day,
    )
