from django.db import IntegrityError
from django.db.models import Q
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from accounts.players import Player
from games import store
from games.daily.models import Daily
from games.engine import REPEATS
from games.models import Game, Seat
from games.modes import Mode, Spoiler, register
from hitblow_site.base.web.refusals import Link


def start_today(player: Player) -> Game:
    """The player's game of today, which they may have begun or finished already."""
    day = Daily.today()
    daily, _new = Daily.objects.get_or_create(day=day, defaults={"answer": REPEATS.draw(store.RANDOM)})
    seats = [Seat.for_player(player)]
    try:
        return store.create(DAILY, REPEATS, seats, daily.answer, day=day, deadline=Daily.closes_at(day))
    except IntegrityError:
        return store.load(Seat.objects.of(player).get(day=day).game_id)


def _spoiler(game: Game) -> Spoiler | None:
    if not game.day or timezone.now() >= Daily.closes_at(game.day):
        return None
    if game.day == Daily.today():
        message = _("This would give away the daily puzzle. Finish yours first.")
    else:
        message = _("Some players are still finishing this daily puzzle. It can be seen within an hour.")
    return Spoiler(Q(day=game.day), message, Link(_("Play today’s puzzle"), reverse("daily")))


DAILY = register(
    Mode(
        name=Daily.MODE,
        label=gettext_lazy("Daily puzzle"),
        start=lambda player, rules, fields: start_today(player),
        board="daily/board.html",
        onward="daily/onward.html",
        spoiler=_spoiler,
    )
)
