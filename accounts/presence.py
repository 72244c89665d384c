"""Who has a socket open, as rows that every process can read."""

from collections.abc import Container

from django.conf import settings
from django.db import IntegrityError
from django.db.models import Exists, OuterRef
from django.utils.translation import gettext as _

from accounts.logins import signed_out
from accounts.models import Connection
from hitblow_site.base.background.heartbeat import PROCESS
from hitblow_site.base.realtime.announce import announce
from hitblow_site.base.web.refusals import RateLimited


def user_group(user_id: int) -> str:
    return f"user.{user_id}"


def nudge(*user_ids: int | None) -> None:
    """Tells these players' pages that their lobby state has changed."""
    for user_id in filter(None, user_ids):
        announce(user_group(user_id), {"type": "nudge"})


def is_online(user_field: str = "pk") -> Exists:
    return Exists(Connection.objects.live().filter(user=OuterRef(user_field)))


def has_lobby(user_field: str) -> Exists:
    return Exists(Connection.objects.live().filter(user=OuterRef(user_field), group__startswith="user."))


def count_online() -> int:
    return Connection.objects.live().values("user").distinct().count()


def arrive(connection: Connection) -> None:
    theirs = Connection.objects.live().filter(user=connection.user_id).exclude(pk=connection.pk)
    if settings.RATE_LIMITS_ON and theirs.count() >= settings.MAX_SOCKETS_PER_PLAYER:
        raise RateLimited(_("You have too many tabs open. Close some and reload."))
    try:
        Connection.objects.bulk_create([connection], ignore_conflicts=True)
    except IntegrityError:  # the account was deleted a moment ago
        raise signed_out() from None


def leave(connection: Connection) -> None:
    Connection.objects.filter(pk=connection.pk).delete()


def sweep(local: Container[str]) -> None:
    """Deletes this process's rows that are not in `local`: sockets that closed while the database was down."""
    stored = Connection.objects.filter(process=PROCESS).values_list("pk", flat=True)
    if gone := [pk for pk in stored if pk not in local]:
        Connection.objects.filter(pk__in=gone).delete()
