"""The one way in which two people come to a board: from the queue, a room or a rematch."""

from datetime import timedelta
from typing import Any

from django.conf import settings
from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import Block, User
from accounts.presence import nudge
from games import store
from games.engine import DUEL
from games.matches import challenges, ratings
from games.matches.models import TURN_SECONDS, QueueEntry, Rating, Room
from games.matches.modes import MatchMode, seats_in_play
from games.models import Game, Seat
from games.refusals import GameOpen
from hitblow_site.base.web.refusals import NotAllowed


def live_match_of(user_id: int) -> str | None:
    return seats_in_play().filter(user=user_id).values_list("game", flat=True).first()


@transaction.atomic
def seat_players(
    mode: MatchMode,
    first: int,
    second: int,
    *,
    wins: tuple[int, int] = (0, 0),
    turn_seconds: int = TURN_SECONDS,
    **fields: Any,
) -> Game:
    """Starts a match, or refuses. Both leave the queue, and their challenges and rematch offers are withdrawn."""
    pair = (first, second)
    users = {user.pk: user for user in User.objects.lock(*pair) if user.is_active}
    if len(users) < 2 or Block.objects.between(*pair).exists():
        raise NotAllowed(_("That player is not available."))
    if busy := seats_in_play().filter(user__in=pair).first():
        raise GameOpen(_("%(name)s is in another match. Try again when it ends.") % {"name": busy.name})
    QueueEntry.objects.filter(user__in=pair).delete()
    Room.objects.filter(host__in=pair, invited__isnull=False).update(invited=None)
    Seat.objects.filter(user__in=pair, wants_rematch=True).update(wants_rematch=False)
    challenges.tell_of_delay(pair)

    known = Rating.objects.in_bulk(pair)
    seats = []
    for user_id, series_wins in zip(pair, wins, strict=True):
        rating = known.get(user_id, Rating())
        seats.append(
            Seat(
                user=users[user_id],
                rating=rating.value,
                provisional=not rating.established,
                series_wins=series_wins,
            )
        )
    waiting = mode.waits_for_both
    game = store.create(
        mode,
        DUEL,
        seats,
        rated=mode.rated and ratings.may_be_rated(*pair),
        turn_seconds=turn_seconds,
        waiting=waiting,
        deadline=timezone.now() + (settings.ROOM_GRACE if waiting else timedelta(seconds=turn_seconds)),
        **fields,
    )
    nudge(*pair)
    return game
