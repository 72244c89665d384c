"""An account's trophies from tournaments."""

from collections import Counter
from typing import Any

from django.core.cache import caches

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
    return caches["process"].get_or_set(f"trophies:{user_id}:{stamp}", lambda: _of(user_id), KEPT_SECONDS)


def _of(user_id: int | None) -> dict[str, Any]:
    won = Entrant.objects.filter(user=user_id, trophy__isnull=False).order_by("-race__starts_at")
    rows = list(won.values_list("trophy", "race", "race__tournament__name", "race__starts_at"))
    return {"counts": sorted(Counter(place for place, *_rest in rows).items()), "latest": rows[:LISTED]}
