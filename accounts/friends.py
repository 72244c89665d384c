"""Friendships and blocks. Every action is safe to repeat, and tells both players' pages.

Nothing from a blocked player reaches the blocker, and the block is not revealed. So what they send is accepted as
usual, and is left out where it is read: by `unblocked` in a query, and by `blocks_between` elsewhere.
"""

from collections.abc import Collection, Iterator
from contextlib import contextmanager
from enum import StrEnum
from functools import cache

from django.db import transaction
from django.db.models import Exists, OuterRef, Q, QuerySet, Subquery
from django.dispatch import Signal
from django.utils.translation import gettext as _

from accounts.models import Block, Friendship, User
from accounts.presence import nudge
from hitblow_site.base.db.compiled import Compiled, Param
from hitblow_site.base.db.json_ids import JsonIds
from hitblow_site.base.web import limits
from hitblow_site.base.web.refusals import BadInput, NotAllowed, NotFound

parted = Signal()
"""`user` has dropped `friendship` with `other`, accepted or not. Sent inside the transaction, alike for a block."""


class Relationship(StrEnum):
    """How one player stands toward another. Being blocked is not revealed, and reads as STRANGER."""

    SELF = "self"
    STRANGER = "stranger"
    SENT = "sent"
    RECEIVED = "received"
    FRIEND = "friend"
    BLOCKING = "blocking"


def relationship(user: User, other: User) -> Relationship:
    if user == other:
        return Relationship.SELF
    [(accepted, asker, blocking)] = _ties().rows(user=user.pk, other=other.pk)
    if accepted:
        return Relationship.FRIEND
    if blocking:
        return Relationship.BLOCKING
    if asker:
        return Relationship.SENT if asker == user.pk else Relationship.RECEIVED
    return Relationship.STRANGER


@cache
def _ties() -> Compiled:
    friendship = Friendship.objects.between(Param("user"), Param("other"))
    block = Block.objects.filter(sender=Param("user"), receiver=Param("other"))
    return Compiled.side_by_side([friendship.values("accepted"), friendship.values("sender"), block.values("pk")])


def unblocked(sender: str = "sender", receiver: str = "receiver") -> Q:
    """Keeps the rows whose receiver has not blocked their sender. The arguments name those two fields."""
    return ~Q(Exists(Block.objects.filter(sender=OuterRef(receiver), receiver=OuterRef(sender))))


def blocks_between(user_ids: Collection[int]) -> set[tuple[int, int]]:
    """Each (blocker, blocked) among these players, in one query."""
    blocks = Block.objects.filter(sender__in=JsonIds(user_ids), receiver__in=JsonIds(user_ids))
    return set(blocks.values_list("sender", "receiver"))


def are_friends(one: int, other: int) -> bool:
    return Friendship.objects.between(one, other).filter(accepted=True).exists()


def friends_of(user: User | Param) -> QuerySet[User]:
    accepted = Friendship.objects.filter(accepted=True)
    return User.objects.filter(
        Q(pk__in=accepted.filter(sender=user).values("receiver"))
        | Q(pk__in=accepted.filter(receiver=user).values("sender"))
    )


def circle_of(user: User) -> list[int]:
    """The player and their friends."""
    return [user.pk, *friends_of(user).values_list("pk", flat=True)]


def asking(user: User) -> QuerySet[User]:
    """Those whose requests await `user`'s answer, the latest first: they may be waiting at a room's door."""
    waiting = Friendship.objects.filter(unblocked(), receiver=user, accepted=False)
    asked_at = Subquery(waiting.filter(sender=OuterRef("pk")).values("created_at"))
    return User.objects.filter(pk__in=waiting.values("sender"), is_active=True).order_by(asked_at.desc())


def asked_by(user: User) -> QuerySet[User]:
    return User.objects.filter(friendships_received__sender=user, friendships_received__accepted=False)


def request(user: User, other: User) -> None:
    """If `other` has asked already, the two requests make one friendship."""
    limits.spend("friend_requests", user.pk)
    with _between(user, other):
        if not other.is_active or Block.objects.filter(sender=user, receiver=other).exists():
            raise NotAllowed(_("You cannot send this player a friend request."))
        if not Friendship.objects.filter(sender=other, receiver=user).update(accepted=True):
            Friendship.objects.get_or_create(sender=user, receiver=other)


def accept(user: User, other: User) -> None:
    with _between(user, other):
        Friendship.objects.filter(unblocked(), sender=other, receiver=user).update(accepted=True)
        if not are_friends(user.pk, other.pk):
            raise NotFound(_("That request has been withdrawn."))


def remove(user: User, other: User, seen: str = "") -> None:
    """Declines a request, cancels one, or ends a friendship.

    `seen` is the relationship that the player's page showed, so that an old Decline cannot end a friendship.
    """
    with _between(user, other):
        now = relationship(user, other)
        if now in (Relationship.STRANGER, Relationship.BLOCKING):
            return
        if seen and seen != now:
            raise NotAllowed(_("That page was out of date, so nothing was changed. This is how things stand."))
        _part(user, other)


def block(user: User, other: User) -> None:
    with _between(user, other):
        _part(user, other)
        Block.objects.get_or_create(sender=user, receiver=other)


def unblock(user: User, other: User) -> None:
    Block.objects.filter(sender=user, receiver=other).delete()
    nudge(user.pk)


def _part(user: User, other: User) -> None:
    if friendship := Friendship.objects.between(user.pk, other.pk).first():
        friendship.delete()
        parted.send(Friendship, user=user, other=other, friendship=friendship)


@contextmanager
def _between(user: User, other: User) -> Iterator[None]:
    if user == other:
        raise BadInput(_("That player is you."))
    with transaction.atomic():
        User.objects.lock(user.pk, other.pk)
        yield
        nudge(user.pk, other.pk)
