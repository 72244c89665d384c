from datetime import timedelta
from typing import Any

from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import get_language
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts.players import Player
from games.models import Seat
from games.models.seat import SeatQuerySet
from hitblow_site.base.web.paging import Page, page_number
from hitblow_site.pages.home import bulletins, lines, markup, unfinished
from hitblow_site.pages.home.visit import Visit, figure
from hitblow_site.pages.home.ways import GROUPS

SOON = timedelta(days=1)
EVENTS_SHOWN = 2


@figure
def _has_finished_a_game(seats: SeatQuerySet) -> QuerySet[Any, Any]:
    return seats.finished().values("pk")


@never_cache
@require_safe
def home(request: HttpRequest) -> HttpResponse:
    visit = Visit(Player.of(request))
    events, language = visit.events, get_language()
    open_games = unfinished.latest(visit.player, but=visit.dailies.today.game_id)  # which has a card of its own
    context = {
        "returning": bool(visit[_has_finished_a_game]),
        "dailies": visit.dailies,
        "week": markup.week(visit.dailies.week, language),
        "unfinished": unfinished.described(visit.player, open_games[: unfinished.AT_HOME]),
        "more_unfinished": len(open_games) > unfinished.AT_HOME,
        "new_results": lines.codes(visit),
        "tournaments": markup.tournaments(visit, language),
        "bulletins": bulletins.markup(request, visit, language),
        "live": markup.live_events(events.live[:EVENTS_SHOWN], language),
        "soon": [event for event in events.upcoming if event.starts_at < visit.now + SOON][:EVENTS_SHOWN],
        "events_change_at": events.next_change,
        "groups": [(heading, markup.ways(ways, visit, language)) for heading, ways in GROUPS],
    }
    return render(request, "pages/home.html", context)


@never_cache
@require_safe
def unfinished_games(request: HttpRequest) -> HttpResponse:
    player = Player.of(request)
    page = Page.of(unfinished.game_ids(Seat.objects.of(player)), page_number(request))
    games = unfinished.described(player, (game_id for (game_id,) in page.rows))
    return render(request, "pages/unfinished.html", {"page": page, "unfinished": games})
