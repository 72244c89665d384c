"""The one way in which two people come to a board: from the queue, a room or a rematch."""

from collections.abc import Sequence
from datetime import timedelta
from typing import Any, NamedTuple

from django.conf import settings
from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts import friends
from accounts.models import User
from accounts.presence import nudge
from games import store
from games.formats import Format
from games.matches import challenges, ratings
from games.matches.models import TURN_SECONDS, QueueEntry, Room
from games.matches.modes import MatchMode, seats_in_play
from games.models import Game, Seat
from games.refusals import GameOpen
from hitblow_site.base.db.batches import only
from hitblow_site.base.db.json_ids import JsonIds
from hitblow_site.base.web.refusals import NotAllowed, Refusal


def live_match_of(user_id: int) -> str | None:
    return seats_in_play().filter(user=user_id).values_list("game", flat=True).first()


class Pairing(NamedTuple):
    players: tuple[int, ...]
    """The two, in the order in which they move."""
    wins: tuple[int, int] = (0, 0)
    turn_seconds: int = TURN_SECONDS
    rematch_of: Game | None = None
    format: Format = Format()


def seat_players(mode: MatchMode, first: int, second: int, **terms: Any) -> Game:
    """Starts one match, or refuses. `terms` are the other fields of a Pairing."""
    return only(seat_all(mode, [Pairing((first, second), **terms)]))


@transaction.atomic
def seat_all(mode: MatchMode, pairings: Sequence[Pairing]) -> list[Game | Refusal]:
    """Starts a match for each pair that can play. No player may be in two of the pairs."""
    ids = [user_id for pairing in pairings for user_id in pairing.players]
    users = {user.pk: user for user in User.objects.lock(*ids) if user.is_active}
    blocks = set(map(frozenset, friends.blocks_between(ids)))
    busy = set(seats_in_play().filter(user__in=JsonIds(ids)).values_list("user", flat=True))
    known = ratings.ratings_of(ids)
    used_up = ratings.pairs_at_their_limit(ids) if mode.rated else set()

    def match_for(pairing: Pairing) -> Game | Refusal:
        pair = frozenset(pairing.players)
        if len(pair & users.keys()) < 2 or pair in blocks:
            return NotAllowed(_("That player is not available."))
        for user_id in pair & busy:
            return GameOpen(_("%(name)s is in another match. Try again when it ends.") % {"name": users[user_id]})
        seats = [
            Seat(user=users[each], rating=known[each].value, provisional=not known[each].established, series_wins=wins)
            for each, wins in zip(pairing.players, pairing.wins, strict=True)
        ]
        first_wait = settings.ROOM_GRACE if mode.waits_for_both else timedelta(seconds=pairing.turn_seconds)
        return store.build(
            mode,
            pairing.format.rules,
            seats,
            variant=pairing.format.variant,
            rated=mode.rated and pair not in used_up,
            turn_seconds=pairing.turn_seconds,
            waiting=mode.waits_for_both,
            deadline=timezone.now() + first_wait,
            rematch_of=pairing.rematch_of,
        )

    results = list(map(match_for, pairings))
    if games := [game for game in results if isinstance(game, Game)]:
        store.insert(games)
        _drop_other_plans([seat.user_id for game in games for seat in game.seated if seat.user_id])
    return results


def _drop_other_plans(user_ids: list[int]) -> None:
    """Takes seated players out of the queue, and withdraws their challenges and rematch offers."""
    QueueEntry.objects.filter(user__in=JsonIds(user_ids)).delete()
    Room.objects.filter(host__in=JsonIds(user_ids), invited__isnull=False).update(invited=None)
    Seat.objects.filter(user__in=JsonIds(user_ids), wants_rematch=True).update(wants_rematch=False)
    challenges.tell_of_delay(user_ids)
    nudge(*user_ids)
