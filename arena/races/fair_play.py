"""Flags a pace that no person keeps up, where strangers compete: in tournaments and on the sprint leaderboards."""

from collections import defaultdict

from arena.models import Flag
from arena.races.models import Race
from games.engine import Reason
from games.models import Game

CODES_WEIGHED = 8
SECONDS_A_CODE = 4
"""A code takes four or five guesses, so this is under a second to read a score, reason and type. Luck makes one
solve as quick, but not a run of them."""


def flag_too_fast(race: Race) -> None:
    """Raises a flag for each account whose quickest run of solves in a finished race is beyond a person's."""
    heading = "Sprint" if race.is_sprint else f"Tournament {race.pk}"
    for user_id, seconds in _solving_times(race).items():
        runs = range(len(seconds) - CODES_WEIGHED + 1)
        quickest = min((sum(seconds[first : first + CODES_WEIGHED]) for first in runs), default=float("inf"))
        waiting = Flag.objects.filter(user=user_id, closed=False, evidence__startswith=heading)
        if quickest < CODES_WEIGHED * SECONDS_A_CODE and not waiting.exists():
            lines = [
                f"{heading}: {CODES_WEIGHED} solves in a row took {quickest:.0f} s, of {len(seconds)} in all.",
                f"Seconds for each: {', '.join(f'{each:.1f}' for each in seconds)}",
                f"Results: {race.get_absolute_url()}",
            ]
            Flag.objects.create(user_id=user_id, evidence="\n".join(lines))


def _solving_times(race: Race) -> dict[int, list[float]]:
    """By account, in the order of play."""
    suspects = race.entrants.filter(user__isnull=False, solved__gte=CODES_WEIGHED)
    solves = Game.objects.filter(round__entrant__in=suspects, reason=Reason.SOLVED).order_by("round__number")
    times = defaultdict(list)
    for user_id, dealt_at, solved_at in solves.values_list("round__entrant__user", "created_at", "ended_at"):
        assert solved_at
        times[user_id].append((solved_at - dealt_at).total_seconds())
    return times
