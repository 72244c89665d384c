"""Who has a socket open, as rows that every process can read."""

from collections import Counter
from collections.abc import Container, Sequence

from django.conf import settings
from django.db.models import Count, Exists, OuterRef
from django.utils.translation import gettext_lazy as _

from accounts.models import Connection
from hitblow_site.base.background.heartbeat import PROCESS
from hitblow_site.base.db.compiled import Param
from hitblow_site.base.db.json_ids import JsonIds
from hitblow_site.base.models import Heartbeat
from hitblow_site.base.realtime.announce import announce_all
from hitblow_site.base.web.refusals import RateLimited


def user_group(user_id: int) -> str:
    return f"user.{user_id}"


def nudge(*user_ids: int | None) -> None:
    """Tells these players' pages that their lobby state has changed."""
    announce_all((user_group(user_id), {"type": "nudge"}) for user_id in user_ids if user_id)


def is_online(user_field: str = "pk") -> Exists:
    return Exists(Connection.objects.live().filter(user=OuterRef(user_field)))


def is_online_since(alive_since: Param) -> Exists:
    """`is_online` for a compiled query, which is given the oldest heartbeat that still counts."""
    alive = Heartbeat.objects.filter(at__gt=alive_since).values("process")
    return Exists(Connection.objects.filter(user=OuterRef("pk"), process__in=alive))


def has_lobby(user_field: str) -> Exists:
    return Exists(Connection.objects.live().filter(user=OuterRef(user_field), group__startswith="user."))


def count_online() -> int:
    return Connection.objects.live().values("user").distinct().count()


def arrive(connections: Sequence[Connection]) -> list[RateLimited | None]:
    """Stores new sockets, but for those of a player who has too many."""
    ids = JsonIds(each.pk for each in connections)
    theirs = Connection.objects.live().filter(user__in=JsonIds(each.user_id for each in connections))
    counts = Counter(dict(theirs.exclude(pk__in=ids).values_list("user").annotate(Count("pk"))))
    refusals: list[RateLimited | None] = []
    for connection in connections:
        counts[connection.user_id] += 1
        too_many = settings.RATE_LIMITS_ON and counts[connection.user_id] > settings.MAX_SOCKETS_PER_PLAYER
        refusals.append(RateLimited(_("You have too many tabs open. Close some and reload.")) if too_many else None)
    welcome = [each for each, refusal in zip(connections, refusals, strict=True) if not refusal]
    Connection.objects.bulk_create(welcome, ignore_conflicts=True)
    return refusals


def leave(connection_ids: Sequence[str]) -> list[None]:
    Connection.objects.filter(pk__in=JsonIds(connection_ids)).delete()
    return [None] * len(connection_ids)


def sweep(local: Container[str]) -> None:
    """Deletes this process's rows that are not in `local`: sockets that closed while the database was down."""
    stored = Connection.objects.filter(process=PROCESS).values_list("pk", flat=True)
    if gone := [pk for pk in stored if pk not in local]:
        leave(gone)
