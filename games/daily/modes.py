from datetime import date

from django.db import IntegrityError
from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from accounts.players import Player
from games import store
from games.daily import days, results
from games.daily.models import Daily
from games.engine import REPEATS, Rules
from games.models import Game, Seat
from games.modes import Mode, Spoiler, register
from hitblow_site.base.web.payload import Payload
from hitblow_site.base.web.refusals import Link


def start(player: Player, day: date | None = None) -> Game:
    """The player's game of a day, by default today, which they may have begun or finished already.

    A game that is begun after its day is late, and has no deadline.
    """
    today = Daily.today()
    day = day or today
    days.require_playable(day)
    daily, _new = Daily.objects.get_or_create(day=day, defaults={"answer": REPEATS.draw(store.RANDOM)})
    late = day < today
    deadline = None if late else Daily.closes_at(day)
    try:
        return store.create(
            DAILY, REPEATS, [Seat.for_player(player)], daily.answer, day=day, late=late, deadline=deadline
        )
    except IntegrityError:
        return store.load(Seat.objects.of(player).get(day=day).game_id)


def _start_requested(player: Player, rules: Rules, fields: Payload) -> Game:
    return start(player, days.parse(fields.get("day", str)) if "day" in fields else None)


def _title(game: Game) -> str:
    return days.title(game.day) if game.day else _("Daily puzzle")


def _spoiler(game: Game) -> Spoiler | None:
    """Hides a game until its day closes. From then on it warns, since a numbered day can be played late."""
    if not game.day:
        return None
    closed, name = timezone.now() >= Daily.closes_at(game.day), {"puzzle": days.title(game.day)}
    if closed and not days.number(game.day):
        return None
    if closed:
        message = _("This shows the answer of %(puzzle)s, which you can still play.")
    else:
        message = _("This would give away %(puzzle)s. Finish yours first.")
    way_on = Link(_("Play %(puzzle)s") % name, days.url(game.day))
    return Spoiler(Q(day=game.day), message % name, way_on, only_warns=closed)


DAILY = register(
    Mode(
        name=Daily.MODE,
        label=gettext_lazy("Daily puzzle"),
        title=_title,
        start=_start_requested,
        ending=results.ending,
        struck=Q(day=None),  # the second game of a day, which a guest brought to an account
        board="daily/board.html",
        onward="daily/onward.html",
        spoiler=_spoiler,
    )
)
