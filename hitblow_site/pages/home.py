from django.db.models import Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts import friends, presence
from accounts.players import Player
from arena.models import Event
from arena.pricing import Price
from games import modes
from games.daily.models import Daily
from games.daily.results import streak
from games.engine import LEVELS
from games.models import Seat
from hitblow_site.base.web.paging import Page, page_number


@never_cache
@require_safe
def home(request: HttpRequest) -> HttpResponse:
    player, today = Player.of(request), Daily.today()
    seats = Seat.objects.of(player).select_related("game")
    disposable = modes.names(lambda mode: mode.disposable)
    not_moved = Q(game__codes="") | Q(index=1) & ~Q(game__codes__contains=" ")  # the second seat makes guess 2
    unfinished = seats.open().exclude(not_moved, mode__in=disposable).order_by("-pk")
    live = list(Event.objects.live(timezone.now()))
    context = {
        "event": live[0] if live else None,
        "top_prize": max(Price.under(live, level).points for level in LEVELS),
        "unfinished": Page.of(unfinished, page_number(request)),
        "daily": seats.filter(day=today).first(),
        "next_daily_at": Daily.ends_at(today),
        "streak": streak(player),
    }
    if request.user.is_authenticated:
        context["friends_online"] = friends.friends_of(request.user).filter(presence.is_online()).count()
    return render(request, "pages/home.html", context)
