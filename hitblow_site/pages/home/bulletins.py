"""The announcements on the home page. Each is drawn once for all who read a language, so they cost it no query."""

from datetime import datetime
from typing import Any, NamedTuple

from django.conf import settings
from django.core.cache import caches
from django.db.models import QuerySet
from django.http import HttpRequest
from django.template.loader import render_to_string
from django.utils import timezone
from django.utils.html import format_html
from django.utils.safestring import SafeString
from django.utils.translation import ngettext

from games.models.seat import SeatQuerySet
from hitblow_site.base.templatetags.figures import redraw_at
from hitblow_site.pages import dismissals
from hitblow_site.pages.home.visit import USER, Visit, figure
from hitblow_site.pages.models import Bulletin, Dismissals

UNFOLDED = 2
"""Any more wait behind one line."""


class _Card(NamedTuple):
    id: int
    starts_at: datetime
    ends_at: datetime
    html: str


@figure
def _dismissed(seats: SeatQuerySet) -> QuerySet[Any, Any]:
    return Dismissals.objects.filter(user=USER).values("ids")


def markup(request: HttpRequest, visit: Visit, language: str) -> str:
    """Those that are showing and not dismissed, the newest first. The page is redrawn when the next one starts."""
    kept_for = settings.BULLETINS_KEPT.total_seconds()
    if not (cards := caches["process"].get_or_set(f"bulletins:{language}", _draw, kept_for)):
        return ""
    dismissed = dismissals.parsed(visit[_dismissed] or "") if visit.player.user_id else dismissals.in_cookie(request)
    shown = [card.html for card in cards if card.starts_at <= visit.now < card.ends_at and card.id not in dismissed]
    starts = [card.starts_at for card in cards if card.starts_at > visit.now]
    return SafeString(_stacked(shown) + (redraw_at(min(starts)) if starts else ""))


def forget() -> None:
    caches["process"].delete_many(f"bulletins:{language}" for language, _own_name in settings.LANGUAGES)


def _draw() -> list[_Card]:
    return [
        _Card(each.pk, each.starts_at, each.ends_at, render_to_string("pages/home/bulletin.html", {"bulletin": each}))
        for each in Bulletin.objects.filter(ends_at__gt=timezone.now()).order_by("-starts_at", "-pk")
    ]


def _stacked(cards: list[str]) -> str:
    html, folded = "".join(cards[:UNFOLDED]), cards[UNFOLDED:]
    if count := len(folded):
        more = ngettext("%(count)s more announcement", "%(count)s more announcements", count) % {"count": count}
        fold = '<details class="more-bulletins"><summary>{}</summary><div>{}</div></details>'
        html += format_html(fold, more, SafeString("".join(folded)))
    return f'<div class="bulletins">{html}</div>' if cards else ""
