"""Tells a player of something that ended without them, on the page where they are or on their next.

A feature declares a `Kind` and calls `send`. The notice travels in the lobby frame, in its reader's language, until
a page reports that it has been read. One from a player whom the reader has blocked is never shown.
"""

from collections.abc import Collection, Iterator
from dataclasses import dataclass
from datetime import timedelta
from typing import TYPE_CHECKING, Any

from django.utils import timezone

from accounts import avatars, friends
from accounts.presence import nudge
from games.matches.models import Notice
from hitblow_site.base.db.json_ids import JsonIds

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise

KINDS: dict[str, "Kind"] = {}


@dataclass(frozen=True)
class Kind:
    """Making one registers it, so it belongs in a module that is imported at start-up."""

    name: str
    """As it is stored, and as the API spells it."""
    text: "StrOrPromise"
    """%(name)s in it stands for the sender's name."""
    button: "StrOrPromise" = ""
    """The label of the notice's link."""
    lasts: timedelta = timedelta(days=7)
    """How long it is worth showing."""
    calls: bool = False
    """The reader's page follows the link by itself, unless that would interrupt them."""
    one_per_link: bool = False
    """It replaces only a notice with the same link."""

    def __post_init__(self) -> None:
        if KINDS.setdefault(self.name, self) is not self:
            raise ValueError(f"There is already a kind of notice named {self.name!r}.")


def send(kind: Kind, *readers: int, sender: int | None = None, link: str = "") -> None:
    """Replaces any unread notice of this kind from this sender. A page at `link` must tell the same news itself."""
    earlier = Notice.objects.filter(reader__in=JsonIds(readers), kind=kind.name, sender=sender)
    (earlier.filter(link=link) if kind.one_per_link else earlier).delete()
    expires_at = timezone.now() + kind.lasts
    Notice.objects.bulk_create(
        Notice(reader_id=reader, kind=kind.name, sender_id=sender, link=link, expires_at=expires_at)
        for reader in readers
    )
    nudge(*readers)


def withdraw(readers: Collection[int], *kinds: Kind) -> None:
    """Deletes the unread notices that the reader's own action has overtaken."""
    Notice.objects.filter(reader__in=JsonIds(readers), kind__in=[kind.name for kind in kinds]).delete()


def mark_read(reader: int, notice_id: int) -> None:
    Notice.objects.filter(reader=reader, pk=notice_id).delete()
    nudge(reader)


def unread(readers: Collection[int]) -> Iterator[tuple[int, dict[str, Any]]]:
    """Each reader's notices, oldest first and without their words, in one query."""
    notices = Notice.objects.filter(
        friends.unblocked(receiver="reader"), reader__in=JsonIds(readers), kind__in=KINDS, expires_at__gt=timezone.now()
    )
    rows = notices.order_by("pk").values_list("reader", "pk", "kind", "sender", "sender__username", "link")
    for reader, notice_id, kind, sender, name, link in rows:
        avatar = avatars.of_user(sender) if sender else None
        yield reader, {"id": notice_id, "kind": kind, "name": name, "avatar": avatar, "link": link}


def in_words(notice: dict[str, Any]) -> dict[str, Any]:
    """Adds the words, in the active language. The name stays apart, so that a page can keep it from translators."""
    kind = KINDS[notice["kind"]]
    return notice | {"text": str(kind.text), "button": str(kind.button), "calls": kind.calls}


def export(reader: int) -> list[dict[str, Any]]:
    """For the reader's copy of their data."""
    notices = Notice.objects.filter(friends.unblocked(receiver="reader"), reader=reader).order_by("pk")
    return [dict(row) for row in notices.values("kind", "sender__username", "link", "created_at")]


def forget_old_notices() -> None:
    Notice.objects.filter(expires_at__lte=timezone.now()).delete()
