"""Friendships and blocks. Every action is safe to repeat, and tells both players' pages."""

from collections.abc import Iterator
from contextlib import contextmanager
from enum import StrEnum

from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils.translation import gettext as _

from accounts.models import Block, Friendship, User
from accounts.presence import nudge
from hitblow_site.base.web import limits
from hitblow_site.base.web.refusals import BadInput, NotAllowed, NotFound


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
    if friendship := Friendship.objects.between(user.pk, other.pk).first():
        if friendship.accepted:
            return Relationship.FRIEND
        return Relationship.SENT if friendship.sender_id == user.pk else Relationship.RECEIVED
    return (
        Relationship.BLOCKING if Block.objects.filter(sender=user, receiver=other).exists() else Relationship.STRANGER
    )


def are_friends(one: int, other: int) -> bool:
    return Friendship.objects.between(one, other).filter(accepted=True).exists()


def friends_of(user: User) -> QuerySet[User]:
    accepted = Friendship.objects.filter(accepted=True)
    return User.objects.filter(
        Q(pk__in=accepted.filter(sender=user).values("receiver"))
        | Q(pk__in=accepted.filter(receiver=user).values("sender"))
    )


def circle_of(user: User) -> list[int]:
    """The player and their friends."""
    return [user.pk, *friends_of(user).values_list("pk", flat=True)]


def asking(user: User) -> QuerySet[User]:
    """Those whose requests await `user`'s answer."""
    return User.objects.filter(friendships_sent__receiver=user, friendships_sent__accepted=False, is_active=True)


def asked_by(user: User) -> QuerySet[User]:
    return User.objects.filter(friendships_received__sender=user, friendships_received__accepted=False)


def request(user: User, other: User) -> None:
    """If `other` has asked already, the two requests make one friendship."""
    limits.spend("friend_requests", user.pk)
    with _between(user, other):
        if not other.is_active or Block.objects.between(user.pk, other.pk).exists():
            raise NotAllowed(_("You cannot send this player a friend request."))
        if not Friendship.objects.filter(sender=other, receiver=user).update(accepted=True):
            Friendship.objects.get_or_create(sender=user, receiver=other)


def accept(user: User, other: User) -> None:
    with _between(user, other):
        Friendship.objects.filter(sender=other, receiver=user).update(accepted=True)
        if not are_friends(user.pk, other.pk):
            raise NotFound(_("That request has been withdrawn."))


def remove(user: User, other: User) -> None:
    """Declines a request, cancels one, or ends a friendship."""
    with _between(user, other):
        Friendship.objects.between(user.pk, other.pk).delete()


def block(user: User, other: User) -> None:
    with _between(user, other):
        Friendship.objects.between(user.pk, other.pk).delete()
        Block.objects.get_or_create(sender=user, receiver=other)


def unblock(user: User, other: User) -> None:
    Block.objects.filter(sender=user, receiver=other).delete()


@contextmanager
def _between(user: User, other: User) -> Iterator[None]:
    if user == other:
        raise BadInput(_("That player is you."))
    with transaction.atomic():
        User.objects.lock(user.pk, other.pk)
        yield
        nudge(user.pk, other.pk)
