"""An account's trophies from tournaments."""

from collections import Counter
from typing import Any

from django.core.cache import caches
from django.utils.translation import get_language

from arena.races.models import Entrant
from hitblow_site.pages.profile.subject import Subject

LISTED = 5
KEPT_SECONDS = 60
"""A trophy that is won or lost shows at once, and a tournament's new name after this long."""


def read(subject: Subject) -> dict[str, Any] | None:
    """How many there are of each place, and the latest. They cost a query only when they are not in the cache."""
    if not (subject.account and (stamp := subject.account.trophy_stamp)):
        return None
    user_id = subject.player.user_id
    key = f"trophies:{user_id}:{stamp}:{get_language()}"
    return caches["process"].get_or_set(key, lambda: _of(user_id), KEPT_SECONDS)


def _of(user_id: int | None) -> dict[str, Any]:
    won = Entrant.objects.filter(user=user_id, trophy__isnull=False).order_by("-race__starts_at")
    rows = [
        (each.trophy, each.race_id, each.race.title, each.race.starts_at)
        for each in won.select_related("race__tournament")
    ]
    return {"counts": sorted(Counter(place for place, *_rest in rows).items()), "latest": rows[:LISTED]}
