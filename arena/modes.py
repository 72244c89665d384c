from django.db.models import Q
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from accounts.models import User
from arena import awards, fair_play, tallies
from arena.models import MODE_NAME, Award
from games import bests
from games.models import Game, Seat
from games.modes import Ending, Mode, register


def _settle_all(games: list[Game]) -> None:
    for game in games:
        _settle(game)


def _settle(game: Game) -> None:
    if not (user_id := game.seated[0].user_id):
        return
    User.objects.lock(user_id)
    if game.winner is not None:
        fair_play.flag_if_too_fast(awards.grant(game, user_id))
    tallies.record_level(user_id, game.length)


def _ending(game: Game, seat: Seat) -> Ending:
    return Ending(lines=[line for line in (_event_line(game), _record_line(game, seat)) if line])


def _event_line(game: Game) -> str:
    """Names the event that priced the win. The snapshot cannot, since it is the same in every language."""
    award = Award.objects.filter(game=game, voided=False, multiplier__gt=1).select_related("event").first()
    if not award:
        return ""
    return _("Won during “%(name)s”.") % {"name": award.event.local_name if award.event else award.event_name}


def _record_line(game: Game, seat: Seat) -> str:
    """Tells of a new Arena record that is no personal best, because the player has done better in practice."""
    if (beaten := bests.beaten_by(game, seat, within_mode=True)) and not bests.beaten_by(game, seat):
        return _("New Arena best at this level! It was %(count)d guesses.") % {"count": beaten}
    return ""


ARENA = register(
    Mode(
        name=MODE_NAME,
        label=gettext_lazy("Arena"),
        title=lambda game: _("Arena level %(level)s") % {"level": game.length},
        one_at_a_time="arena",
        settle=_settle_all,
        ending=_ending,
        struck=Q(game__award__voided=True),
        board="arena/board.html",
        onward="arena/onward.html",
    )
)
