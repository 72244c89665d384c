from datetime import timedelta
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.translation import gettext_lazy as _
from django.views.decorators.cache import never_cache

from accounts.players import Player, spend_limit
from accounts.standings import standings
from arena.models import Total
from arena.races import sprints
from arena.races.models import Race, Sprint
from hitblow_site.base.web.forms import page_with_a_form
from hitblow_site.base.web.payload import one_of

PERIODS = {"week": _("This week"), "all": _("All time")}


@never_cache
@page_with_a_form
def index(request: HttpRequest) -> HttpResponse:
    """The player's best and the leaderboards. A POST leads to their sprint."""
    if request.method == "POST":
        spend_limit(request, "games")
        return redirect(sprints.start(Player.enrol(request), request.POST.get("replace", "")))
    player, now = Player.of(request), timezone.now()
    period = one_of("period", request.GET.get("period", "week"), list(PERIODS))
    context = {
        "open_race": sprints.open_race(player),
        "best": Sprint.objects.of(player).best(),
        "period": period,
        "periods": PERIODS.items(),
        "standings": standings(request, sprints.leaderboard(Total.ALL_TIME if period == "all" else Total.week_of(now))),
        "week_ends": Total.week_start(now) + timedelta(weeks=1),
    }
    return render(request, "races/sprints.html", context)


def about_sprint(race: Race, viewer: Player) -> dict[str, Any]:
    """What a sprint's board and result show of it: to its player, the best that was to beat and this week's rank."""
    sprint = race.sprint
    assert race.ends_at
    public = {"sprint": sprint, "look_again_at": max(race.ends_at, timezone.now()) + timedelta(seconds=2)}
    if sprint.player != viewer:
        return public
    ranked = viewer.user_id and race.over and sprints.leaderboard(Total.week_of(timezone.now())).row_of(viewer.user_id)
    to_beat = Sprint.objects.of(viewer).filter(pk__lt=sprint.pk).best()
    return public | {"own": True, "to_beat": to_beat, "short_by": to_beat - sprint.points, "this_week": ranked}
