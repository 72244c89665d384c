"""The line under each way to play, and the figures behind it. A count of nothing is left unsaid."""

from typing import Any

from django.core.cache import caches
from django.db.models import Q, QuerySet, Subquery
from django.utils.formats import number_format
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from accounts import friends, presence
from accounts.models import User
from arena.models import Total
from arena.pricing import Price
from arena.races.models import Entrant, Race, Sprint
from games import modes
from games.codes.models import Attempt, SetCode
from games.engine import COLORS, LEVELS, SECRET, SHARED, Variant
from games.matches import lobby
from games.matches.models import Rating, Room
from games.models import Result
from games.models.seat import SeatQuerySet
from games.practice.modes import SOLO
from games.training.mistakes.models import Mistake
from games.training.puzzles.models import PuzzleRating
from hitblow_site.base.db.compiled import count_of
from hitblow_site.pages.home.visit import ALIVE_SINCE, GUEST, NOW, USER, Visit, figure

Column = QuerySet[Any, Any]

CROWD_SECONDS = 5
RANKS_SHOWN = 100
"""A rank is a count of those ahead, so home stops counting here."""


@figure
def _solo_wins(seats: SeatQuerySet) -> Column:
    return count_of(seats.filter(mode=SOLO.name, result=Result.WIN, game__hinted=False, game__symbols=COLORS))


def solo(visit: Visit) -> str:
    wins = visit[_solo_wins]
    return _solved(wins) if wins else ""


def daily(visit: Visit) -> str:
    history = visit.dailies
    if not (wins := history.finished - history.distribution[None]):
        return ""
    best = history.best_streak
    return _joined(_solved(wins), best > 1 and _("Best streak %(count)s") % {"count": best})


@figure
def _puzzle_rating(seats: SeatQuerySet) -> Column:
    return PuzzleRating.objects.filter(Q(user=USER) | Q(guest=GUEST) & ~Q(guest=""), played__gt=0).values("value")


def puzzles(visit: Visit) -> str:
    rating = visit[_puzzle_rating]
    return _("Rating %(rating)s") % {"rating": rating} if rating else ""


@figure
def _mistakes_due(seats: SeatQuerySet) -> Column:
    return count_of(Mistake.objects.open().filter(seat__in=seats, due_at__lte=NOW))


def mistakes(visit: Visit) -> str:
    count = visit[_mistakes_due]
    return (
        ngettext("%(count)s mistake to retry", "%(count)s mistakes to retry", count) % {"count": count} if count else ""
    )


def cpu(visit: Visit, variant: Variant = SHARED) -> str:
    ladder = visit.ladders[variant]
    return ladder.summary if ladder.played else ""


def secret_duel(visit: Visit) -> str:
    return cpu(visit, SECRET)


@figure
def _highest_level(seats: SeatQuerySet) -> Column:
    won = seats.filter(modes.counted_seats(), result=Result.WIN, game__hinted=False).exclude(game__symbols=COLORS)
    return won.order_by("-game__length").values("game__length")


def digits(visit: Visit) -> str:
    level = visit[_highest_level]
    return _("Highest solved: level %(level)s") % {"level": level} if level else ""


@figure
def _points(seats: SeatQuerySet) -> Column:
    return Total.objects.filter(period=Total.ALL_TIME, user=USER).values("points")


@figure
def _ahead_in_points(seats: SeatQuerySet) -> Column:
    listed = Total.objects.filter(period=Total.ALL_TIME).exclude(user__in=User.objects.unlisted())
    ahead = listed.filter(points__gt=_points(seats)).values("pk")[:RANKS_SHOWN]
    return listed.filter(user=USER).values_list(Subquery(count_of(Total.objects.filter(pk__in=ahead))))


def arena(visit: Visit) -> str:
    points, ahead = visit[_points], visit[_ahead_in_points]
    if not points:
        prize = max(Price.under(visit.events.live, level).points for level in LEVELS)
        return _("Up to %(points)s points a win") % {"points": _grouped(prize)}
    total = ngettext("%(count)s point", "%(count)s points", points) % {"count": _grouped(points)}
    return _joined(total, ahead is not None and ahead < RANKS_SHOWN and _("#%(rank)s") % {"rank": ahead + 1})


@figure
def _rating(seats: SeatQuerySet) -> Column:
    return Rating.objects.filter(user=USER).values("value")


@figure
def _rating_is_established(seats: SeatQuerySet) -> Column:
    return Rating.objects.filter(user=USER).values("established")


def random_match(visit: Visit) -> str:
    crowd = _crowd()
    rating = visit[_rating] and f"{visit[_rating]}{'' if visit[_rating_is_established] else '?'}"
    return _joined(
        rating and _("Rating %(rating)s") % {"rating": rating},
        crowd["online"] > 1 and _("%(count)s online") % {"count": _grouped(crowd["online"])},  # one may be the reader
        crowd["waiting"] and _("%(count)s waiting") % {"count": crowd["waiting"]},
    )


@figure
def _has_room(seats: SeatQuerySet) -> Column:
    return Room.objects.filter(host=USER, game=None, closed=False, expires_at__gt=NOW).values("pk")


@figure
def _friends_online(seats: SeatQuerySet) -> Column:
    return count_of(friends.friends_of(USER).filter(presence.is_online_since(ALIVE_SINCE)))


def room(visit: Visit) -> str:
    count = visit[_friends_online]
    return _joined(
        visit[_has_room] and _("Your room is open"),
        count and ngettext("%(count)s friend online", "%(count)s friends online", count) % {"count": count},
    )


@figure
def _hosted_race(seats: SeatQuerySet) -> Column:
    return Race.objects.filter(host=USER, over=False).values("pk")


@figure
def _entered_is_tournament(seats: SeatQuerySet) -> Column:
    """None for a player who is in no race."""
    own = Q(user=USER) | Q(guest=GUEST) & ~Q(guest="")
    places = Entrant.objects.filter(own, struck="", race__over=False, race__is_sprint=False)
    return places.order_by("race__accounts_only").values("race__accounts_only")


def race(visit: Visit) -> str:
    if visit[_hosted_race] or visit[_entered_is_tournament] is False:
        return _("Your race is open")
    return _("You have entered a tournament") if visit[_entered_is_tournament] else ""


@figure
def _best_sprint(seats: SeatQuerySet) -> Column:
    return Sprint.objects.filter(Q(user=USER) | Q(guest=GUEST), struck=False).order_by("-points").values("points")


def sprint(visit: Visit) -> str:
    return _("Your best: %(points)s") % {"points": visit[_best_sprint]} if visit[_best_sprint] else ""


@figure
def _new_results(seats: SeatQuerySet) -> Column:
    return count_of(Attempt.objects.unseen().filter(code__in=SetCode.objects.filter(Q(user=USER) | Q(guest=GUEST))))


def codes(visit: Visit) -> str:
    count = visit[_new_results]
    return ngettext("%(count)s new result", "%(count)s new results", count) % {"count": count} if count else ""


def watch(visit: Visit) -> str:
    if not (count := _crowd()["matches"]):
        return ""
    return ngettext("%(count)s match is live", "%(count)s matches are live", count) % {"count": _grouped(count)}


def _crowd() -> Any:
    """Who is about. It is the same for every visitor, and nothing is promised by it, so it may be a little old."""
    return caches["process"].get_or_set(
        "crowd", lambda: lobby.counts() | {"matches": lobby.watchable().count()}, CROWD_SECONDS
    )


def _solved(count: int) -> str:
    return _("%(count)s solved") % {"count": _grouped(count)}


def _grouped(number: int) -> str:
    return number_format(number, force_grouping=True)


def _joined(*parts: object) -> str:
    return " · ".join(str(part) for part in parts if part)
