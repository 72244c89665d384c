"""The queue for random matches. Its entries are rows, and any process's ticker may pair them."""

import logging
import math
from collections.abc import Container, Iterator
from datetime import datetime

from django.conf import settings
from django.db import transaction
from django.db.models import Max, QuerySet
from django.utils import timezone

from accounts import presence
from accounts.models import Block, User
from games import clock
from games.matches import absence, notices
from games.matches.models import QueueEntry
from games.matches.modes import RANDOM_MATCH, seats_in_play
from games.matches.ratings import ratings_of
from games.matches.refusals import QueueBanned
from games.matches.seating import Pairing, seat_all
from games.matches.signals import waits_ended
from games.models import Game, Result
from games.store import RANDOM
from hitblow_site.base.db.batches import MOST_IN_A_BATCH, only, results_of
from hitblow_site.base.db.json_ids import JsonIds

logger = logging.getLogger(__name__)

FIRST_REACH, LAST_REACH = 100, 500
"""How far apart in rating a player will be paired: at once, and just before anyone will do."""


def join(user_id: int) -> str | None:
    """Joining again keeps one's place. A player who is in a match is not queued, and gets its id instead."""
    return only(join_all([user_id]))


@transaction.atomic
def join_all(user_ids: list[int]) -> list[str | QueueBanned | None]:
    present = [user.pk for user in User.objects.lock(*user_ids)]
    playing = seats_in_play().filter(user__in=JsonIds(user_ids)).values_list("user", "game")
    kept_out: dict[int, str | QueueBanned] = {**_bans(user_ids), **dict(playing)}
    ratings = ratings_of([user_id for user_id in present if user_id not in kept_out])
    QueueEntry.objects.bulk_create(
        [QueueEntry(user_id=user_id, rating=rating.value) for user_id, rating in ratings.items()], ignore_conflicts=True
    )
    notices.withdraw(ratings, absence.SEARCH_ENDED, absence.MATCH_MISSED)
    presence.nudge(*ratings)
    return [kept_out.get(user_id) for user_id in user_ids]


@transaction.atomic
def leave(user_id: int) -> None:
    if QueueEntry.objects.filter(user=user_id).delete()[0]:
        waits_ended.send(QueueEntry, matched=[], given_up=1)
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
            waits_ended.send(QueueEntry, matched=[], given_up=len(lost))


def pair_all() -> None:
    entries = list(present().order_by("rating", "since"))
    if len(entries) < 2:
        return
    blocks = Block.objects.filter(sender__queueentry__isnull=False, receiver__queueentry__isnull=False)
    barred = set(map(frozenset, blocks.values_list("sender", "receiver")))
    found = list(pairs(entries, barred, timezone.now()))
    for start in range(0, len(found), MOST_IN_A_BATCH):
        for result in results_of(_seat, found[start : start + MOST_IN_A_BATCH]):
            if isinstance(result, Exception):
                logger.error("A pair could not be seated", exc_info=result)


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
def _seat(found: list[tuple[int, int]]) -> list[None]:
    user_ids = [user_id for pair in found for user_id in pair]
    User.objects.lock(*user_ids)
    # Since the list was read, one may have left, or another process may have paired them.
    since = dict(present().filter(user__in=JsonIds(user_ids)).select_for_update().values_list("user", "since"))
    ready = [pair for pair in found if since.keys() >= set(pair)]
    games = seat_all(RANDOM_MATCH, [Pairing(tuple(RANDOM.sample(pair, 2))) for pair in ready])
    seated = [(pair, game) for pair, game in zip(ready, games, strict=True) if isinstance(game, Game)]
    waits = [game.created_at - since[user_id] for pair, game in seated for user_id in pair]
    waits_ended.send(QueueEntry, matched=waits, given_up=0)
    return [None] * len(found)


def _bans(user_ids: list[int]) -> dict[int, QueueBanned]:
    losses = clock.recent_no_shows(settings.QUEUE_BAN).filter(user__in=JsonIds(user_ids), result=Result.LOSS)
    return {
        user_id: QueueBanned(math.ceil((missed_at + settings.QUEUE_BAN - timezone.now()).total_seconds()))
        for user_id, missed_at in losses.values_list("user").annotate(Max("game__ended_at"))
    }
