"""Sprints: starting one, recording its result, and keeping the leaderboards' rows true."""

from collections.abc import Iterable

from django.conf import settings
from django.db import IntegrityError, transaction
from django.utils import timezone

from accounts.leaderboard import Leaderboard
from accounts.models import User
from accounts.players import Player
from arena.models import Total
from arena.races import clock, fair_play
from arena.races.models import Race, Sprint, SprintBest

MINUTES = 3


def open_race(player: Player) -> Race | None:
    """The race of the sprint that the player is in the middle of."""
    race = Race.objects.filter(sprint__in=Sprint.objects.of(player).filter(week="")).first()
    if race:
        clock.end_if_due(race)
    return race if race and not race.over else None


def start(player: Player, replace: str = "") -> Race:
    """The player's open sprint, or a new one. If `replace` is the open one's id, that ends with the points it has."""
    while True:
        if race := open_race(player):
            if race.pk != replace:
                return race
            clock.end(race)
        try:
            return _create(player)
        except IntegrityError:
            if not open_race(player):  # which another tap would have made
                raise


def record(race: Race) -> None:
    """Keeps the result of a sprint that has just ended."""
    assert race.ends_at
    sprint, entrant = Sprint.objects.get(race=race), race.entrants.get()
    sprint.points, sprint.solved, sprint.week = entrant.points, entrant.solved, Total.week_of(race.ends_at)
    sprint.save(update_fields=["points", "solved", "week"])
    if sprint.user_id and sprint.points:
        _tally(sprint.user_id, [sprint.week])


@transaction.atomic
def set_struck(sprint: Sprint, struck: bool) -> bool:
    """Takes a sprint out of its player's bests, or puts it back. False if it was so already."""
    changed = Sprint.objects.filter(pk=sprint.pk, struck=not struck).update(struck=struck)
    sprint.refresh_from_db()
    if changed and sprint.user_id and sprint.week:
        _tally(sprint.user_id, [sprint.week])
    return bool(changed)


def hand_over(guest: str, user: User) -> None:
    """Gives a guest's sprints to an account, once it has their places. If both have one open, the guest's ends."""
    theirs = Sprint.objects.of(Player(guest=guest))
    if open_race(Player(user.pk)) and (race := open_race(Player(guest=guest))):
        clock.end(race)
    scored = theirs.filter(points__gt=0)
    weeks, races = set(scored.values_list("week", flat=True)), list(Race.objects.filter(sprint__in=scored))
    if theirs.update(user=user, guest=""):
        _tally(user.pk, weeks)
    for race in races:
        fair_play.flag_too_fast(race)


def leaderboard(period: str) -> Leaderboard:
    return Leaderboard("-points", SprintBest.objects.filter(period=period), SprintBest.objects.none())


@transaction.atomic
def _create(player: Player) -> Race:
    race = Race.objects.create(is_sprint=True, minutes=MINUTES, capacity=1, locked=True)
    Sprint.objects.create(race=race, user_id=player.user_id, guest=player.guest)
    race.entrants.create(user_id=player.user_id, guest=player.guest)
    clock.start(race, timezone.now() + settings.RACE_COUNTDOWN)
    Race.objects.filter(pk=race.pk).update(expires_at=race.created_at + settings.SPRINT_RETENTION)
    return race


def _tally(user_id: int, weeks: Iterable[str]) -> None:
    """Works out an account's best again, for all time and for these weeks."""
    own = Sprint.objects.filter(user=user_id)
    own.order_by("pk").select_for_update(no_key=True).first()  # so that two tallies of one account take turns
    for period, among in [(Total.ALL_TIME, own), *((week, own.filter(week=week)) for week in weeks)]:
        if points := among.best():
            SprintBest.objects.update_or_create(user_id=user_id, period=period, defaults={"points": points})
        else:
            SprintBest.objects.filter(user=user_id, period=period).delete()
