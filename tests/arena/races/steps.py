"""A race as its host and players drive it, through the API."""

from datetime import datetime, time, timedelta

from django.db.models import F
from django.utils import timezone

from accounts.players import Player
from arena.races import clock, entries, hosting, tournaments
from arena.races.models import Entrant, Race, Tournament
from games.models import Game
from hitblow_site.base.models import Heartbeat
from tests.support.clients import Visitor, miss


def host(visitor, minutes=5, **terms):
    response = visitor.send("/api/races/", minutes=minutes, **terms)
    assert response.status_code == 201, response.content
    return Race.objects.get(pk=response.json()["id"])


def act(visitor, race, action, **body):
    return visitor.send(f"/api/races/{race.pk}/{action}/", **body)


def seen(visitor, race):
    return visitor.get(f"/api/races/{race.pk}/").json()


def enter(race, nickname):
    """A new guest who has joined."""
    guest = Visitor()
    assert act(guest, race, "join", nickname=nickname).status_code == 200
    return guest


def crowd(race, count):
    """Guests without a browser."""
    return Entrant.objects.bulk_create(
        Entrant(race=race, guest=f"token{number}", nickname=f"pupil{number}", nickname_key=f"key{number}")
        for number in range(count)
    )


def begin(visitor, race):
    """Starts the race and skips the countdown."""
    assert act(visitor, race, "start").status_code == 200
    pass_time(race, 5)


def held(owner, racer, over=False):
    """A race that has begun, with `racer` in it. It goes round the API, which is cheaper."""
    race = hosting.open_race(owner.user, "colors", 5, "Friday race")
    entries.join(race, Player(racer.user.pk))
    clock.start(race, ago(1))
    if over:
        clock.end(race)
    return race


def sprint(visitor):
    return Race.objects.get(pk=visitor.send("/api/sprint/").json()["id"])


def sprinted(visitor, *tries):
    """A finished sprint, with a solve in each of these numbers of tries."""
    pass_time(race := sprint(visitor), 5)
    for count in tries:
        solve(visitor, race, count)
    clock.end(race)
    return race


def tournament(*entrants, **fields):
    """The first edition of a new tournament, which starts in two days unless `fields` say when."""
    start = timezone.localtime() + timedelta(days=2)
    made = Tournament.objects.create(**{"name": "Open", "minutes": 5, "day": start.date(), "time": time(20)} | fields)
    tournaments.schedule(made)
    race = made.editions.get()
    for visitor in entrants:
        entries.join(race, Player(visitor.user.pk))
    return race


def start_in(race, seconds):
    """Moves a tournament's start, and its schedule with it, as the passing of time would."""
    pass_time(race, (race.starts_at - timezone.now()).total_seconds() - seconds)
    start = timezone.localtime(race.starts_at)
    Tournament.objects.filter(editions=race).update(day=start.date(), time=start.time())


def played(race, *racers):
    """Runs a tournament to its end. The racers finish in this order."""
    start_in(race, -1)
    for tries, visitor in enumerate(racers, start=1):
        act(visitor, race, "join")
        solve(visitor, race, tries)
    clock.end(race)
    return race


def pass_time(race, seconds):
    """Moves all that has happened in the race into the past."""
    span = timedelta(seconds=seconds)
    Race.objects.filter(pk=race.pk).update(**{name: F(name) - span for name in ("starts_at", "ends_at", "resumed_at")})
    games = Game.objects.filter(round__entrant__race=race)
    games.update(deadline=F("deadline") - span, ended_at=F("ended_at") - span)
    for pk, prize in games.filter(prize__isnull=False).values_list("pk", "prize"):
        next_at = datetime.fromisoformat(prize["next_at"]) - span
        games.filter(pk=pk).update(prize=prize | {"next_at": next_at.isoformat()})
    race.refresh_from_db()


def run_out(race):
    """Lets the clock end on a real server. An earlier module's server may have left a row that would hold it up."""
    Heartbeat.objects.all().delete()
    pass_time(race, race.minutes * 60)


def ago(seconds):
    return timezone.now() - timedelta(seconds=seconds)


def deal(visitor, race):
    response = act(visitor, race, "next")
    assert response.status_code == 200, response.content
    return Game.objects.get(pk=response.json()["id"])


def solve(visitor, race, tries=1):
    game = deal(visitor, race)
    for _ in range(tries - 1):
        visitor.guess(game, miss(game))
    assert visitor.guess(game, game.answer).json()["outcome"]["reason"] == "solved"
    return game


def table(visitor, race):
    return [(row["rank"], row["name"], row["points"], row["solved"]) for row in seen(visitor, race)["rows"]]
