"""The two parts of the admin's first page."""

from typing import Any

from django import template
from django.http import HttpRequest

from accounts.models import Connection, User
from games.matches import lobby
from hitblow_site.pages.overview import counting, figures
from hitblow_site.pages.overview.desk import Desk
from hitblow_site.pages.overview.trends import Month, Trend

register = template.Library()

MOST_NAMED = 8


@register.inclusion_tag("overview/figures.html")
def site_figures() -> dict[str, Any]:
    month, crowd = Month(), lobby.counts()
    modes = [Trend(figure, month) for figure in figures.by_mode()]
    modes.sort(key=lambda trend: -trend.latest.value if trend.latest else 0)
    named = User.objects.filter(pk__in=Connection.objects.live().values("user")).order_by("username")[:MOST_NAMED]
    return {
        "month": month,
        "trends": [Trend(figure, month) for figure in figures.headlines()],
        "modes": modes,
        "modes_by_day": list(zip(*(reversed(trend.days) for trend in modes), strict=True)),
        "crowd": crowd,
        "named": named,
        "unnamed": max(0, crowd["online"] - MOST_NAMED),
        "recent_minutes": counting.RECENTLY.seconds // 60,
    }


@register.inclusion_tag("overview/desk.html")
def staff_desk(request: HttpRequest) -> dict[str, Any]:
    return {"desk": Desk(request)}
