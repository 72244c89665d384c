"""Fills the demo: its six players and their past, and then all that the other modules here add."""

import secrets
from datetime import timedelta
from random import Random

from django.contrib.auth.hashers import make_password
from django.db import transaction
from django.db.models import F
from django.utils import timezone

from accounts import friends
from accounts.models import Report, User
from accounts.players import Player
from arena import play as arena
from arena import tallies
from arena.models import Award
from arena.tallies import GAMES_IN_MEAN
from games import backlog, store
from games.codes import joining, links
from games.daily import modes as daily
from games.daily.days import FIRST_DAY
from games.daily.models import Daily
from games.engine import CLASSIC, digits
from games.models import Game, Seat
from games.practice.modes import SOLO
from hitblow_site.pages.demo.crowd import fill_the_month
from hitblow_site.pages.demo.events import add_bulletin, add_events
from hitblow_site.pages.demo.matches import STRENGTHS, play_matches, play_secret_duel
from hitblow_site.pages.demo.playing import date_back, solve
from hitblow_site.pages.demo.progress import practise
from hitblow_site.pages.demo.puzzles import solve_puzzles
from hitblow_site.pages.demo.races import hold_races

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
    play_secret_duel([one, other], random)
    play_matches(list(players.values()), random)
    for user in players.values():
        for level in [4] * GAMES_IN_MEAN + [random.randint(3, 6) for _ in range(2)]:
            solve(arena.start(user, digits(level)), random)
        for _ in range(6):
            solve(store.create(SOLO, CLASSIC, [Seat(user=user)]), random)
    _spread_over_the_month(one)
    add_events()
    add_bulletin()
    for user in players.values():
        solve(arena.start(user, digits(random.randint(3, 5))), random)
        if user != one:
            solve(daily.start(Player(user.pk)), random)
    _play_past_dailies(one, random)
    solve_puzzles(list(players.values()), random)
    hold_races(list(players.values()), random)
    code = links.create(Player(one.pk), CLASSIC, CLASSIC.draw(random))
    for name, days_ago in {"oliver": 2, "小明": 1, "mei": 0}.items():
        solve(game := joining.join(code, Player(players[name].pk)), random)
        date_back(game, days_ago)
    for game_id in set(Seat.objects.finished().filter(user__in=[one, other]).values_list("game", flat=True)):
        backlog.analyse(game_id)  # the running site analyses everyone else's games, which would lengthen the wait here
    fill_the_month(random)
    return passwords


def _spread_over_the_month(learner: User) -> None:
    """Dates back today's games for one, so that they do not dwarf the other days. The learner's solos tell a story."""
    today = Game.objects.filter(created_at__date=timezone.localdate())
    games = [*today.exclude(award=None), *today.filter(mode=SOLO.name).exclude(seats__user=learner)]
    for number, game in enumerate(sorted(games, key=lambda game: game.created_at)):
        date_back(game, days := 18 - number % 18)
        Award.objects.filter(game=game).update(awarded_at=F("awarded_at") - timedelta(days=days))
    for user_id in set(Award.objects.values_list("user", flat=True)):
        tallies.rebuild(user_id)


def _play_past_dailies(user: User, random: Random) -> None:
    """Gives the archive a streak up to yesterday, a gap, and a day that was made up late."""
    for days_ago in (12, 11, 10, 8, 6, 5, 4, 3, 2, 1):
        if (day := Daily.today() - timedelta(days=days_ago)) < FIRST_DAY:
            continue
        solve(game := daily.start(Player(user.pk), day), random)
        if days_ago != 8:
            date_back(game, days_ago)
            Game.objects.filter(pk=game.pk).update(late=False)
