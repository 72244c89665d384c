from collections import Counter
from typing import Any

from django.db.models import Count, Prefetch, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_safe

from accounts import friends, presence
from accounts.models import User
from accounts.players import Player, find_user
from arena import leaderboards
from arena.models import Total
from games.daily.results import streak
from games.engine import CLASSIC, COLORS
from games.matches.modes import MATCHES
from games.matches.ratings import rating_of
from games.models import Result, Seat
from games.practice.modes import SOLO
from hitblow_site.base.web.paging import Page, page_number

CHART_MATCHES = 100
CHART_WIDTH, CHART_HEIGHT = 300, 100


@require_safe
def progress(request: HttpRequest) -> HttpResponse:
    return redirect(request.user if request.user.is_authenticated else "account_signup")


@require_safe
def profile(request: HttpRequest, name: str) -> HttpResponse:
    player, viewer = find_user(name), request.user
    seats = player.seats.finished()
    matches = seats.filter(mode__in=MATCHES)
    history = seats.select_related("game__award").order_by("-game__ended_at", "-pk")
    history = history.prefetch_related(Prefetch("game__seats", Seat.objects.select_related("user")))
    context = {
        "player": player,
        "online": User.objects.filter(presence.is_online(), pk=player.pk).exists(),
        "rating": rating_of(player.pk),
        "chart": _rating_chart(matches),
        "record": _record(matches),
        "total": player.totals.filter(period=Total.ALL_TIME).first(),
        "arena_row": leaderboards.points().row_of(player.pk),
        "bests": player.level_records.exclude(best=None).order_by("level"),
        "solo_bars": _solo_bars(seats),
        "streak": streak(Player(player.pk)),
        "history": Page.of(history, page_number(request)),
    }
    if viewer.is_authenticated and viewer != player:
        context["relationship"] = friends.relationship(viewer, player)
        context["versus"] = _record(viewer.seats.filter(game__in=matches.values("game")))
    return render(request, "pages/profile.html", context)


def _record(seats: QuerySet[Seat]) -> dict[str, int]:
    counts = dict(seats.values_list("result").annotate(Count("pk")))
    return {result: counts.get(result, 0) for result in (Result.WIN, Result.LOSS, Result.DRAW)}


def _solo_bars(seats: QuerySet[Seat]) -> list[tuple[int | str, int, bool]]:
    """Colour games played without a hint, by the guesses that they took. Boards left untouched do not count."""
    played = seats.filter(mode=SOLO.name, game__symbols=COLORS, game__hinted=False, tries__gt=0)
    counts = Counter[int | str]()
    for result, tries, count in played.values_list("result", "tries").annotate(Count("pk")):
        counts[tries if result == Result.WIN else "✕"] += count
    labels: list[int | str] = [*range(1, CLASSIC.limit + 1), "✕"]
    return [(label, counts[label], False) for label in labels] if counts else []


def _rating_chart(matches: QuerySet[Seat]) -> dict[str, Any] | None:
    """The rating before the latest matches and after each, evenly spaced."""
    latest = matches.filter(rating_change__isnull=False).order_by("-pk")[:CHART_MATCHES]
    rows: list[Any] = list(latest.values_list("game__ended_at", "rating", "rating_change"))[::-1]
    if not rows:
        return None
    values = [rows[0][1], *(before + change for _, before, change in rows)]
    low, high = min(values), max(values)
    points = (
        f"{CHART_WIDTH * step / len(rows):.1f},{CHART_HEIGHT * (high - value) / max(high - low, 1):.1f}"
        for step, value in enumerate(values)
    )
    return {
        "points": " ".join(points),
        "low": low,
        "high": high,
        "since": rows[0][0],
        "until": rows[-1][0],
        "table": [(when, before + change, change) for when, before, change in reversed(rows)],
    }
