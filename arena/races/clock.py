"""A race's clock: starting it, making up for an outage, and ending the race.

Each open game carries the race's end as its deadline, so a guess is checked against the clock with no further query.
"""

from datetime import datetime

from django.conf import settings
from django.db import transaction
from django.db.models import F, QuerySet
from django.dispatch import Signal
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from arena.races import scoring
from arena.races.models import Entrant, Race, State
from arena.races.refusals import RaceOver, StruckOut, require_not_over
from games import store
from games.engine import Reason
from games.models import Game
from hitblow_site.base.background import heartbeat
from hitblow_site.base.background.ticker import for_each
from hitblow_site.base.web.refusals import Refusal, Unavailable

race_ended = Signal()
"""`race` is over and its points are final. Sent exactly once, inside the transaction, even if it never started."""


@transaction.atomic
def start(race: Race, at: datetime) -> None:
    """Sets the start of a race that has none. Nothing has to happen at that moment: the state follows the time."""
    race.lock()
    require_not_over(race)
    if not race.starts_at:
        race.starts_at, race.ends_at = at, at + race.length
        race.expires_at = race.expires_at and at + settings.RACE_RETENTION
        race.save(update_fields=["starts_at", "ends_at", "expires_at"])


@transaction.atomic
def end(race: Race) -> bool:
    """Ends the race at once, or calls it off if it has not started. False if it was over already."""
    race.lock()
    if race.over:
        return False
    now = timezone.now()
    if race.state == State.LOBBY:
        race.starts_at = None
    race.ends_at, race.over = min(race.ends_at or now, now), True
    race.save(update_fields=["starts_at", "ends_at", "over"])
    cut_short(race.entrants.all())
    race_ended.send(Race, race=race)
    return True


def end_if_due(race: Race) -> None:
    """Ends a race whose time is up, once the site is known to have been serving until then."""
    if _is_due(race):
        with transaction.atomic():
            race.lock()
            if _is_due(race):
                end(race)


def end_due_races() -> None:
    for_each(Race.objects.filter(over=False, ends_at__lte=timezone.now()), end_if_due)


def cut_short(entrants: QuerySet[Entrant]) -> None:
    """Aborts these entrants' open games, which so count as neither won nor lost. A guess may get in first."""
    while ids := list(_open_games(entrants).values_list("pk", flat=True)):
        store.advance_all([(game, game.position.abort()) for game in store.load_many(ids) if game.running])


def make_up_for_outage(since: datetime) -> None:
    """Moves each running race's end by the time that it has lost. Several processes may report the same outage."""
    now = timezone.now()
    hit = Race.objects.filter(over=False, starts_at__lt=now, ends_at__gt=since)
    for race in hit.order_by("pk").select_for_update(no_key=True):  # in id order, against deadlock
        assert race.starts_at
        assert race.ends_at
        lost_from = max(since, race.starts_at, race.resumed_at or since)
        if lost_from < now:
            race.ends_at, race.resumed_at = race.ends_at + (now - lost_from), now
            race.save(update_fields=["ends_at", "resumed_at"])
            _open_games(race.entrants.all()).update(deadline=race.ends_at, version=F("version") + 1)
            scoring.prolong_waits(race, lost_from, now)


def refuse_late_move(game: Game) -> None:
    if game.reason == Reason.ABORTED:
        struck = Entrant.objects.filter(rounds__game=game).exclude(struck="").first()
        raise StruckOut(struck.struck) if struck else _too_late()
    if game.overdue:
        raise time_is_up()


def time_is_up() -> Refusal:
    """What to say after the end on the clock. In an outage that end is about to move, so the client should retry."""
    served = heartbeat.served_until()
    return Unavailable() if served and timezone.now() - served > settings.HEARTBEAT_LATE else _too_late()


def _too_late() -> Refusal:
    return RaceOver(_("The race is over, so that came too late to count."))


def _is_due(race: Race) -> bool:
    if race.over or not race.ends_at or race.ends_at > timezone.now():
        return False
    return race.ends_at <= (heartbeat.served_until() or race.ends_at)


def _open_games(entrants: QuerySet[Entrant]) -> QuerySet[Game]:
    return Game.objects.filter(round__entrant__in=entrants, reason="")
