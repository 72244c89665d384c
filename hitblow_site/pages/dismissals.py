"""Which bulletins a player has dismissed: in a row for an account, and in a cookie for anyone else."""

import re
from collections.abc import Iterable
from typing import Any

from django.conf import settings
from django.db import transaction
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from accounts.models import User
from hitblow_site.pages.models import Bulletin, Dismissals

COOKIE = "dismissed"
MOST_KEPT = 100


@require_POST
def dismiss(request: HttpRequest, bulletin_id: int) -> HttpResponse:
    """It names its bulletin, so a second tap changes nothing. Nor is one that has gone a mistake."""
    response = redirect("home")
    if not Bulletin.objects.filter(pk=bulletin_id).exists():
        return response
    if request.user.is_authenticated:
        add_to_account(request.user, {bulletin_id})
    else:
        ids, age = _spelled(in_cookie(request) | {bulletin_id}), settings.LANGUAGE_COOKIE_AGE
        response.set_cookie(COOKIE, ids, age, secure=settings.HTTPS, httponly=True, samesite="Lax")
    return response


@transaction.atomic
def add_to_account(user: User, ids: set[int]) -> None:
    User.objects.lock(user.pk)  # two devices may dismiss at once
    Dismissals.objects.update_or_create(user=user, defaults={"ids": _spelled(_of_account(user) | ids)})


def in_cookie(request: HttpRequest) -> set[int]:
    return parsed(request.COOKIES.get(COOKIE, ""))


def parsed(ids: str) -> set[int]:
    return set(map(int, re.findall("[0-9]{1,18}", ids)[-MOST_KEPT:]))


def export(user: User) -> QuerySet[Any, Any]:
    """For the player's copy of their data."""
    return Bulletin.objects.filter(pk__in=_of_account(user)).order_by("pk").values("id", "name")


def _of_account(user: User) -> set[int]:
    return parsed(Dismissals.objects.filter(user=user).values_list("ids", flat=True).first() or "")


def _spelled(ids: Iterable[int]) -> str:
    """Keeps the newest that still exist. One that has ended stays, since staff may give it a later end."""
    newest = Bulletin.objects.filter(pk__in=ids).order_by("-pk").values_list("pk", flat=True)[:MOST_KEPT]
    return ".".join(map(str, newest))
