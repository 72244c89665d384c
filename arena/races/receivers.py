from datetime import datetime
from typing import Any

from django.dispatch import receiver

from accounts.models import User
from accounts.signals import account_closed, guest_claimed
from arena.races import clock, fair_play, ownership, sprints, tournaments
from arena.races.models import Race
from hitblow_site.base.background.heartbeat import site_resumed


@receiver(site_resumed)
def give_time_back(since: datetime, **kwargs: Any) -> None:
    tournaments.call_off_missed(since)
    clock.make_up_for_outage(since)


@receiver(clock.race_ended)
def keep_results(race: Race, **kwargs: Any) -> None:
    """A hosted race needs nothing: its results count nowhere else."""
    if race.is_sprint:
        sprints.record(race)
    elif race.tournament_id:
        tournaments.finish(race)
    else:
        return
    fair_play.flag_too_fast(race)


@receiver(guest_claimed)
def hand_over_places(user: User, guest: str, **kwargs: Any) -> None:
    ownership.hand_over(guest, user)
    sprints.hand_over(guest, user)


@receiver(account_closed)
def part_with_races(user: User, **kwargs: Any) -> None:
    ownership.part_with(user)
