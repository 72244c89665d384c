"""The public lists of tournaments' editions."""

from typing import Any

from django.db.models import Exists, OuterRef, Prefetch, QuerySet, Subquery
from django.utils import timezone

from arena.races.models import Entrant, Race
from hitblow_site.base.db.compiled import count_of

_ENTRANTS = Entrant.objects.filter(race=OuterRef("pk"))


def coming() -> QuerySet[Any]:
    """Those that are running or yet to start, the earliest first, each with its number of `players`."""
    return _editions().filter(over=False, ends_at__gt=timezone.now()).order_by("starts_at", "pk")


def past() -> QuerySet[Any]:
    """Those that anyone played in, the latest first, each with its `players` and its `medalists`."""
    medalists = Entrant.objects.exclude(trophy=None).select_related("user").order_by("trophy")
    held = _editions().filter(Exists(_ENTRANTS), over=True, starts_at__isnull=False)
    return held.prefetch_related(Prefetch("entrants", medalists, "medalists")).order_by("-starts_at", "pk")


def with_players(races: QuerySet[Race]) -> QuerySet[Any]:
    """Gives each race its number of `players`, less those who were struck out."""
    return races.annotate(players=Subquery(count_of(_ENTRANTS.standing())))


def _editions() -> QuerySet[Any]:
    return with_players(Race.objects.filter(tournament__isnull=False).select_related("tournament"))
