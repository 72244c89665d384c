"""What the site holds about a player, as one JSON file. It leaves out secrets, and what others did in confidence."""

import tempfile
from collections.abc import Iterator
from operator import attrgetter
from typing import IO, Any

from allauth.account.models import EmailAddress
from allauth.mfa.models import Authenticator
from allauth.socialaccount.models import SocialAccount
from django.contrib.auth.decorators import login_required
from django.core.serializers.json import DjangoJSONEncoder
from django.db.models import F, QuerySet
from django.http import FileResponse, HttpResponseBase
from django.shortcuts import redirect
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts import friends
from accounts.models import User
from accounts.players import Player, SignedInRequest
from accounts.proof import needs_proof
from arena.races import ownership as races
from games import store
from games.codes.models import Attempt, SetCode
from games.matches import notices
from games.matches.models import QueueEntry, Rating
from games.models import Analysis
from games.snapshot import snapshot
from games.training.mistakes.models import Mistake
from games.training.puzzles.models import PuzzleRating
from hitblow_site.base.db.batches import MOST_IN_A_BATCH
from hitblow_site.base.web import limits
from hitblow_site.base.web.slow_work import SingleFile
from hitblow_site.pages import dismissals
from hitblow_site.pages.models import messages_from

EXPORTS = SingleFile(backlog=8)

ANALYSIS_FIELDS = ["kind", "skill", "luck", "ruled_out", "ruled_out_poor", "par"]
MISTAKE_FIELDS = ["number", "skill", "due_at", "misses", "cleared_at"]
CODE_FIELDS = ["id", "answer", "symbols", "repeats", "language", "players", "closed", "created_at"]
ATTEMPT_FIELDS = ["code", "reply", "listed", "created_at"]
RATING_FIELDS = ["mean", "deviation", "matches", "established", "played_at"]
PUZZLE_FIELDS = ["mean", "deviation", "played", "solved", "run", "best_run"]
ACCOUNT_FIELDS = [
    *("id", "username", "email", "language", "theme", "date_joined", "last_login", "is_staff", "is_superuser"),
    *("is_active", "hidden_from_boards", "must_rename", "barred_name_keys"),
]


@never_cache
@require_safe
@login_required
def download(request: SignedInRequest) -> HttpResponseBase:
    if needs_proof(request):  # by way of a page, or the password form would stay on the screen under the download
        return redirect("my_data")
    limits.spend("exports", request.user.pk)
    with EXPORTS.turn():
        file = _write(request.user)
    return FileResponse(file, as_attachment=True, filename="hitblow-data.json")


def _write(user: User) -> IO[bytes]:
    """Writes to a temporary file, row by row, so that memory stays bounded and a slow download holds no connection."""
    encode = DjangoJSONEncoder(ensure_ascii=False).encode
    file = tempfile.TemporaryFile()  # noqa: SIM115  (the response closes it)
    for number, (name, value) in enumerate(_data_of(user).items()):
        file.write(f"{',' if number else '{'}\n{encode(name)}: ".encode())
        if isinstance(value, dict | None):
            file.write(encode(value).encode())
            continue
        rows = value.iterator() if isinstance(value, QuerySet) else value
        file.write(b"[")
        file.writelines(f"{',' if place else ''}\n {encode(row)}".encode() for place, row in enumerate(rows))
        file.write(b"]")
    file.write(b"\n}\n")
    file.seek(0)
    return file


def _data_of(user: User) -> dict[str, Any]:
    lists = {
        "email_addresses": EmailAddress.objects.filter(user=user).values("email", "verified", "primary"),
        "linked_accounts": SocialAccount.objects.filter(user=user).values("provider", "uid", "extra_data"),
        "two_step": Authenticator.objects.filter(user=user).values("type", "created_at", "last_used_at"),
        "friends": friends.friends_of(user).values_list("username", flat=True),
        "requests_sent": friends.asked_by(user).values_list("username", flat=True),
        "requests_received": friends.asking(user).values_list("username", flat=True),
        "blocked": user.blocks_sent.values_list("receiver__username", flat=True),
        "reports_made": user.reports_sent.values(
            "receiver__username", "reported_name", "reason", "details", "created_at"
        ),
        "contact_messages": messages_from(user).values("email", "text", "created_at"),
        "announcements_dismissed": dismissals.export(user),
        "notices": notices.export(user.pk),
        "rooms": user.rooms.values("code", "turn_seconds", "variant", "digits", "game"),
        "analyses": Analysis.objects.filter(seat__user=user).values(*ANALYSIS_FIELDS, game=F("seat__game")),
        "mistakes": Mistake.objects.filter(seat__user=user).values(*MISTAKE_FIELDS, game=F("seat__game")),
        "codes_set": SetCode.objects.filter(user=user).values(*CODE_FIELDS),
        "codes_played": Attempt.objects.filter(user=user).values(*ATTEMPT_FIELDS, game=F("seat__game")),
        "awards": user.awards.values("game", "level", "multiplier", "event_name", "points", "awarded_at", "voided"),
        "totals": user.totals.values("period", "points"),
        "level_records": user.level_records.values("level", "best", "games", "mean", "played_at"),
        **races.export(user),
    }
    return {
        "account": {name: getattr(user, name) for name in ACCOUNT_FIELDS},
        "rating": Rating.objects.filter(user=user).values(*RATING_FIELDS).first(),
        "search": QueueEntry.objects.filter(user=user).values("since").first(),
        "puzzle_rating": PuzzleRating.objects.filter(user=user).values(*PUZZLE_FIELDS).first(),
        **lists,
        "games": _games_of(user),
    }


def _games_of(user: User) -> Iterator[dict[str, Any]]:
    """The games, oldest first, as snapshots, which keep the answer of a running game to themselves."""
    ids = list(user.seats.order_by("game__created_at").values_list("game", flat=True))
    for start in range(0, len(ids), MOST_IN_A_BATCH):
        for game in sorted(store.load_many(ids[start : start + MOST_IN_A_BATCH]), key=attrgetter("created_at")):
            if seat := game.seat_of(Player(user.pk)):
                yield {"started_at": game.created_at, "ended_at": game.ended_at, "seat": seat.index, **snapshot(game)}
