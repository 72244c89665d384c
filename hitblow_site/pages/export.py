"""Everything that the site holds about a player, as one JSON file."""

from typing import Any

from allauth.account.models import EmailAddress
from allauth.socialaccount.models import SocialAccount
from django.contrib.auth.decorators import login_required
from django.http import HttpResponse, JsonResponse
from django.shortcuts import redirect
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts import friends
from accounts.models import User
from accounts.players import Player, SignedInRequest
from accounts.proof import needs_proof
from games import store
from games.matches import notices
from games.matches.models import Rating
from games.snapshot import snapshot
from hitblow_site.base.web import limits
from hitblow_site.pages.models import messages_from

ACCOUNT_FIELDS = ["username", "email", "language", "theme", "date_joined", "last_login", "hidden_from_boards"]


@never_cache
@require_safe
@login_required
def download(request: SignedInRequest) -> HttpResponse:
    if needs_proof(request):  # by way of a page, or the password form would stay on the screen under the download
        return redirect("my_data")
    limits.spend("exports", request.user.pk)
    return JsonResponse(
        _data_of(request.user),
        json_dumps_params={"ensure_ascii": False, "indent": 1},
        headers={"Content-Disposition": 'attachment; filename="hitblow-data.json"'},
    )


def _data_of(user: User) -> dict[str, Any]:
    lists = {
        "email_addresses": EmailAddress.objects.filter(user=user).values("email", "verified", "primary"),
        "linked_accounts": SocialAccount.objects.filter(user=user).values("provider", "uid", "extra_data"),
        "friends": friends.friends_of(user).values_list("username", flat=True),
        "requests_sent": friends.asked_by(user).values_list("username", flat=True),
        "requests_received": friends.asking(user).values_list("username", flat=True),
        "blocked": user.blocks_sent.values_list("receiver__username", flat=True),
        "reports_made": user.reports_sent.values(
            "receiver__username", "reported_name", "reason", "details", "created_at"
        ),
        "contact_messages": messages_from(user).values("email", "text", "created_at"),
        "notices": notices.export(user.pk),
        "awards": user.awards.values("game", "level", "multiplier", "event_name", "points", "awarded_at", "voided"),
        "totals": user.totals.values("period", "points"),
        "level_records": user.level_records.values("level", "best", "games", "mean", "played_at"),
    }
    return {
        "account": {name: getattr(user, name) for name in ACCOUNT_FIELDS},
        "rating": Rating.objects.filter(user=user).values("mean", "deviation", "matches", "established").first(),
        **{name: list(rows) for name, rows in lists.items()},
        "games": _games_of(user),
    }


def _games_of(user: User) -> list[dict[str, Any]]:
    """As snapshots, which keep the answer of a running game to themselves."""
    ids = list(user.seats.values_list("game", flat=True))
    games = [game for start in range(0, len(ids), 500) for game in store.load_many(ids[start : start + 500])]
    return [
        {"started_at": game.created_at, "ended_at": game.ended_at, "seat": seat.index, **snapshot(game)}
        for game in sorted(games, key=lambda game: game.created_at)
        if (seat := game.seat_of(Player(user.pk)))
    ]
