"""Keeping a tournament's next edition in step with its schedule. An edition then runs as any race does."""

from datetime import datetime, timedelta

from django.conf import settings
from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from arena import wall_clock
from arena.races import clock, news, trophies
from arena.races.models import Race, Repeat, Round, State, Tournament
from hitblow_site.base.background.ticker import for_each


@transaction.atomic
def schedule(tournament: Tournament) -> None:
    """Makes the next edition, or brings it into line with an edit. Those whose time has gone by are never made."""
    tournament.lock()
    now = timezone.now()
    if tournament.cancelled:
        return
    if tournament.repeat and tournament.starts_at <= now:
        _move_on(tournament)
    if tournament.starts_at <= now:
        return
    terms = {
        "kind": tournament.kind,
        "minutes": tournament.minutes,
        "starts_at": tournament.starts_at,
        "ends_at": tournament.starts_at + timedelta(minutes=tournament.minutes),
    }
    if not (race := _upcoming(now).filter(tournament=tournament).first()):
        tournament.editions.create(accounts_only=True, **terms)
    elif Race.objects.filter(pk=race.pk).exclude(**terms).update(**terms):
        news.tell_all(news.CHANGED, race)


def schedule_series() -> None:
    """Gives each series its next edition, once the last has begun."""
    series = Tournament.objects.filter(cancelled=False).exclude(repeat=Repeat.ONCE)
    planned = _upcoming(timezone.now()).filter(tournament__isnull=False).values("tournament")
    for_each(series.exclude(pk__in=planned), schedule)


@transaction.atomic
def cancel(tournament: Tournament) -> bool:
    """Calls off the next edition and all after it. One that is running plays on. False if none was to come."""
    tournament.lock()
    race = _upcoming(timezone.now()).filter(tournament=tournament).first()
    if tournament.cancelled or not (race or tournament.repeat):
        return False
    Tournament.objects.filter(pk=tournament.pk).update(cancelled=True)
    if race:
        clock.end(race)
    return True


@transaction.atomic
def call_off(race: Race) -> bool:
    """Calls off one edition. A series goes on with the one after it. False if it has begun, or is over."""
    assert race.tournament
    (tournament := race.tournament).lock()
    race.lock()
    if race.state != State.LOBBY:
        return False
    if not tournament.repeat:
        return cancel(tournament)
    clock.end(race)
    _move_on(tournament)
    schedule(tournament)
    return True


def call_off_missed(since: datetime) -> None:
    """Calls off each edition that an outage covered whole. Given its time back, it would run when nobody expects."""
    missed = Race.objects.filter(over=False, tournament__isnull=False, starts_at__gt=since, ends_at__lt=timezone.now())
    for race in missed.order_by("pk").select_for_update(no_key=True):
        if not Round.objects.filter(entrant__race=race).exists():  # or another process served it
            Race.objects.filter(pk=race.pk).update(starts_at=None)
            clock.end(race)


def finish(race: Race) -> None:
    """After an edition's end. One with results stays for good, and any other only while its notices may."""
    news.withdraw(race, news.CALL, news.CHANGED)
    trophies.award(race)
    if not race.starts_at:
        news.tell_all(news.CALLED_OFF, race)
    if not (race.starts_at and race.entrants.exists()):
        Race.objects.filter(pk=race.pk).update(expires_at=timezone.now() + settings.RACE_LOBBY_RETENTION)


def _upcoming(now: datetime) -> QuerySet[Race]:
    return Race.objects.filter(over=False, starts_at__gt=now)


def _move_on(tournament: Tournament) -> None:
    tournament.day = wall_clock.next_day(tournament.day, tournament.time, timedelta(days=tournament.repeat))
    tournament.save(update_fields=["day"])
