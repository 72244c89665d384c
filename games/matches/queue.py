"""The queue for random matches. Its entries are rows, and any process's ticker may pair them."""

import math
from collections.abc import Container, Iterator
from contextlib import suppress
from datetime import datetime

from django.conf import settings
from django.db import transaction
from django.db.models import Max, QuerySet
from django.utils import timezone
from django.utils.translation import ngettext

from accounts import presence
from accounts.models import Block, User
from games import clock
from games.matches import absence, notices
from games.matches.models import QueueEntry
from games.matches.modes import RANDOM_MATCH
from games.matches.ratings import rating_of
from games.matches.refusals import QueueBanned
from games.matches.seating import live_match_of, seat_players
from games.models import Result
from games.store import RANDOM
from hitblow_site.base.background.ticker import for_each
from hitblow_site.base.db.json_ids import JsonIds
from hitblow_site.base.web.refusals import Refusal

FIRST_REACH, LAST_REACH = 100, 500
"""How far apart in rating a player will be paired: at once, and just before anyone will do."""


@transaction.atomic
def join(user_id: int) -> str | None:
    """Joining again keeps one's place. A player who is in a match is not queued, and gets its id instead."""
    User.objects.lock(user_id)
    if game_id := live_match_of(user_id):
        return game_id
    _require_no_ban(user_id)
    QueueEntry.objects.bulk_create(
        [QueueEntry(user_id=user_id, rating=rating_of(user_id).value)], ignore_conflicts=True
    )
    notices.withdraw(user_id, absence.SEARCH_ENDED, absence.MATCH_MISSED)
    presence.nudge(user_id)
    return None


def leave(user_id: int) -> None:
    QueueEntry.objects.filter(user=user_id).delete()
    presence.nudge(user_id)


def present() -> QuerySet[QueueEntry]:
    """Only a player with a lobby socket open can be called to the board."""
    return QueueEntry.objects.filter(presence.has_lobby("user"))


def keep_entries_alive() -> None:
    """An entry outlives its last socket for a while, to get the player from one page to the next."""
    if not QueueEntry.objects.exists():
        return
    now = timezone.now()
    with transaction.atomic():
        # A locked entry is being paired, and waiting for it could deadlock.
        free = QueueEntry.objects.filter(pk__in=QueueEntry.objects.select_for_update(skip_locked=True).values("pk"))
        free.filter(presence.has_lobby("user")).update(seen_at=now)
        if lost := list(free.filter(seen_at__lt=now - settings.QUEUE_GRACE).values_list("pk", flat=True)):
            QueueEntry.objects.filter(pk__in=JsonIds(lost)).delete()
            absence.offer_new_search(absence.SEARCH_ENDED, *lost)


def pair_all() -> None:
    entries = list(present().order_by("rating", "since"))
    if len(entries) < 2:
        return
    blocks = Block.objects.filter(sender__queueentry__isnull=False, receiver__queueentry__isnull=False)
    barred = set(map(frozenset, blocks.values_list("sender", "receiver")))
    for_each(pairs(entries, barred, timezone.now()), _seat)


def pairs(entries: list[QueueEntry], barred: Container[frozenset[int]], now: datetime) -> Iterator[tuple[int, int]]:
    """Pairs neighbours in `entries`, which go up by rating, when each is within the other's reach."""
    unpaired: list[QueueEntry] = []
    for entry in entries:
        for other in reversed(unpaired):
            near = entry.rating - other.rating <= min(_reach(entry, now), _reach(other, now))
            if near and frozenset((entry.user_id, other.user_id)) not in barred:
                unpaired.remove(other)
                yield entry.user_id, other.user_id
                break
        else:
            unpaired.append(entry)


def _reach(entry: QueueEntry, now: datetime) -> float:
    progress = (now - entry.since) / settings.QUEUE_OPEN_AFTER
    return math.inf if progress >= 1 else FIRST_REACH + (LAST_REACH - FIRST_REACH) * progress


@transaction.atomic
def _seat(pair: tuple[int, int]) -> None:
    first, second = RANDOM.sample(pair, 2)
    User.objects.lock(first, second)
    # Since the list was read, one may have left, or another process may have paired them.
    if len(present().filter(user__in=(first, second)).select_for_update()) == 2:
        with suppress(Refusal):
            seat_players(RANDOM_MATCH, first, second)


def _require_no_ban(user_id: int) -> None:
    losses = clock.recent_no_shows(user_id, settings.QUEUE_BAN).filter(result=Result.LOSS)
    if missed_at := losses.aggregate(latest=Max("game__ended_at"))["latest"]:
        seconds = math.ceil((missed_at + settings.QUEUE_BAN - timezone.now()).total_seconds())
        minutes = math.ceil(seconds / 60)
        message = ngettext(
            "You missed the start of more than one match today. You can look for an opponent in %(count)d minute.",
            "You missed the start of more than one match today. You can look for an opponent in %(count)d minutes.",
            minutes,
        )
        raise QueueBanned(message % {"count": minutes}, retry_after=seconds)
