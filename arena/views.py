from datetime import timedelta

from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from accounts.players import Player, spend_limit
from accounts.standings import standings
from arena import leaderboards, live_standings, play
from arena.models import Event, Total
from arena.pricing import Price
from arena.standings import LEADERBOARDS, leaderboard_named, level_of
from games.levels import levels_for
from games.refusals import GameOpen
from games.start import digit_rules
from hitblow_site.base.db.compiled import CompiledObjects, Param
from hitblow_site.base.web.paging import Page, page_number

_BEGUN = Event.objects.filter(cancelled=False, starts_at__lte=Param("now"))
_LATEST_EVENTS = CompiledObjects(_BEGUN.order_by("-ends_at")[:3])


@never_cache
@require_safe
def levels(request: HttpRequest) -> HttpResponse:
    now, user = timezone.now(), request.user
    live = list(Event.objects.live(now))
    context = {
        "levels": [(level, Price.under(live, level.number)) for level in levels_for(Player.of(request))],
        "live": live,
        "upcoming": Event.objects.upcoming(now)[:5],
        "ended": Event.objects.ended(now)[:5],
        "open_game": play.open_game(user) if user.is_authenticated else None,
        "own": leaderboards.points().row_of(user.pk) if user.is_authenticated else None,
    }
    return render(request, "arena/levels.html", context)


@require_POST
def start(request: HttpRequest) -> HttpResponse:
    if not request.user.is_authenticated:
        return redirect_to_login(reverse("arena"))
    rules = digit_rules(request.POST.get("level", ""))
    spend_limit(request, "games")
    try:
        return redirect(play.start_instead_of(request.user, rules, request.POST.get("replace", "")))
    except GameOpen:
        if game := play.open_game(request.user):
            return render(request, "arena/replace.html", {"game": game, "level": rules.length})
        raise


@require_safe
def past_events(request: HttpRequest) -> HttpResponse:
    page = Page.of(Event.objects.ended(timezone.now()), page_number(request))
    return render(request, "arena/past_events.html", {"page": page})


@require_safe
def event(request: HttpRequest, event_id: int) -> HttpResponse:
    event = get_object_or_404(Event.objects.select_related("series"), pk=event_id)
    board = leaderboards.points(Total.event_period(event.pk))
    context = {
        "event": event,
        "standings": standings(request, board),
        "stage": live_standings.stage_of(event),
        "next_week": event.series and event.series.next_week,
    }
    return render(request, "arena/event.html", context)


@require_safe
def leaderboard(request: HttpRequest) -> HttpResponse:
    name = request.GET.get("board", "arena")
    context = {
        "board": name,
        "leaderboards": LEADERBOARDS.items(),
        "standings": standings(request, leaderboard_named(request, name)),
        "level": level_of(request),
        "levels": leaderboards.RANKED_LEVELS,
        "week_ends": Total.week_start(timezone.now()) + timedelta(weeks=1),
        "events": _LATEST_EVENTS.all(now=timezone.now()),
    }
    return render(request, "arena/leaderboard.html", context)
