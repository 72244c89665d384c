"""Who is playing: an account, or a guest."""

import secrets
from dataclasses import dataclass
from functools import cache
from typing import Self, TypeVar

from django.db import models
from django.http import HttpRequest
from django.utils.translation import gettext as _

from accounts import names, spelling
from accounts.models import User, is_unconfirmed
from hitblow_site.base.db.compiled import CompiledObjects, Param
from hitblow_site.base.web import limits
from hitblow_site.base.web.refusals import NotFound, SignInRequired

GUEST = "guest"
"""The session entry that holds a guest's token. Unlike the session's own key, it survives signing in."""


class SignedInRequest(HttpRequest):
    """What a view behind login_required gets."""

    user: User


@dataclass(frozen=True)
class Player:
    """With neither field, a visitor who has not played yet."""

    user_id: int | None = None
    guest: str = ""

    @classmethod
    def of(cls, request: HttpRequest) -> Self:
        if request.user.is_authenticated:
            return cls(request.user.pk)
        return cls(guest=request.session.get(GUEST, ""))

    @classmethod
    def enrol(cls, request: HttpRequest) -> Self:
        """As `of`, but a visitor becomes a guest. Playing also renews the session."""
        request.session.modified = True
        if not request.user.is_authenticated:
            request.session.setdefault(GUEST, secrets.token_urlsafe(16))
        return cls.of(request)


Row = TypeVar("Row", bound=models.Model)


class PlayerRows(models.QuerySet[Row]):
    """For a model whose rows each belong to a `user` or to a `guest`."""

    def of(self, player: Player) -> Self:
        """A visitor who has not played yet owns none, although rows that are nobody's have neither field too."""
        if player.user_id:
            return self.filter(user=player.user_id)
        return self.filter(guest=player.guest).exclude(guest="")


def require_user(request: HttpRequest) -> User:
    if not request.user.is_authenticated:
        raise SignInRequired(_("Sign in to do that."))
    return request.user


def find_user(name: str) -> User:
    for user in _by_name().all(key=names.key_of(spelling.plain(name))):
        return user
    raise NotFound(_("There is no player with that name."))


@cache
def _by_name() -> CompiledObjects[User]:
    """Made at its first use, because models import this module."""
    return CompiledObjects(User.objects.filter(name_key=Param("key")).exclude(is_unconfirmed()))


def spend_limit(request: HttpRequest, name: str) -> None:
    """Spends the pair of limits `name`_by_player and `name`_by_address."""
    player = Player.of(request)
    if player != Player():
        limits.spend(f"{name}_by_player", player)
    limits.spend(f"{name}_by_address", limits.address_of(request))
