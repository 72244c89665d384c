from contextlib import suppress
from datetime import date

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts import friends
from accounts.players import Player
from games import analysis, store
from games.daily import days, results
from games.daily.archive import Month
from games.daily.history import History, bars
from games.daily.models import Daily
from games.daily.sharing import share_text
from games.models import Game, Seat
from hitblow_site.base.web.paging import part_of
from hitblow_site.base.web.refusals import NotFound, Unavailable


@never_cache
@require_safe
def today(request: HttpRequest) -> HttpResponse:
    history = History.of(Player.of(request))
    return _day_page(request, history, history.today.day)


@never_cache
@require_safe
def one_day(request: HttpRequest, day: str) -> HttpResponse:
    history = History.of(Player.of(request))
    try:
        if (wanted := days.parse(day)) not in history.played:
            days.require_playable(wanted)
    except days.NoSuchDay as refusal:
        raise NotFound(refusal.message, way_on=refusal.way_on) from None
    return _day_page(request, history, wanted)


@never_cache
@require_safe
def archive(request: HttpRequest) -> HttpResponse:
    history = History.of(Player.of(request))
    month = Month.named(request.GET.get("month"), history)
    return render(request, "daily/archive.html", {"history": history, "month": month})


def _day_page(request: HttpRequest, history: History, day: date) -> HttpResponse:
    """Offers the day's puzzle, or shows its results. It never redirects to a board, which would trap Back."""
    entry = history.on(day)
    context = {"history": history, "entry": entry, "closing": _closing_game(history, day)}
    if not entry.finished:
        return render(request, "daily/offer.html", context)
    game, counts = store.load(entry.game_id), results.distribution(day)
    skill = _skill(game)
    context |= {
        "game": game,
        "skill": skill,
        "share": share_text(request, game, skill),
        "ending": results.ending(game, game.seated[0]),
        "bars": bars(counts, None if entry.late else entry),
        "players": counts.total(),
    }
    if request.user.is_authenticated:
        theirs = Seat.objects.finished().filter(day=day, user__in=friends.friends_of(request.user))
        theirs = theirs.select_related("user", "game").order_by("game__late", "-result", "tries", "pk")
        context["friends"] = part_of(theirs, request, "page")
    return render(request, "daily/results.html", context)


def _closing_game(history: History, shown: date) -> Game | None:
    """The player's game of yesterday, while it can still be finished on time and the page is another day's."""
    entry = history.on(history.today.day - days.ONE_DAY)
    in_time = not entry.late and timezone.now() < Daily.closes_at(entry.day)
    return store.load(entry.game_id) if entry.state == "open" and in_time and entry.day != shown else None


def _skill(game: Game) -> int | None:
    with suppress(Unavailable):  # the results are worth showing without it
        return analysis.of(game, game.seated[0]).skill
    return None
