"""What becomes of races and places in them when players sign in, go away or are erased, and when they grow old."""

from datetime import timedelta
from typing import Any

from django.conf import settings
from django.db.models import Exists, F, OuterRef, Q, QuerySet
from django.db.models.functions import Coalesce
from django.utils import timezone

from accounts.closing import unname_in_log
from accounts.models import User
from accounts.nicknames import NO_GUEST
from accounts.players import Player
from arena.races import clock
from arena.races.models import Entrant, Race, Round, Sprint
from games.models import Seat
from hitblow_site.base.background.ticker import for_each

ID_OUTLASTS_RACE = timedelta(days=1)
"""So that a latecomer is told that the race is over, and not that there is none."""


def hand_over(guest: str, user: User) -> None:
    """Gives a guest's places to an account.

    Where both are in one race, a place that has yet to play yields to the other. If both have played, both stay, so
    that nobody else's rank moves, and the account plays on in its own. The guest's place then loses its nickname,
    since nothing ties it to the account, whose deletion would leave it behind.
    """
    for place in Entrant.objects.of(Player(guest=guest)).select_related("race").order_by("race"):
        place.race.lock()
        theirs, own = Entrant.objects.filter(pk=place.pk), place.race.entrants.filter(user=user)
        if own.exists() and not place.race.over:
            unplayed = {"struck": "", "rounds": None}
            if theirs.filter(**unplayed).delete()[0]:
                continue
            if not place.struck:
                own.filter(**unplayed).delete()
        if own.exists():
            clock.cut_short(theirs)
            theirs.update(nickname="", nickname_key="")
        else:
            theirs.update(user=user, **NO_GUEST)


def part_with(user: User) -> None:
    """Before an account is deleted. Its sprints go. Other results stay, and so does a race that it has started."""
    for race in _lobbies(host=user):
        clock.end(race)
    Race.objects.filter(sprint__user=user).delete()
    not_begun = Q(race__starts_at=None) | Q(race__starts_at__gt=timezone.now())
    user.race_entries.filter(not_begun, race__over=False).delete()
    user.hosted_races.update(name="")
    unname_in_log(user.hosted_races.all(), "a deleted player’s race")


def call_off_stranded_lobbies() -> None:
    """A suspended host cannot start a race, so its players would wait for good."""
    for_each(_lobbies(host__is_active=False), clock.end)


def clean_up_races() -> None:
    now = timezone.now()
    Race.objects.filter(over=True, ends_at__lt=now - ID_OUTLASTS_RACE).exclude(room="").update(room="")
    for_each(Race.objects.filter(expires_at__lt=now).exclude(is_sprint=True, over=False), Race.delete)
    # A guest's games are erased when they have stopped playing, and their nicknames and sprints follow.
    has_games = Exists(Seat.objects.filter(guest=OuterRef("guest")).exclude(guest=""))
    long_ago = now - settings.GUEST_RETENTION
    Entrant.objects.exclude(guest="").filter(~has_games, joined_at__lt=long_ago).update(**NO_GUEST)
    Sprint.objects.exclude(guest="").filter(~has_games, started_at__lt=long_ago).delete()


def export(user: User) -> dict[str, QuerySet[Any, Any]]:
    """For the player's copy of their data."""
    return {
        "races_hosted": user.hosted_races.values("id", "name", "kind", "minutes", "starts_at", "ends_at"),
        "race_entries": user.race_entries.values(
            "race",
            "joined_at",
            "points",
            "solved",
            "scored_at",
            "struck",
            "trophy",
            race_name=Coalesce("race__tournament__name", "race__name"),
        ),
        "race_games": Round.objects.filter(entrant__user=user).values("game", "number", race=F("entrant__race")),
        "sprints": user.sprints.order_by("pk").values("race", "started_at", "points", "solved", "struck"),
        "best_sprints": user.sprint_bests.values("period", "points"),
    }


def _lobbies(**whose: object) -> QuerySet[Race]:
    return Race.objects.filter(over=False, starts_at=None, **whose)
