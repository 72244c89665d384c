from datetime import date

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts import friends
from accounts.players import Player
from games.daily.models import Daily
from games.daily.results import distribution, game_of, late_game, share_lines, streak
from games.models import Game, Result, Seat
from hitblow_site.base.web.paging import part_of


@never_cache
@require_safe
def today(request: HttpRequest) -> HttpResponse:
    player, day = Player.of(request), Daily.today()
    game = game_of(player, day)
    if game and not game.running:
        return _results(request, game, day)
    # No redirect to a running game, which would trap the Back button.
    context = {
        "game": game,
        "late": late_game(player),
        "day": day,
        "next_at": Daily.ends_at(day),
        "streak": streak(player),
    }
    return render(request, "daily/today.html", context)


@never_cache
@require_safe
def results(request: HttpRequest, day: str) -> HttpResponse:
    """One day's results. The date is for a puzzle that was finished just after midnight."""
    try:
        played_on = date.fromisoformat(day)
    except ValueError:
        raise Http404 from None
    game = game_of(Player.of(request), played_on)
    return _results(request, game, played_on) if game and not game.running else redirect(game or "daily")


def _results(request: HttpRequest, game: Game, day: date) -> HttpResponse:
    seat, counts = game.seated[0], distribution(day)
    mine = seat.tries if seat.result == Result.WIN else None
    heading = f"Hit & Blow {day.isoformat()} {mine or 'X'}/{game.limit}"
    context: dict[str, object] = {
        "game": game,
        "late": late_game(Player.of(request)),
        "day": day,
        "mine": mine,
        "streak": streak(Player.of(request)),
        "next_at": Daily.ends_at(day) if day == Daily.today() else None,
        "bars": [(tries or "✕", counts[tries], tries == mine) for tries in (*range(1, game.limit + 1), None)],
        "players": counts.total(),
        "share": "\n".join([heading, *share_lines(game), request.build_absolute_uri(reverse("daily"))]),
    }
    if request.user.is_authenticated:
        theirs = Seat.objects.finished().filter(day=day, user__in=friends.friends_of(request.user))
        context["friends"] = part_of(theirs.select_related("user").order_by("-result", "tries", "pk"), request, "page")
    return render(request, "daily/results.html", context)
