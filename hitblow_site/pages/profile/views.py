from operator import attrgetter
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts import avatars, friends
from accounts.players import Player, find_user
from hitblow_site.pages.profile.account import Account
from hitblow_site.pages.profile.sections import SECTIONS
from hitblow_site.pages.profile.subject import Subject


@require_safe
def profile(request: HttpRequest, name: str) -> HttpResponse:
    player, viewer = find_user(name), request.user
    account = Account.of(player)
    context = _record(Subject(request, Player(player.pk), account)) | {"player": player, "account": account}
    if viewer.is_authenticated and viewer != player:
        context["relationship"] = friends.relationship(viewer, player)
    return render(request, "pages/profile.html", context)


@never_cache
@require_safe
def progress(request: HttpRequest) -> HttpResponse:
    """Shows a guest their own record, and takes an account to its profile with the same filters."""
    if request.user.is_authenticated:
        query = request.GET.urlencode()
        return redirect(request.user.get_absolute_url() + (f"?{query}" if query else ""))
    guest = Player.of(request)
    context = _record(Subject(request, guest)) | {"face": guest.guest and avatars.of_seed(guest.guest)}
    return render(request, "pages/progress.html", context)


def _record(subject: Subject) -> dict[str, Any]:
    """Reads every section. One with nothing to show is listed as still to come, to the player alone."""
    found = {section.name: section.read(subject) for section in SECTIONS}
    empty = sorted((section for section in SECTIONS if not found[section.name]), key=attrgetter("far_off"))
    return found | {
        "subject": subject,
        "streak": subject.dailies.streak,
        "sections": [section for section in SECTIONS if found[section.name]],
        "to_come": [section for section in empty if section.promise] if subject.own else [],
    }
