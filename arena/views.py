from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from accounts.players import spend_limit
from arena import leaderboards, play
from arena.models import Event, Total
from arena.pricing import Price
from arena.standings import LEADERBOARDS, leaderboard_named, level_of, standings
from games.engine import LEVELS
from games.start import digit_rules


@never_cache
@require_safe
def levels(request: HttpRequest) -> HttpResponse:
    now, user = timezone.now(), request.user
    live = list(Event.objects.live(now))
    bests = dict(user.level_records.values_list("level", "best")) if user.is_authenticated else {}
    context = {
        "levels": [(Price.under(live, level), bests.get(level)) for level in LEVELS],
        "live": live,
        "upcoming": Event.objects.upcoming(now)[:5],
        "ended": Event.objects.ended(now)[:10],
        "open_game": play.open_game(user) if user.is_authenticated else None,
        "own": leaderboards.points().row_of(user.pk) if user.is_authenticated else None,
    }
    return render(request, "arena/levels.html", context)


@require_POST
def start(request: HttpRequest) -> HttpResponse:
    if not request.user.is_authenticated:
        return redirect_to_login(reverse("arena"))
    rules, replace = digit_rules(request.POST.get("level", "")), "replace" in request.POST
    if not replace and (game := play.open_game(request.user)):
        return render(request, "arena/replace.html", {"game": game, "level": rules.length})
    spend_limit(request, "games")
    return redirect(play.start(request.user, rules, replace))


@require_safe
def event(request: HttpRequest, event_id: int) -> HttpResponse:
    event = get_object_or_404(Event, pk=event_id, cancelled=False)
    board = leaderboards.points(Total.event_period(event.pk))
    return render(request, "arena/event.html", {"event": event, "standings": standings(request, board)})


@require_safe
def leaderboard(request: HttpRequest) -> HttpResponse:
    name = request.GET.get("board", "arena")
    context = {
        "board": name,
        "leaderboards": LEADERBOARDS.items(),
        "standings": standings(request, leaderboard_named(request, name)),
        "level": level_of(request),
        "levels": leaderboards.RANKED_LEVELS,
        "events": Event.objects.filter(cancelled=False, starts_at__lte=timezone.now()).order_by("-ends_at")[:3],
    }
    return render(request, "arena/leaderboard.html", context)
