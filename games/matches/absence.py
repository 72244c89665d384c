"""What a player is told when a search or a match ends while they are away."""

from collections.abc import Callable, Sequence

from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from accounts.models import Connection
from games.engine import Reason
from games.matches import notices
from games.models import Game, Result, Seat
from hitblow_site.base.db.json_ids import JsonIds

SEARCH_ENDED = notices.Kind(
    "search_ended", _("Your search for an opponent ended while you were offline."), _("Find an opponent")
)
MATCH_MISSED = notices.Kind(
    "match_missed", _("An opponent was found while you were away, and you missed the match."), _("Find an opponent")
)
MATCH_CALLED_OFF = notices.Kind(
    "match_called_off", _("Your match was called off while you were away."), _("See the board")
)
MATCH_ENDED = notices.Kind("match_ended", _("Your match ended while you were away."), _("See the board"))


def offer_new_search(kind: notices.Kind, *user_ids: int) -> None:
    notices.send(kind, *user_ids, link=f"{reverse('play')}?seek")


def tell_of_endings(games: Sequence[Game], from_queue: Callable[[Game], bool]) -> None:
    """Tells each player who neither ended their match nor has its board open."""
    sockets = Connection.objects.live().filter(group__in=JsonIds(game.group for game in games))
    present = set(sockets.values_list("group", "user"))
    for game in games:
        for seat in game.seated:
            if seat.user_id is None or (game.group, seat.user_id) in present or _ended_it(game, seat):
                continue
            if from_queue(game) and not (seat.arrived or seat.tries):
                offer_new_search(MATCH_MISSED, seat.user_id)
            else:
                kind = MATCH_CALLED_OFF if game.reason == Reason.ABORTED else MATCH_ENDED
                notices.send(kind, seat.user_id, link=game.get_absolute_url())


def _ended_it(game: Game, seat: Seat) -> bool:
    if game.reason in (Reason.SOLVED, Reason.EXHAUSTED):
        return seat.index == game.position.seat_at(game.turn - 1)
    return game.reason == Reason.RESIGNED and seat.result == Result.LOSS
