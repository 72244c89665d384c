from dataclasses import dataclass

from django.utils.translation import gettext_lazy as _

from accounts.presence import nudge
from games import formats
from games.matches import absence, ratings
from games.models import Game, Seat
from games.models.seat import SeatQuerySet
from games.modes import Mode, register


@dataclass(frozen=True, kw_only=True)
class MatchMode(Mode):
    """Two people on a clock. The traits that it adds are for seating them."""

    one_at_a_time: str = "match"
    live: bool = True
    table: bool = True
    board: str = "matches/board.html"
    review: str = "matches/review.html"
    onward: str = "matches/onward.html"
    outlives_player: bool = True

    rated: bool = False
    friends_only: bool = False
    waits_for_both: bool = False
    """The clock starts only when both have the board open."""


def _settle(games: list[Game]) -> None:
    ratings.apply(games)
    absence.tell_of_endings(games, from_queue=lambda game: not MATCHES[game.mode].friends_only)
    nudge(*(seat.user_id for game in games for seat in game.seated))


RANDOM_MATCH = register(
    MatchMode(
        name="random",
        label=_("Random match"),
        settle=_settle,
        rated=True,
        watchable=True,
        onward="matches/random_onward.html",
    )
)
ROOM_MATCH = register(
    MatchMode(
        name="room", label=_("Room match"), title=formats.title, settle=_settle, friends_only=True, waits_for_both=True
    )
)

MATCHES = {mode.name: mode for mode in (RANDOM_MATCH, ROOM_MATCH)}


def seats_in_play() -> SeatQuerySet:
    """The seats of the matches that are running."""
    return Seat.objects.open().filter(mode__in=MATCHES)
